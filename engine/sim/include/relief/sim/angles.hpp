// Angles and rotations, in radians, from arithmetic alone. The standard library's sin and atan2 differ in
// their last bits between systems, and so would a state hash.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace relief::sim {

inline constexpr float kPi = std::numbers::pi_v<float>;

// A thing's own axes.
inline constexpr glm::vec3 kRight{1, 0, 0}, kForward{0, 1, 0}, kUp{0, 0, 1};

// The cosine and the sine.
[[nodiscard]] glm::vec2 directionOf(float angle);
// Anticlockwise from +x, from -pi to pi. That of (0, 0) is 0.
[[nodiscard]] float angleOf(glm::vec2 direction);

// `axis` has unit length.
[[nodiscard]] glm::quat turnAbout(glm::vec3 axis, float angle);
// The shorter way round, at an even speed.
[[nodiscard]] glm::quat turnBetween(glm::quat from, glm::quat to, float share);
// Takes kForward to `direction`, and kUp as near to `up` as that allows. Neither needs unit length, and they
// may be parallel.
[[nodiscard]] glm::quat turnTowards(glm::vec3 direction, glm::vec3 up = kUp);

// A roll about kForward, then a pitch about kRight, then a yaw about kUp.
struct Angles {
  float yaw = 0, pitch = 0, roll = 0;
};
[[nodiscard]] glm::quat rotationOf(Angles angles);
// The pitch is within a quarter turn. At that, all is yaw and none is roll.
[[nodiscard]] Angles anglesOf(glm::quat rotation);

// A range may pass pi, as 3 to 4 does.
struct AngleLimits {
  Angles least{-kPi, -kPi, -kPi}, most{kPi, kPi, kPi};
};
// Each angle that is outside its range goes to the nearer end of it.
[[nodiscard]] glm::quat limited(glm::quat rotation, const AngleLimits& limits);

}  // namespace relief::sim
