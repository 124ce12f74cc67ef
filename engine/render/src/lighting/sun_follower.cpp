#include "lighting/sun_follower.hpp"

#include <utility>

namespace relief::render {
namespace {

glm::dvec3 chordBetween(glm::dvec3 from, glm::dvec3 to) { return glm::normalize(to) - glm::normalize(from); }

}  // namespace

SunFollower::Aim SunFollower::follow(glm::vec3 sun, double tolerance) {
  // A game that draws faster than it steps leaves the sun where it is in some frames.
  constexpr int kFramesToSettle = 8;
  constexpr double kLead = 0.9;  // The next direction is so many tolerances ahead when it is taken.
  const glm::vec3 last = std::exchange(last_, sun);
  stillFrames_ = sun == last ? std::min(stillFrames_ + 1, kFramesToSettle) : 0;
  if (!held_ || !(tolerance > 0) || stillFrames_ == kFramesToSettle) {
    held_ = sun;
    next_.reset();
    return {sun};
  }
  const auto isNear = [&](glm::vec3 direction) {
    return glm::length(chordBetween(direction, sun)) <= tolerance;
  };
  const glm::dvec3 step = chordBetween(last, sun);
  const double speed = glm::length(step);
  if (!isNear(*held_)) {
    const bool takesNext = next_ && isNear(*next_);
    held_ = takesNext ? *next_ : sun;
    next_.reset();
    return {*held_, takesNext};
  }
  travelled_ += speed;
  if (!next_ && speed > 0 && speed < tolerance / 2) {
    const glm::dvec3 way = step / speed;
    travelled_ = 0;
    wayLeft_ = tolerance - glm::dot(chordBetween(*held_, sun), way);
    next_ = glm::normalize(glm::dvec3(sun)) + (way * (wayLeft_ + (kLead * tolerance)));
  }
  return {*held_, false, next_, std::min((travelled_ + speed) / std::max(wayLeft_, 1e-12), 1.0)};
}

double sunToleranceOf(const SunFit& fit, const Bounds& scene) {
  constexpr double kMostRadians = 1.0 / 400;  // The light has the same direction, and this changes no colour.
  if (fit.count == 0 || scene.empty()) return 0;
  double texel = Bounds::kNone;
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count))
    texel = std::min(texel, std::max(cascade.texel.x, cascade.texel.y));
  const double longest = std::min(scene.size().z / std::max(std::abs(fit.frame.z.z), 1e-6),
                                  intervalOf(scene, fit.frame.z).length());
  return std::min(0.5 * texel / std::max(longest, 1e-9), kMostRadians);
}

}  // namespace relief::render
