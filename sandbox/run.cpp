#include "run.hpp"

namespace relief::sandbox {

Run::Run(Course course, sim::Recording replay) : rules_(std::move(course)), replay_(std::move(replay)) {
  rules_.capture(current_);
  checkReplay();
}

void Run::checkReplay() {
  const std::uint64_t tick = rules_.simulation().tick();
  const std::optional<std::uint64_t> hash = replay_.hashAt(tick);
  if (!strayedAt_ && hash && *hash != rules_.simulation().hash()) strayedAt_ = tick;
}

void Run::step(const Wish& wish) {
  const std::uint64_t tick = rules_.simulation().tick();
  const sim::Controls controls = tick < replay_.ticks() ? replay_.controlsAt(tick) : wish.controls();
  rules_.step(controls);
  if (recording_) recording_->add(controls, rules_.simulation().hash());
  checkReplay();
  std::swap(previous_, current_);
  rules_.capture(current_);
}

void Run::change(Course course) {
  rules_.change(std::move(course));
  rules_.capture(current_);
}

Instant Run::instant(float alpha) {
  return {rules_.course(), previous_,     current_,
          alpha,           rules_.hero(), std::exchange(tickShown_, current_.tick)};
}

}  // namespace relief::sandbox
