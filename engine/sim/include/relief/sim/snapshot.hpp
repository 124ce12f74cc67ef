// Where everything stands after one step, and what it has. It is all that the drawing side learns of the
// simulation.
#pragma once

#include <relief/sim/entities.hpp>
#include <span>
#include <vector>

namespace relief::sim {

struct Pose {
  glm::vec3 position{0.0f};
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
  glm::vec3 scale{1.0f};
};

// Simulation::capture fills one, and so can a game that keeps its own world. A cleared snapshot keeps its
// memory.
class Snapshot {
 public:
  struct Entry {
    EntityId id;
    Pose pose;                // in the world
    bool teleported = false;  // it jumped here, so it is not to be shown on the way
  };

  // Removes every pose.
  void clear() { entries_.clear(); }
  // Adds the entry, or replaces the one with its id. Fastest in ascending order of id.
  void set(const Entry& entry);
  // Null if there is no such entry.
  [[nodiscard]] const Entry* find(EntityId id) const;
  // In ascending order of id.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  std::uint64_t tick = 0;
  Entities entities;  // a copy, with every component

 private:
  std::vector<Entry> entries_;
};

}  // namespace relief::sim
