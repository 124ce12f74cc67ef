// All that the rules read of a file.
#pragma once

#include <relief/sim/spawn.hpp>

#include "parts.hpp"

namespace relief::game {
struct World;
}

namespace relief::sandbox {

struct Errand {
  std::string text;
  Kind kind{};
  int count = 1;
  friend bool operator==(const Errand&, const Errand&) = default;
};

struct Course {
  [[nodiscard]] static Course of(const game::World& world);

  // Null if there is none of that type.
  [[nodiscard]] const sim::Spawn* first(std::string_view type) const;

  std::vector<sim::Collider> solids;
  std::vector<sim::Spawn> spawns;
  std::vector<Errand> errands;
  glm::vec3 start{0.0f};  // with no "spawn"
  sim::Aabb bounds;       // of the hero's feet. Its floor holds the hero where no solid does.
  bool sideOn = false;
};

// Within limits, since a file can hold any number.
[[nodiscard]] float numberOf(const sim::Spawn& spawn, const char* name, float fallback, float least = -1e6f);
[[nodiscard]] std::string textOf(const sim::Spawn& spawn, const char* name);
// Its box in the world, were it not turned.
[[nodiscard]] sim::Aabb roomOf(const sim::Spawn& spawn);
[[nodiscard]] bool holds(const sim::Aabb& box, glm::vec3 point);

}  // namespace relief::sandbox
