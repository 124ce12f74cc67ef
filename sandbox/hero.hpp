// The hero as the simulation knows it: a box that walks among colliders. It knows nothing of any view.
#pragma once

#include <optional>
#include <relief/sim/path_finder.hpp>
#include <relief/sim/recording.hpp>
#include <relief/sim/simulation.hpp>

namespace relief::sandbox {

// The floor and walls that keep the hero in a level, and what its entities are made of.
inline constexpr sim::Layers kArenaLayer = 4, kPlatformLayer = 8;

// What the player asks for, in the world's terms.
struct Wish {
  glm::vec2 direction{0.0f};      // on the ground; of any length
  std::optional<glm::vec3> goal;  // to find a way to
  bool jump = false, breach = false;

  [[nodiscard]] static Wish of(const sim::Controls& controls);
  [[nodiscard]] sim::Controls controls() const;
};

struct Hero {
  sim::Character body;
  bool sideOn = false;  // it keeps to one line along x, and can jump
  glm::vec2 heading{0.70710678f, -0.70710678f};
  float riseSpeed = 0;
  float stride = 0;  // the distance walked since it last stood still
  int coins = 0;
};

// Stands it at `start`, or at the nearest place with room inside `bounds`.
sim::EntityId spawnHero(sim::Simulation& simulation, glm::vec3 start, const sim::Aabb& bounds, bool sideOn);
void stepHero(sim::Simulation& simulation, sim::EntityId entity, const Wish& wish, sim::PathFinder& finder);
// A doorway in what the hero faces.
[[nodiscard]] sim::Block holeBefore(const Hero& hero);

}  // namespace relief::sandbox
