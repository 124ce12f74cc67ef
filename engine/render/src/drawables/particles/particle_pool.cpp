#include "drawables/particles/particle_pool.hpp"

#include <cmath>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/detail/vector_clones.hpp>

#include "drawables/particles/particle_collision.hpp"

// Clang 19 leaves out a constructor that only a function with clones calls.
#ifdef __clang__
template glm::vec<3, float>::vec(float, float, float);
#endif

namespace relief::render {
namespace {

constexpr float kHalfStep = 0.5f / kParticleStepsPerSecond;

// A GPU's own sine is not the processor's. This one is within 4e-6 of both, for a share of a turn.
[[gnu::always_inline]] inline float sineOf(float turns) {
  const float part = turns - std::floor(turns + 0.5f);
  const float x = std::max(std::min(part, 0.5f - part), -0.5f - part);
  const float square = x * x;
  return x * (6.2831853f +
              square * (-41.341702f + square * (81.605249f + square * (-76.705860f + square * 42.058694f))));
}

// A unit vector round z, whose z is 1 - cap.
[[gnu::always_inline]] inline glm::vec3 leaning(float cap, float bearing) {
  const float sine = std::sqrt(std::max(cap * (2 - cap), 0.0f));
  return {sine * sineOf(bearing + 0.25f), sine * sineOf(bearing), 1 - cap};
}

[[gnu::always_inline]] inline glm::vec3 turned(glm::vec3 v, glm::vec4 rotation) {
  const auto across = [&](glm::vec3 b) {
    return glm::vec3((rotation.y * b.z) - (rotation.z * b.y), (rotation.z * b.x) - (rotation.x * b.z),
                     (rotation.x * b.y) - (rotation.y * b.x));
  };
  const glm::vec3 twice = across(v) * 2.0f;
  return (v + twice * rotation.w) + across(twice);
}

[[gnu::always_inline]] inline glm::vec3 chosen(bool first, glm::vec3 a, glm::vec3 b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

// `index` is that of the one at `from` among the record's. Nothing branches, so that the loop is vectorised.
RELIEF_VECTOR_CLONES void giveBirth(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                                    const ParticleMotion& settings, const BirthRecord& record,
                                    std::uint32_t index) {
  const ParticleMotion motion = settings;
  const BirthRecord birth = record;
  const auto is = [&](EmitterShape shape) {
    return motion.shape == static_cast<std::uint32_t>(shape) ? 1.0f : 0.0f;
  };
  const glm::vec3 box = motion.box * is(EmitterShape::Box);
  const float ball = motion.radius * is(EmitterShape::Sphere);
  const float disc = motion.radius * is(EmitterShape::Cone);
  for (std::size_t i = from; i < end; ++i, ++index) {
    const std::uint32_t bits = particleBits(motion.seed, birth.firstNumber + index);
    const float lean = randomShare(bits, Draw::Lean);
    const float bearing = randomShare(bits, Draw::Bearing);
    const glm::vec3 inCube(randomShare(bits, Draw::PlaceX), randomShare(bits, Draw::PlaceY),
                           randomShare(bits, Draw::PlaceZ));
    const glm::vec3 onSphere = leaning(2 * randomShare(bits, Draw::PlaceU), randomShare(bits, Draw::PlaceV));
    const glm::vec3 own = leaning(lean * motion.cap, bearing);
    const glm::vec3 way = chosen(motion.launchesOutwards != 0, onSphere,
                                 (motion.side * own.x + motion.otherSide * own.y) + motion.axis * own.z);
    // The largest of three shares is spread as the distances in a ball are.
    const glm::vec3 place =
        (box * (inCube - 0.5f) + onSphere * (ball * glm::max(inCube.x, glm::max(inCube.y, inCube.z)))) +
        (motion.side * sineOf(bearing + 0.25f) + motion.otherSide * sineOf(bearing)) *
            (disc * std::sqrt(lean));
    const float speed = motion.leastSpeed + (motion.speedSpan * randomShare(bits, Draw::Speed));

    const std::uint32_t moment = birth.momentOf(index);
    const float share = static_cast<float>(static_cast<std::int32_t>(moment)) / kMomentsPerStep;
    const glm::vec3 position = (birth.from + (birth.to - birth.from) * share) + turned(place, birth.rotation);
    const glm::vec3 velocity = turned(way * speed, birth.rotation) + motion.wind;
    block.x[i] = position.x;
    block.y[i] = position.y;
    block.z[i] = position.z;
    block.vx[i] = velocity.x;
    block.vy[i] = velocity.y;
    block.vz[i] = velocity.z;
    block.born[i] = birth.startMoment + moment;
    block.bits[i] = bits;
  }
}

// One step of a block's particles, of which each takes the share that it was alive for.
template <bool Eddies>
[[gnu::always_inline]] inline void stepBlock(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                                             const ParticleMotion& motion, std::uint32_t step) {
  std::array<float, kEddyWaves> phases{};
  for (int w = 0; Eddies && w < kEddyWaves; ++w) phases[w] = motion.waves[w].phaseAt(step);
  const std::uint32_t moment = step << kMomentShift;
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (std::size_t i = from; i < end; ++i) {
    const auto lived =
        std::clamp<std::int32_t>(static_cast<std::int32_t>(moment - block.born[i]), 0, kMomentsPerStep);
    const float share = static_cast<float>(lived) / kMomentsPerStep;
    const glm::vec3 position(block.x[i], block.y[i], block.z[i]);
    const glm::vec3 before(block.vx[i], block.vy[i], block.vz[i]);
    glm::vec3 push = motion.pull - before * motion.drag;
#pragma GCC unroll 6
    for (int w = 0; w < (Eddies ? kEddyWaves : 0); ++w) {
      const glm::vec3 parts = position * motion.waves[w].wavesPerUnit;
      const float turns = ((parts.x + parts.y) + parts.z) + phases[w];
      const float part = (turns - std::floor(turns)) - 0.5f;
      push += motion.waves[w].push * (part * (8 - (16 * std::abs(part))));
    }
    const glm::vec3 after = before + push * (motion.gain * share);
    const glm::vec3 reached = position + (before + after) * (kHalfStep * share);
    // It leaves the ground by the speed that it had above it, so no bounce gains height.
    const bool lands = (lived > 0 ? reached.z : motion.ground) < motion.ground;
    const float grip = lands ? motion.grip : 1;
    const float rebound = std::abs(before.z) * motion.bounce;
    block.x[i] = reached.x;
    block.y[i] = reached.y;
    block.z[i] = lands ? motion.ground : reached.z;
    block.vx[i] = after.x * grip;
    block.vy[i] = after.y * grip;
    block.vz[i] = lands ? rebound : after.z;
  }
}

// The last `count` steps. A block stays in the first cache through all of them.
RELIEF_VECTOR_CLONES void stepParticles(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                                        const ParticleMotion& motion, std::uint32_t count) {
  for (; count > 0; --count) {
    if (motion.eddies != 0) {
      stepBlock<true>(block, from, end, motion, motion.step - count + 1);
    } else {
      stepBlock<false>(block, from, end, motion, motion.step - count + 1);
    }
  }
}

void prefetch(const ParticleBlock& block) {
  for (std::size_t at = 0; at < offsetof(ParticleBlock, bits); at += alignof(ParticleBlock))
    RELIEF_PREFETCH(reinterpret_cast<const char*>(&block) + at, 1);
}

}  // namespace

void ParticleRing::makeRoom(std::uint32_t kept) {
  const std::size_t needed = (count_ / ParticleBlock::kSize) + 2;
  if (needed <= blocks_.size()) return;
  std::vector<ParticleBlock> larger(needed + (needed / 2));
  forEachPart(0, kept, [&](std::size_t block, std::uint32_t, std::uint32_t, std::uint32_t index) {
    larger[((oldest_ + index) / ParticleBlock::kSize) % larger.size()] = blocks_[block];
  });
  blocks_ = std::move(larger);
}

void ParticleRing::run(const ParticleJob& job) {
  oldest_ = job.state->oldest();
  count_ = job.state->logged();
  makeRoom(job.kept);
  const ParticleMotion motion = ParticleMotion::of(job);
  const auto step = [&](std::size_t block, std::uint32_t from, std::uint32_t end, std::uint32_t count) {
    if (job.obstacles != nullptr) {
      stepAmongObstacles(blocks_[block], from, end, motion, count, *job.state, *job.obstacles);
    } else {
      stepParticles(blocks_[block], from, end, motion, count);
    }
  };
  // The scenery is built as particles come to it, so those that collide stay on one thread.
  const auto inParts = [&](std::uint32_t first, std::uint32_t end, auto visit) {
    const std::size_t length = job.obstacles != nullptr ? std::size_t{count_} + 1 : kPointsPerJobPart;
    detail::forEachRange("step particles", end - first, length, [&](std::size_t from, std::size_t to) {
      forEachPart(static_cast<std::uint32_t>(first + from), static_cast<std::uint32_t>(first + to), visit);
    });
  };
  inParts(0, job.behind > 0 ? job.kept : 0,
          [&](std::size_t block, std::uint32_t from, std::uint32_t end, std::uint32_t) {
            // The processor does not foresee a block's many short rows.
            prefetch(blocks_[(block + 2) % blocks_.size()]);
            step(block, from, end, job.behind);
          });

  std::uint32_t first = job.kept;
  for (const BirthRecord& birth : job.births) {
    forEachPart(first, first + birth.count,
                [&](std::size_t block, std::uint32_t from, std::uint32_t end, std::uint32_t index) {
                  giveBirth(blocks_[block], from, end, motion, birth, index - first);
                });
    first += birth.count;
  }
  inParts(job.kept, count_, [&](std::size_t block, std::uint32_t from, std::uint32_t end, std::uint32_t) {
    const std::uint32_t oldestAge = job.state->now() - blocks_[block].born[from];
    step(block, from, end, (oldestAge + kMomentsPerStep - 1) >> kMomentShift);
  });
}

void ParticlePool::run(std::span<const ParticleJob> jobs) {
  wanted_.assign(rings_.size(), false);
  for (const ParticleJob& job : jobs) {
    if (job.emitter >= rings_.size()) rings_.resize(job.emitter + 1);
    if (job.emitter < wanted_.size()) wanted_[job.emitter] = true;
    rings_[job.emitter].run(job);
  }
  for (std::size_t i = 0; i < wanted_.size(); ++i) {
    if (!wanted_[i]) rings_[i] = {};
  }
}

void giveBirthTo(ParticleBlock& block, std::uint32_t from, std::uint32_t end, const ParticleMotion& motion,
                 const BirthRecord& birth, std::uint32_t index) {
  giveBirth(block, from, end, motion, birth, index);
}

void stepParticlesOf(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                     const ParticleMotion& motion, std::uint32_t count) {
  stepParticles(block, from, end, motion, count);
}

void writeRecords(const ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                  ParticleRecord* records) {
  for (std::size_t i = from; i < end; ++i) {
    *records++ = {{block.x[i], block.y[i], block.z[i]},
                  block.born[i],
                  {block.vx[i], block.vy[i], block.vz[i]},
                  block.bits[i]};
  }
}

}  // namespace relief::render
