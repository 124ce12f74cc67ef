// How far an emitter's particles can get, found without following any. It errs on the wide side.
#pragma once

#include <relief/render/particles.hpp>

#include "scene/bounds.hpp"

namespace relief::render {

// No eddy pushes along an axis by more than this times Emitter::turbulence.
inline constexpr double kStrongestEddy = 2;

// The way that particles leave, and how fast.
[[nodiscard]] glm::vec3 launchAxisOf(const Emitter& emitter);
[[nodiscard]] Range launchSpeedOf(const Emitter& emitter);
[[nodiscard]] inline bool launchesOutwards(const Emitter& emitter) {
  return emitter.shape == EmitterShape::Sphere && emitter.velocity == glm::vec3(0);
}

// The ranges of all that moves a particle, over one or more settings of an emitter.
struct ParticleReach {
  // For an emitter at `place`, turned by `rotation`, in a frame whose origin is at that height.
  [[nodiscard]] static ParticleReach of(const Emitter& emitter, glm::vec3 place, glm::quat rotation,
                                        float originHeight);

  void add(const ParticleReach& other);
  [[nodiscard]] Bounds boundsAfter(double seconds) const;
  [[nodiscard]] double speedAfter(double seconds) const;

  Bounds places, velocities, pushes, winds;  // The last three hold zero.
  double drag = Bounds::kNone;               // This is the least drag.
  double lowestGround = Bounds::kNone, highestGround = -Bounds::kNone;
};

}  // namespace relief::render
