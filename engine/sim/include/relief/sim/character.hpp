// Moves an upright box as a player expects: along walls, up steps and slopes, with platforms, and through
// nothing at any speed. Up is +z. Gravity and jumps are the game's to add.
#pragma once

#include <relief/sim/colliders.hpp>

namespace relief::sim {

// Plain data, so it can be a component.
struct Character {
  glm::vec3 position{0.0f};  // of the middle of its feet
  glm::vec3 size{0.5f, 0.5f, 1.2f};
  float stepHeight = 0.3f;  // that it walks up, and keeps to the ground down
  float maxSlope = 0.87f;   // radians; 50 degrees
  Filter blockedBy;         // give its own collider as `ignored`

  // What it stands on, if anything, and how that lay at the last move. Clear `ground` when you teleport it.
  ColliderId ground;
  glm::vec3 groundNormal{kUp};
  Obb groundBox;

  [[nodiscard]] Obb box() const {
    return {.center = position + kUp * (size.z / 2), .halfExtents = size / 2.0f};
  }
};

struct Movement {
  glm::vec3 travelled{0.0f};  // with what the ground carried it
  glm::vec3 carried{0.0f};
  bool grounded = false, hitWall = false, hitCeiling = false;
  bool crushed = false;  // it is inside something, and could not be pushed out

  // What stopped or turned it, in order, as far as there is room.
  struct Touch {
    ColliderId collider;
    glm::vec3 normal{0.0f};
  };
  std::array<Touch, 8> touches{};
  std::uint32_t touchCount = 0;
};

enum class OneWays : std::uint8_t { StandOn, DropThrough };

// It is carried by its ground, pushed out of what has moved into it, and then goes by `delta`: level first,
// keeping its speed on slopes, and then up or down. In the space PlaneXY it only slides.
Movement moveCharacter(const Colliders& colliders, Character& character, glm::vec3 delta,
                       OneWays oneWays = OneWays::StandOn);

}  // namespace relief::sim
