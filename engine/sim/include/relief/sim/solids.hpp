// The still, axis-aligned boxes of a level, and a mover that slides a box among them.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <unordered_map>
#include <vector>

namespace relief::sim {

struct Aabb {
  glm::vec3 min{0.0f};
  glm::vec3 max{0.0f};
};

struct Movement {
  glm::vec3 travelled{0.0f};
  glm::bvec3 blocked{false};  // the axes along which a solid cut the move short
};

class Solids {
 public:
  void add(const Aabb& box);
  [[nodiscard]] std::span<const Aabb> boxes() const { return boxes_; }

  // Whether `box` is inside any solid. Touching is not overlapping.
  [[nodiscard]] bool overlaps(const Aabb& box) const;

  // How far `box` gets towards `delta`: along x, then y, then z, each swept, so it slides along walls and
  // passes through nothing at any speed. A solid that it starts inside does not hold it.
  [[nodiscard]] Movement move(const Aabb& box, glm::vec3 delta) const;

 private:
  template <class Visit>
  void forEachNear(const Aabb& region, Visit visit) const;

  std::vector<Aabb> boxes_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;  // boxes by cell of a grid
  std::vector<std::uint32_t> large_;                                     // boxes that span too many cells
};

}  // namespace relief::sim
