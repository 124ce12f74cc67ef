// The axes that can part two boxes, in doubles and at unit length: for depths, and for sweeps.
#pragma once

#include <relief/sim/obb.hpp>

namespace relief::sim {

// 1 along each axis that the space has.
[[nodiscard]] glm::vec3 axesOf(CollisionSpace space);

// How near two things so far from the origin must be to count as touching: a few roundings of a float.
[[nodiscard]] float touchDepthAt(const Aabb& box);

// Where a moving box meets a still one.
struct Passage {
  double entry;           // the share of the move; below 0 if they overlap at its start
  glm::dvec3 normal;      // against the move
  double closing;         // how far the whole move goes into that face
  double margin;          // by how much they then overlap across it, at the least
  bool isAtEdge = false;  // It enters by another face at the same moment.
};

class Separation {
 public:
  Separation(const Obb& a, const Obb& b, CollisionSpace space);

  // For the first box. Its depth is below 0 if they are apart.
  [[nodiscard]] Contact shallowest() const;
  // As the first moves by `delta`, if they meet before its end. To graze counts.
  [[nodiscard]] std::optional<Passage> passage(glm::dvec3 delta) const;

 private:
  struct Axis {
    glm::dvec3 normal;
    double offset, reach;  // they overlap along it while |offset| <= reach
  };

  std::array<Axis, 15> axes_;
  std::size_t count_ = 0;
};

}  // namespace relief::sim
