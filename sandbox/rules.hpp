// The sandbox's game, as the simulation knows it: a hero, platforms, coins, and holes in the level.
#pragma once

#include <relief/sim/spawn.hpp>

#include "hero.hpp"

namespace relief::sandbox {

// All that the rules read of a file.
struct Course {
  std::vector<sim::Collider> solids;
  std::vector<sim::Spawn> spawns;
  sim::Aabb bounds;  // of the hero's feet. Its floor holds the hero where no solid does.
  bool sideOn = false;
  friend bool operator==(const Course&, const Course&) = default;
};

// It goes to and fro, or with no travel it stands still.
struct Platform {
  glm::vec3 size, home, travel;
  float seconds;  // each way
};

struct Coin {};

struct Breach {
  sim::Block hole;
};

class Rules {
 public:
  // The hero starts at the entity of the type "spawn", if there is one.
  Rules(Course course, glm::vec3 start);

  void step(const sim::Controls& controls);
  // The hero stays where it is, and so do its holes. A course that is the same changes nothing.
  void change(Course course);

  void capture(sim::Snapshot& snapshot) { simulation_.capture(snapshot); }
  [[nodiscard]] const sim::Simulation& simulation() const { return simulation_; }
  [[nodiscard]] sim::EntityId hero() const { return hero_; }

 private:
  void addSolids();
  void addEntities();

  Course course_;
  sim::Simulation simulation_;
  sim::EntityId hero_;
  std::vector<sim::EntityId> spawned_;
  sim::PathFinder finder_;
};

}  // namespace relief::sandbox
