// What can be seen from a place, past the colliders.
#pragma once

#include <relief/sim/colliders.hpp>

namespace relief::sim {

// Returns whether nothing lies between the two points. The answer is the same from either end.
[[nodiscard]] bool hasLineOfSight(const Colliders& colliders, glm::vec3 from, glm::vec3 to,
                                  const Filter& filter = {.mask = kLevelLayer});

struct SightSettings {
  float range = 8;
  float cellSize = 1;
  Filter blockedBy{.mask = kLevelLayer};
  // It sees a cone of this many radians about `facing`.
  float angle = 2 * kPi;
  glm::vec2 facing{0, 1};
};

// Returns the cells of the ground's grid that are seen from `eye`, row by row. A cell is seen if there is a
// line of sight to its middle, at the eye's height. A wall's cell is seen if an open one before it is.
[[nodiscard]] std::vector<glm::ivec2> fieldOfView(const Colliders& colliders, glm::vec3 eye,
                                                  const SightSettings& settings = {});

}  // namespace relief::sim
