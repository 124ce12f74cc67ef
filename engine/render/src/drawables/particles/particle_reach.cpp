#include "drawables/particles/particle_reach.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace relief::render {
namespace {

Bounds withZero(Bounds box) {
  box.add(glm::dvec3(0));
  return box;
}

// Returns the bounds of the unit vectors within `angle` of `axis`.
Bounds boundsOfCone(glm::dvec3 axis, double angle) {
  const glm::dvec3 angles = glm::acos(glm::clamp(axis, -1.0, 1.0));
  return {glm::cos(glm::min(angles + angle, glm::pi<double>())), glm::cos(glm::max(angles - angle, 0.0))};
}

glm::dvec3 largestOf(const Bounds& box) { return glm::max(-box.low, box.high); }

// How far a unit of velocity, and a unit of acceleration, carry a thing through drag.
struct Carry {
  Carry(double drag, double seconds)
      : coasting(drag * seconds < 1e-4 ? seconds : -std::expm1(-drag * seconds) / drag),
        pushed(drag * seconds < 1e-4 ? seconds * seconds / 2 : (seconds - coasting) / drag) {}
  double coasting, pushed;
};

}  // namespace

glm::vec3 launchAxisOf(const Emitter& emitter) {
  return emitter.velocity == glm::vec3(0) ? glm::dvec3(0, 0, 1)
                                          : glm::normalize(glm::dvec3(emitter.velocity));
}

Range launchSpeedOf(const Emitter& emitter) {
  return emitter.speed.value_or(static_cast<float>(glm::length(glm::dvec3(emitter.velocity))));
}

ParticleReach ParticleReach::of(const Emitter& emitter, glm::vec3 place, glm::quat rotation,
                                float originHeight) {
  glm::dvec3 half(emitter.shape == EmitterShape::Point ? 0 : emitter.radius);
  if (emitter.shape == EmitterShape::Box) {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    half = glm::mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * emitter.box / 2.0f;
  }
  const Bounds ways = boundsOfCone(rotation * launchAxisOf(emitter),
                                   glm::radians(launchesOutwards(emitter) ? 180.0 : emitter.spreadDegrees));
  Bounds velocities;
  for (const double speed : {launchSpeedOf(emitter).low, launchSpeedOf(emitter).high}) {
    velocities.add(ways.low * speed);
    velocities.add(ways.high * speed);
  }
  const double ground = emitter.ground ? *emitter.ground - originHeight : -Bounds::kNone;
  return {Bounds{-half, half}.moved(place),
          withZero(velocities),
          withZero(Bounds{emitter.gravity, emitter.gravity}.grown(kStrongestEddy * emitter.turbulence)),
          withZero({emitter.wind, emitter.wind}),
          emitter.drag,
          ground,
          ground};
}

void ParticleReach::add(const ParticleReach& other) {
  for (const auto box :
       {&ParticleReach::places, &ParticleReach::velocities, &ParticleReach::pushes, &ParticleReach::winds})
    (this->*box).add(other.*box);
  drag = std::min(drag, other.drag);
  lowestGround = std::min(lowestGround, other.lowestGround);
  highestGround = std::max(highestGround, other.highestGround);
}

Bounds ParticleReach::boundsAfter(double seconds) const {
  const Carry carry(drag, seconds);
  // Under heavy drag a step overshoots, by up to half of what the velocity covers in it.
  const double coasting = carry.coasting + (0.5 / kParticleStepsPerSecond);
  const Bounds ways{velocities.low * coasting + pushes.low * carry.pushed + winds.low * seconds,
                    velocities.high * coasting + pushes.high * carry.pushed + winds.high * seconds};
  Bounds box = Bounds{places.low + ways.low, places.high + ways.high}.grown(1e-3 * (1 + ways.longestSide()));
  box.low.z = std::max(box.low.z, std::min(lowestGround, places.low.z - 1e-3));
  // A bounce takes a particle no higher than it could have fallen.
  box.high.z = std::max(box.high.z, highestGround + ways.size().z);
  return box;
}

double ParticleReach::speedAfter(double seconds) const {
  return glm::length(largestOf(velocities) + largestOf(pushes) * Carry(drag, seconds).coasting +
                     2.0 * largestOf(winds));
}

}  // namespace relief::render
