// Particles that meet the scenery. The processor moves them on every path, since only it holds that.
#pragma once

#include "drawables/particles/particle_pool.hpp"

namespace relief::render {

// One that has died by collision stays where it hit, with this for the z of its velocity. Its x is then its
// age at the hit, in seconds, times the second number. Both are too small to move it.
inline constexpr float kStoppedMark = -0x1p-80f, kStoppedScale = 0x1p-60f;

// Takes the block's particles from `from` to `end` through the `count` steps that end with
// ParticleMotion::step.
void stepAmongObstacles(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                        const ParticleMotion& motion, std::uint32_t count, const EmitterState& emitter,
                        Scenery& obstacles);

// Returns whether a particle that was stepped so, and has that velocity along y, bounced in its last step.
[[nodiscard]] bool hasJustBounced(const EmitterState& emitter, float velocityY);

}  // namespace relief::render
