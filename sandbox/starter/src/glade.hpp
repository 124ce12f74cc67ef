// The rules: a hero walks among solids and gathers gems. They know nothing of the screen.
#pragma once

#include <relief/sim/character.hpp>
#include <relief/sim/save.hpp>
#include <relief/sim/spawn.hpp>
#include <span>

struct Hero {
  relief::sim::Character body;
  glm::vec2 heading{1, -1};
  bool walks = false;
  int gems = 0;
};

struct Gem {};

// Each component that is saved has a name. Raise a component's version when you add a field at its end.
inline relief::sim::SaveFormat saveFormat() {
  return relief::sim::SaveFormat().add<Hero>("hero", 1).add<Gem>("gem", 1);
}

// All that changes is in the simulation, so a save holds only that.
class Glade {
 public:
  Glade(std::span<const relief::sim::Collider> solids, std::span<const relief::sim::Spawn> spawns);

  // Goes on from a saved game. That keeps the solids and the gems of the map that it was saved on.
  void resume(relief::sim::Simulation saved);
  // A sixtieth of a second. `way` is along the ground. Returns whether a gem was taken.
  bool step(glm::vec2 way);

  relief::sim::Simulation simulation{relief::sim::CollisionSpace::PlaneXY};
  relief::sim::EntityId hero;
  int gemsInAll = 0;
};
