// The hero as the simulation knows it: a box that walks among colliders. It knows nothing of any view.
#pragma once

#include <optional>
#include <relief/sim/path_finder.hpp>
#include <relief/sim/recording.hpp>

#include "course.hpp"

namespace relief::sandbox {

// What the player asks for, in the world's terms.
struct Wish {
  glm::vec2 direction{0.0f};      // on the ground, up to 1 long. Side-on, -y drops through a ledge.
  std::optional<glm::vec3> goal;  // to find a way to
  bool jump = false;              // held
  bool breach = false;

  [[nodiscard]] static Wish of(const sim::Controls& controls);
  [[nodiscard]] sim::Controls controls() const;
};

struct Hero {
  sim::Character body;
  bool sideOn = false;  // it keeps to one line along x, and can jump
  float riseSpeed = 0;
  glm::vec3 haven{0.0f};  // where it returns after a fall
  Moment stood = 0, askedToJump = 0, jumped = 0, fell = 0;
  bool holdsJump = false;
  bool leaps = false;  // by its own jump, which letting go cuts short
};

// The way that the hero is walking by itself. A longer one is found again when this much is done.
struct Route {
  glm::vec3 goal{0.0f};
  std::array<glm::vec2, 16> points{};
  std::uint32_t count = 0, next = 0;
  bool goesOn = false;

  [[nodiscard]] bool isUnderWay() const { return next < count; }
};

// Stands it at the course's start, or at the nearest place with room.
sim::EntityId spawnHero(sim::Simulation& simulation, const Course& course);
void stepHero(sim::Simulation& simulation, sim::EntityId entity, const Wish& wish, sim::PathFinder& finder);
// Throws it that high.
void throwHero(Hero& hero, float height);
void returnHero(sim::Simulation& simulation, sim::EntityId entity);
// A doorway in what the hero faces.
[[nodiscard]] sim::Block holeBefore(const Hero& hero, const Gait& gait);

}  // namespace relief::sandbox
