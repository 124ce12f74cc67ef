// What the sandbox's entities are made of. docs/sandbox-levels.md says what each type does.
#pragma once

#include <relief/sim/character.hpp>
#include <relief/sim/fixed_step.hpp>
#include <relief/sim/simulation.hpp>
#include <string_view>

namespace relief::sandbox {

inline constexpr float kStepSeconds = 1.0f / sim::kTicksPerSecond;
inline constexpr float kGravity = 30;

// The floor and walls that keep the hero in a level, and platforms that move.
inline constexpr sim::Layers kArenaLayer = 4, kPlatformLayer = 8;

// The tick in which something happened, counted from 1. At 0 it has not.
using Moment = std::uint64_t;

// A word that things are tallied by.
enum class Kind : std::uint64_t {};
[[nodiscard]] inline Kind kindNamed(std::string_view word) {
  return Kind{sim::StateHash().add(word).value()};
}

// Each entity of a level has one.
struct Role {
  std::uint32_t spawn = 0;  // its place in Course::spawns
  Kind kind{};
};

// It was taken, lit, talked to, penned or squashed, and counts for its kind.
struct Done {
  Moment at = 0;
};

// The way that it faces, and how far it has walked since it last stood still.
struct Gait {
  glm::vec2 heading{0.70710678f, -0.70710678f};
  float stride = 0;
};

// It goes to and fro, or with no travel it stands still.
struct Platform {
  glm::vec3 home, travel;
  float seconds;  // each way
};

struct Foe {
  glm::vec3 home;
  float reach, speed;
};

struct Lamp {
  Kind needs{};
  int count = 0;
};

struct Spring {
  Moment sprung = 0;
};

struct Pickup {};
struct Hazard {};

struct Breach {
  sim::Block hole;
  Moment at = 0;
};

// How many of that kind are done.
[[nodiscard]] inline int tallyOf(const sim::Entities& entities, Kind kind) {
  int count = 0;
  entities.each<Done, Role>(
      [&](sim::EntityId, Done, const Role& role) { count += role.kind == kind ? 1 : 0; });
  return count;
}

// In the step that is running.
[[nodiscard]] inline Moment momentOf(const sim::Simulation& simulation) { return simulation.tick() + 1; }

}  // namespace relief::sandbox
