#include "drawables/particles/particle_motion.hpp"

#include <cmath>

namespace relief::render {
namespace {

// Two octaves. The pushes along any axis add up to less than kStrongestEddy.
std::array<EddyWave, kEddyWaves> wavesOf(const Emitter& emitter) {
  struct Wave {
    glm::vec3 along, across;
    float frequency, strength;
    std::uint32_t pace;
  };
  const std::array<Wave, kEddyWaves> all{{{{1, 2, 2}, {2, 1, -2}, 0.83f, 0.8f, 131},
                                          {{2, -2, 1}, {1, 2, 2}, 1.0f, 0.8f, 179},
                                          {{-2, -1, 2}, {2, -2, 1}, 1.19f, 0.8f, 223},
                                          {{6, 2, 3}, {2, 3, -6}, 1.9f, 0.4f, 283},
                                          {{-3, 6, 2}, {6, 2, 3}, 2.3f, 0.4f, 347},
                                          {{2, 3, -6}, {3, -6, -2}, 2.7f, 0.4f, 419}}};
  std::array<EddyWave, kEddyWaves> waves{};
  for (std::uint32_t i = 0; i < waves.size(); ++i) {
    const Wave& wave = all.at(i);
    waves.at(i) = {glm::normalize(wave.along) * (wave.frequency / emitter.turbulenceScale), wave.pace,
                   glm::normalize(wave.across) * (wave.strength * emitter.turbulence),
                   scrambled(seedBits(emitter.seed) + i)};
  }
  return waves;
}

}  // namespace

ParticleMotion ParticleMotion::of(const ParticleJob& job) {
  constexpr double kStep = 1.0 / kParticleStepsPerSecond;
  const Emitter& emitter = job.state->settings();
  const double drag = emitter.drag;
  const Range speed = launchSpeedOf(emitter);
  const glm::vec3 axis = launchAxisOf(emitter);
  const glm::vec3 side =
      glm::normalize(glm::cross(std::abs(axis.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0), axis));
  return {.pull = emitter.gravity + emitter.wind * emitter.drag,
          .drag = emitter.drag,
          .gain = static_cast<float>(drag > 0 ? -std::expm1(-drag * kStep) / drag : kStep),
          .ground = job.state->ground(),
          .bounce = emitter.bounce,
          .grip = 1 - emitter.friction,
          .wind = emitter.wind,
          .leastSpeed = speed.low,
          .axis = axis,
          .speedSpan = speed.high - speed.low,
          .side = side,
          .cap = static_cast<float>(1 - std::cos(glm::radians(double{emitter.spreadDegrees}))),
          .otherSide = glm::cross(axis, side),
          .radius = emitter.radius,
          .box = emitter.box,
          .seed = seedBits(emitter.seed),
          .shape = static_cast<std::uint32_t>(emitter.shape),
          .launchesOutwards = render::launchesOutwards(emitter) ? 1U : 0U,
          .eddies = emitter.turbulence > 0 ? 1U : 0U,
          .step = static_cast<std::uint32_t>(job.state->steps()),
          .kept = job.kept,
          .oldFirst = job.oldFirst,
          .behind = job.behind,
          .firstNumber = static_cast<std::uint32_t>(job.state->oldest()),
          .birthCount = static_cast<std::uint32_t>(job.births.size()),
          .collides = job.obstacles != nullptr ? 1U : 0U,
          .waves = wavesOf(emitter)};
}

}  // namespace relief::render
