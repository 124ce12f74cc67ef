// Particles born and moved by the processor. shaders/drawables/particles/particle_step.comp does the same
// sums in the same order.
#pragma once

#include "drawables/particles/particle_motion.hpp"

namespace relief::render {

// A particle as the GPU holds it.
struct ParticleRecord {
  glm::vec3 position;
  std::uint32_t born;  // This is a moment.
  glm::vec3 velocity;
  std::uint32_t bits;  // See particleBits().
};

// A row for each number, so that a loop takes many particles at once.
struct alignas(64) ParticleBlock {
  static constexpr std::uint32_t kSize = 64;
  std::array<float, kSize> x, y, z, vx, vy, vz;
  std::array<std::uint32_t, kSize> born, bits;
};

// A job's thread takes so many particles or splats at a time.
inline constexpr std::size_t kPointsPerJobPart = 32768;

// One emitter's, in a ring of blocks. A particle's place in it follows from its number, so none is ever
// moved.
class ParticleRing {
 public:
  void run(const ParticleJob& job);

  // Calls visit(block, from, end, index) on each part of a block; `index` counts to `from` from the oldest.
  template <class Visit>
  void forEachBlock(Visit visit) const {
    forEachBlock(0, count_, visit);
  }
  // Does that for the particles from `first` to `end` alone.
  template <class Visit>
  void forEachBlock(std::size_t first, std::size_t end, Visit visit) const {
    forEachPart(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end),
                [&](std::size_t block, auto... part) { visit(blocks_[block], part...); });
  }

 private:
  template <class Visit>
  void forEachPart(std::uint32_t index, std::uint32_t end, Visit visit) const {
    while (index < end) {
      const std::uint64_t number = oldest_ + index;
      const auto from = static_cast<std::uint32_t>(number % ParticleBlock::kSize);
      const std::uint32_t count = std::min(ParticleBlock::kSize - from, end - index);
      visit((number / ParticleBlock::kSize) % blocks_.size(), from, from + count, index);
      index += count;
    }
  }
  void makeRoom(std::uint32_t kept);

  std::vector<ParticleBlock> blocks_;
  std::uint64_t oldest_ = 0;
  std::uint32_t count_ = 0;
};

class ParticlePool {
 public:
  // Drops the particles of the emitters that have no job.
  void run(std::span<const ParticleJob> jobs);
  [[nodiscard]] const ParticleRing& of(const ParticleJob& job) const { return rings_[job.emitter]; }

 private:
  std::vector<ParticleRing> rings_;  // They go by the index in the store.
  std::vector<bool> wanted_;
};

// `index` is that of the particle at `from` among the record's.
void giveBirthTo(ParticleBlock& block, std::uint32_t from, std::uint32_t end, const ParticleMotion& motion,
                 const BirthRecord& birth, std::uint32_t index);
// Takes the block's particles from `from` to `end` through the `count` steps that end with
// ParticleMotion::step.
void stepParticlesOf(ParticleBlock& block, std::uint32_t from, std::uint32_t end,
                     const ParticleMotion& motion, std::uint32_t count);

void writeRecords(const ParticleBlock& block, std::uint32_t from, std::uint32_t end, ParticleRecord* records);

}  // namespace relief::render
