// Keeps track of the particles that a renderer holds, and says what brings them up to date. It takes it that
// each frame's jobs were done.
#pragma once

#include "drawables/particles/emitter_store.hpp"

namespace relief::render {

class Scenery;

// An emitter's particles are those of its log, oldest first. Dead ones stay as long as the log has them.
struct ParticleJob {
  std::uint32_t emitter;  // This is its index in the store.
  const EmitterState* state;
  std::uint32_t first;  // The frame gives its oldest particle this number.
  // The oldest `kept` are held already, from `oldFirst` in the last frame's numbers, and lack `behind` steps.
  std::uint32_t kept, oldFirst, behind;
  std::span<const BirthRecord> births;  // These give birth to the rest.
  Scenery* obstacles = nullptr;         // It has these if its particles collide.

  // The most steps that any of them lacks.
  [[nodiscard]] std::uint32_t longest() const {
    return kept > 0 ? behind : (state->now() - births.front().startMoment) >> kMomentShift;
  }
};

class ParticleResidency {
 public:
  // Replaces `jobs` with one for each emitter of `seen`, and then for each that was seen lately. Others cost
  // nothing until they are seen again. Returns whether any particle is new, has moved or has a new number.
  bool plan(const EmitterStore& emitters, std::span<const std::uint32_t> seen,
            std::vector<ParticleJob>& jobs);

 private:
  struct Held {
    std::uint64_t serial = 0, frame = 0;
    std::uint64_t steps = 0, seenAt = 0, oldest = 0;
    std::uint32_t first = 0, count = 0;
  };

  [[nodiscard]] ParticleJob jobFor(std::uint32_t index, const EmitterState& state, std::uint32_t first) const;

  std::vector<Held> held_;  // They go by the index in the store.
  std::uint64_t frame_ = 0;
};

}  // namespace relief::render
