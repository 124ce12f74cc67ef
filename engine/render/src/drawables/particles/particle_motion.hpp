// What moves an emitter's particles, in the form that both the processor and the GPU work from.
#pragma once

#include <array>

#include "drawables/particles/particle_residency.hpp"

namespace relief::render {

// A plane wave that pushes across its own direction, so that the sum neither gathers particles nor thins
// them.
struct EddyWave {
  glm::vec3 wavesPerUnit;
  std::uint32_t pace;  // 65,536ths of a wave to a step
  glm::vec3 push;
  std::uint32_t start;

  [[nodiscard]] float phaseAt(std::uint32_t step) const {
    return static_cast<float>(((step * pace) + start) & 0xffffU) / 65536;
  }
};
inline constexpr int kEddyWaves = 6;

// Places count from EmitterState::origin.
struct ParticleMotion {
  [[nodiscard]] static ParticleMotion of(const ParticleJob& job);

  // In a whole step, a velocity v gains (pull - drag * v) * gain, which is exact.
  glm::vec3 pull;
  float drag;
  float gain, ground, bounce, grip;
  glm::vec3 wind;
  float leastSpeed;
  glm::vec3 axis;  // Particles leave this way. The two sides lie across it.
  float speedSpan;
  glm::vec3 side;
  float cap;  // 1 - the cosine of the spread
  glm::vec3 otherSide;
  float radius;
  glm::vec3 box;
  std::uint32_t seed;
  std::uint32_t shape, launchesOutwards, eddies, step;
  std::uint32_t kept, oldFirst, behind, firstNumber;
  std::uint32_t birthsAt, birthCount;
  std::uint32_t collides, unused;  // The GPU leaves such particles to the processor.
  std::array<EddyWave, kEddyWaves> waves;
};
static_assert(sizeof(ParticleMotion) == 22 * 16);

}  // namespace relief::render
