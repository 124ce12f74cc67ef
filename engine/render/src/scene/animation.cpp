#include <algorithm>
#include <cmath>
#include <limits>
#include <relief/core/assert.hpp>
#include <relief/core/detail/repair.hpp>
#include <relief/render/animation.hpp>
#include <utility>

namespace relief::render {
namespace {

constexpr double kClockRounding = 1e-7;  // With this, six steps of 1/60 s end a frame of 0.1 s.
constexpr double kMostLoops = 1000;

double secondsOf(const Clip::Step& step) {
  return std::isfinite(step.seconds) ? std::max(step.seconds, 0.0) : 0;
}

template <class Named>
const Named* firstNamed(const std::vector<Named>& things, std::string_view name) {
  const auto found = std::ranges::find(things, name, &Named::name);
  return found != things.end() ? &*found : nullptr;
}

// A ping-pong does not show its ends twice.
bool bounces(const Clip& clip) { return clip.order >= PlayOrder::PingPong && clip.steps.size() > 1; }
std::uint64_t stepsPerLoop(const Clip& clip) {
  return bounces(clip) ? 2 * (clip.steps.size() - 1) : clip.steps.size();
}

std::uint64_t lastStepOf(const Clip& clip) {
  const auto repeats = static_cast<std::uint64_t>(clip.repeats);
  if (repeats == 0) return std::numeric_limits<std::uint64_t>::max();
  return bounces(clip) ? repeats * (clip.steps.size() - 1) : (repeats * clip.steps.size()) - 1;
}

const Clip::Step& stepOf(const Clip& clip, std::uint64_t passed) {
  std::uint64_t index = passed % stepsPerLoop(clip);
  if (index >= clip.steps.size()) index = stepsPerLoop(clip) - index;
  const bool backwards = clip.order == PlayOrder::Reverse || clip.order == PlayOrder::PingPongReverse;
  return clip.steps[backwards ? clip.steps.size() - 1 - index : index];
}

double secondsPerLoop(const Clip& clip) {
  double sum = 0;
  for (std::uint64_t i = 0; i < stepsPerLoop(clip); ++i) sum += secondsOf(stepOf(clip, i));
  return sum;
}

void raiseEvents(const Clip::Step& step, const AnimationPlayer::OnEvent& onEvent) {
  if (!onEvent) return;
  for (const std::string& event : step.events) onEvent(event);
}

}  // namespace

const Slice::Key* Slice::at(std::uint32_t frame) const {
  const auto next = std::ranges::upper_bound(keys, frame, {}, &Key::frame);
  const Key* key = next != keys.begin() ? &*std::prev(next) : nullptr;
  return key != nullptr && key->bounds.size.x > 0 && key->bounds.size.y > 0 ? key : nullptr;
}

const Clip* SpriteSheet::clip(std::string_view name) const { return firstNamed(clips, name); }
const Slice* SpriteSheet::slice(std::string_view name) const { return firstNamed(slices, name); }

std::optional<std::uint32_t> SpriteSheet::frame(std::string_view name) const {
  const SheetFrame* found = firstNamed(frames, name);
  return found != nullptr ? std::optional<std::uint32_t>(found - frames.data()) : std::nullopt;
}

Sprite SpriteSheet::sprite(std::uint32_t frame, Sprite base) const {
  expect(frame < frames.size(), "UnknownFrame", "the sheet has no such frame");
  base.image = frames[frame].image;
  base.pivot = frames[frame].pivot.value_or(base.pivot);
  if (!base.size) base.scale *= scale;
  return base;
}

const Clip::Step& AnimationPlayer::step() const { return stepOf(*clip_, passed_); }

void AnimationPlayer::play(const Clip& clip) {
  if (&clip == clip_) return;
  turnTo(clip);
  restart();
}

void AnimationPlayer::turnTo(const Clip& clip) {
  if (&clip == clip_) return;
  expect(!clip.steps.empty() && clip.repeats >= 0, "InvalidClip",
         "a clip needs a step, and no count below 0");
  detail::Repair repair(detail::warnedOnThisThread(), "a clip");
  for (const Clip::Step& one : clip.steps) {
    if (secondsOf(one) != one.seconds) repair.reject("time for a step", "is below 0 or not finite");
  }
  clip_ = &clip;
  passed_ = std::min(passed_, lastStepOf(clip));
  finished_ = finished_ && passed_ == lastStepOf(clip);
}

void AnimationPlayer::restart() {
  passed_ = 0;
  into_ = 0;
  begun_ = finished_ = false;
}

// An event's handler may play another clip, so nothing of this one is held across a call to it.
void AnimationPlayer::advance(double seconds, const OnEvent& onEvent) {
  seconds = detail::repairedSeconds(seconds, detail::warnedOnThisThread(), "an animation");
  if (clip_ == nullptr || finished_) return;
  into_ += seconds;
  if (!std::exchange(begun_, true)) raiseEvents(step(), onEvent);
  if (into_ + kClockRounding < secondsOf(step())) return;
  const double loop = secondsPerLoop(*clip_);
  if (clip_->repeats == 0 && loop < kClockRounding * 2) return;
  // A clip of no length gets through all of its loops in no time.
  if (const double surplus = loop > 0 ? std::floor(into_ / loop) - kMostLoops : clip_->repeats - kMostLoops;
      surplus > 0) {
    const std::uint64_t left = (lastStepOf(*clip_) - passed_) / stepsPerLoop(*clip_);
    if (clip_->repeats > 0)
      passed_ +=
          stepsPerLoop(*clip_) * static_cast<std::uint64_t>(std::min(surplus, static_cast<double>(left)));
    if (loop > 0) into_ = std::fmod(into_, loop) + (kMostLoops * loop);
  }
  while (begun_ && into_ + kClockRounding >= secondsOf(step())) {
    finished_ = passed_ == lastStepOf(*clip_);
    if (finished_) return;
    into_ -= secondsOf(step());
    ++passed_;
    if (clip_->repeats == 0) passed_ %= stepsPerLoop(*clip_);  // A turn to another clip keeps this step.
    raiseEvents(step(), onEvent);
  }
}

}  // namespace relief::render
