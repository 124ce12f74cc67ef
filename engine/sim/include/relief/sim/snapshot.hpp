// Where everything stands after one step. It is all that the drawing side learns of the simulation.
#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace relief::sim {

struct Pose {
  glm::vec3 position{0.0f};
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
};

// Poses by id. The game chooses the ids. A cleared snapshot keeps its memory.
class Snapshot {
 public:
  struct Entry {
    std::uint64_t id = 0;
    Pose pose;
    bool teleported = false;  // it jumped here, so it is not to be shown on the way
  };

  void clear() { entries_.clear(); }
  // Adds the entry, or replaces the one with its id. Fastest in ascending order of id.
  void set(const Entry& entry);
  // Null if there is no such entry.
  [[nodiscard]] const Entry* find(std::uint64_t id) const;
  // In ascending order of id.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace relief::sim
