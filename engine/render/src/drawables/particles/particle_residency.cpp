#include "drawables/particles/particle_residency.hpp"

namespace relief::render {

ParticleJob ParticleResidency::jobFor(std::uint32_t index, const EmitterState& state,
                                      std::uint32_t first) const {
  ParticleJob job{.emitter = index, .state = &state, .first = first};
  const Held& held = held_[index];
  if (held.serial == state.serial() && held.frame + 1 == frame_ &&
      held.oldest + held.count > state.oldest()) {
    const auto dropped = static_cast<std::uint32_t>(state.oldest() - held.oldest);
    job.kept = held.count - dropped;
    job.oldFirst = held.first + dropped;
    job.behind = static_cast<std::uint32_t>(state.steps() - held.steps);
  }
  const std::span<const BirthRecord> births = state.births();
  std::size_t fresh = 0;
  for (std::uint32_t left = state.logged() - job.kept; left > 0;)
    left -= births[births.size() - ++fresh].count;
  job.births = births.last(fresh);
  return job;
}

bool ParticleResidency::plan(const EmitterStore& emitters, std::span<const std::uint32_t> seen,
                             std::vector<ParticleJob>& jobs) {
  // So that two views which take turns, or the pieces of a capture, do not work them out again each time.
  constexpr std::uint64_t kStepsKeptUnseen = 120;
  ++frame_;
  held_.resize(emitters.all().size());
  jobs.clear();
  std::uint32_t total = 0;
  bool changed = false;
  const auto add = [&](std::uint32_t index, std::uint64_t seenAt) {
    const EmitterState& state = emitters.all()[index];
    const ParticleJob& job = jobs.emplace_back(jobFor(index, state, total));
    changed = changed || !job.births.empty() || job.behind > 0 || job.oldFirst != job.first;
    held_[index] = {state.serial(), frame_, state.steps(), seenAt, state.oldest(), total, state.logged()};
    total += state.logged();
  };
  for (const std::uint32_t index : seen) add(index, emitters.all()[index].steps());
  for (const std::uint32_t index : emitters.order()) {
    const EmitterState& state = emitters.all()[index];
    const Held& held = held_[index];
    if (held.frame + 1 == frame_ && held.serial == state.serial() && state.logged() > 0 &&
        state.steps() - held.seenAt <= kStepsKeptUnseen) {
      add(index, held.seenAt);
    }
  }
  return changed;
}

}  // namespace relief::render
