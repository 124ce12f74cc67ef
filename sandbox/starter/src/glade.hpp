// The rules: a hero walks among solids and gathers gems. They know nothing of the screen.
#pragma once

#include <relief/sim/character.hpp>
#include <relief/sim/spawn.hpp>
#include <span>

struct Hero {
  relief::sim::Character body;
  glm::vec2 heading{1, -1};
  bool walks = false;
  int gems = 0;
};

struct Gem {};

class Glade {
 public:
  Glade(std::span<const relief::sim::Collider> solids, std::span<const relief::sim::Spawn> spawns);

  // A sixtieth of a second. `way` is along the ground. Returns whether a gem was taken.
  bool step(glm::vec2 way);

  relief::sim::Simulation simulation{relief::sim::CollisionSpace::PlaneXY};
  relief::sim::EntityId hero;
  int gemsInAll = 0;
};
