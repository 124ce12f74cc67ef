#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/sim/angles.hpp>

namespace relief::sim {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

// From -pi to pi.
double wrapped(double angle) { return angle - (2 * kHalfTurn * std::floor((angle / (2 * kHalfTurn)) + 0.5)); }

// By their series about the nearest quarter turn.
glm::dvec2 cosineAndSine(double angle) {
  angle = wrapped(angle);
  const double quarters = std::floor((angle / (kHalfTurn / 2)) + 0.5);
  const double x = angle - (quarters * (kHalfTurn / 2));
  glm::dvec2 sums(1);
  for (int n = 14; n > 0; n -= 2) sums = 1.0 - sums * (x * x) / glm::dvec2(n * (n - 1), n * (n + 1));
  sums.y *= x;
  if (std::abs(quarters) == 2) return -sums;
  return quarters == 0 ? sums : quarters * glm::dvec2(-sums.y, sums.x);
}

// The angle is halved twice, and then its series is short.
double arcTangent(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const bool steep = std::abs(y) > std::abs(x);
  double ratio = steep ? std::abs(x / y) : std::abs(y / x);
  for (int i = 0; i < 2; ++i) ratio /= 1 + std::sqrt(1 + (ratio * ratio));
  double sum = 0;
  for (int n = 17; n > 0; n -= 2) sum = (1.0 / n) - (ratio * ratio * sum);
  double angle = 4 * ratio * sum;
  if (steep) angle = (kHalfTurn / 2) - angle;
  if (x < 0) angle = kHalfTurn - angle;
  return y < 0 ? -angle : angle;
}

float limitedAngle(float angle, float least, float most) {
  expect(least <= most, "InvalidLimits", "an angle's least must not be above its most");
  const double middle = (double{least} + most) / 2;
  const double offset = wrapped(angle - middle);
  return std::abs(offset) <= most - middle + 1e-6
             ? angle
             : std::clamp(static_cast<float>(middle + offset), least, most);
}

}  // namespace

glm::vec2 directionOf(float angle) { return cosineAndSine(angle); }
float angleOf(glm::vec2 direction) { return static_cast<float>(arcTangent(direction.y, direction.x)); }

glm::quat turnAbout(glm::vec3 axis, float angle) {
  const glm::vec2 half = cosineAndSine(angle / 2.0);
  return {half.x, axis * half.y};
}

glm::quat turnBetween(glm::quat from, glm::quat to, float share) {
  const glm::dquat step = glm::conjugate(glm::dquat(from)) * glm::dquat(glm::dot(from, to) < 0 ? -to : to);
  const glm::dvec3 axis(step.x, step.y, step.z);
  const double sine = glm::length(axis);
  if (sine < 1e-12 || share == 0) return from;
  const glm::dvec2 part = cosineAndSine(arcTangent(sine, step.w) * share);
  return glm::dquat(from) * glm::dquat(part.x, axis * (part.y / sine));
}

glm::quat turnTowards(glm::vec3 direction, glm::vec3 up) {
  if (direction == glm::vec3(0)) return {1, 0, 0, 0};
  const glm::dvec3 forward = glm::normalize(glm::dvec3(direction));
  glm::dvec3 right = glm::cross(forward, glm::dvec3(up));
  if (glm::length(right) <= 1e-6 * glm::length(glm::dvec3(up))) {
    right = std::abs(forward.x) < 0.9 ? kRight : kForward;
    right -= forward * glm::dot(right, forward);
  }
  right = glm::normalize(right);
  return glm::quat_cast(glm::dmat3(right, forward, glm::cross(right, forward)));
}

glm::quat rotationOf(Angles angles) {
  return turnAbout(kUp, angles.yaw) * turnAbout(kRight, angles.pitch) * turnAbout(kForward, angles.roll);
}

Angles anglesOf(glm::quat rotation) {
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
  const double level = glm::length(glm::dvec2(axes[1]));
  const bool upright = level < 1e-6;
  return {static_cast<float>(upright ? arcTangent(axes[0].y, axes[0].x) : arcTangent(-axes[1].x, axes[1].y)),
          static_cast<float>(arcTangent(axes[1].z, level)),
          static_cast<float>(upright ? 0 : arcTangent(-axes[0].z, axes[2].z))};
}

glm::quat limited(glm::quat rotation, const AngleLimits& limits) {
  const Angles before = anglesOf(rotation);
  Angles after;
  bool moved = false;
  for (const auto angle : {&Angles::yaw, &Angles::pitch, &Angles::roll}) {
    after.*angle = limitedAngle(before.*angle, limits.least.*angle, limits.most.*angle);
    moved = moved || after.*angle != before.*angle;
  }
  return moved ? rotationOf(after) : rotation;
}

}  // namespace relief::sim
