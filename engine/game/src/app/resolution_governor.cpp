#include "app/resolution_governor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace relief::game {
namespace {

// The targets are made anew at each change, so there are few sizes.
constexpr float kResolutionStep = 1.0f / 8;
constexpr std::size_t kFewestFrames = 5;
constexpr double kJudgedSeconds = 0.4;
constexpr double kSlack = 1.05;            // A display that is called 60 Hz may be a little slower.
constexpr double kStallLength = 3.5;       // A stall takes over so many times the median frame.
constexpr double kFutileRange = 0.15;      // Frames within this share of a futile length count as that.
constexpr double kPriceOfSharpness = 1.1;  // Frames that are slow anyway may take so much longer for it.
constexpr int kMostPatience = 128;

}  // namespace

ResolutionGovernor::ResolutionGovernor(double framesPerSecond, float least)
    : budget_(1 / framesPerSecond), least_(least) {
  frames_.reserve(64);
}

float ResolutionGovernor::resolutionAt(int step) const {
  return std::max(1 - (kResolutionStep * static_cast<float>(step)), least_);
}

// Stalls are left out, and so is the slowest frame. Others that miss a refresh count, since a queue of frames
// under vsync shows a small lack of time only by those.
void ResolutionGovernor::addFrame(double seconds) {
  frames_.push_back(seconds);
  const bool isLong = std::reduce(frames_.begin(), frames_.end()) >= kJudgedSeconds;
  if (frames_.size() < kFewestFrames || (!isLong && frames_.size() < frames_.capacity())) return;
  std::ranges::sort(frames_);
  const double stall = kStallLength * frames_[frames_.size() / 2];
  frames_.pop_back();
  frames_.erase(std::ranges::upper_bound(frames_, stall), frames_.end());
  const double mean = std::reduce(frames_.begin(), frames_.end()) / static_cast<double>(frames_.size());
  frames_.clear();

  for (Patience* patience : {&toRise_, &toFall_, &toProbe_})
    patience->waits = std::max(patience->waits - 1, 0);
  const std::optional<Trial> before = std::exchange(before_, std::nullopt);
  if (isSlow(mean)) {
    judgeSlow(mean, before);
  } else {
    judgeFast(mean, before);
  }
}

void ResolutionGovernor::Patience::backOff() {
  waits = std::exchange(next, std::min(2 * next, kMostPatience));
}

bool ResolutionGovernor::isSlow(double seconds) const { return seconds > budget_ * kSlack; }

bool ResolutionGovernor::wouldBeSlowAt(int step, double seconds) const {
  return isSlow(seconds * std::pow(resolutionAt(step) / resolution(), 2));
}

void ResolutionGovernor::judgeFast(double seconds, std::optional<Trial> before) {
  const bool hasRisen = before && before->step > step_;
  futileSeconds_ = 0;
  // Once a rise has failed, time may not go with the share of pixels, as it does not for pixel art.
  const bool trustsGuess = toRise_.next == kLeastPatience || hasRisen;
  if (step_ == 0 || (toRise_.waits > 0 && (!trustsGuess || wouldBeSlowAt(step_ - 1, seconds)))) return;
  if (hasRisen) toRise_.next = kLeastPatience;
  before_ = Trial{step_--, seconds};
}

// Where pixels are not what is slow, the picture may as well be sharp.
void ResolutionGovernor::judgeSlow(double seconds, std::optional<Trial> before) {
  const bool hasRisen = before && before->step > step_;
  const bool isKnownFutile = std::abs(seconds - futileSeconds_) < kFutileRange * futileSeconds_;
  if (hasRisen && isSlow(before->seconds) && seconds < before->seconds * kPriceOfSharpness) {
    futileSeconds_ = std::midpoint(seconds, before->seconds);
    if (step_ > 0) before_ = Trial{step_--, before->seconds};
  } else if (hasRisen) {
    step_ = before->step;
    futileSeconds_ = 0;
    (isSlow(before->seconds) ? toProbe_ : toRise_).backOff();
  } else if (before && resolution() == least_ && seconds * kSlack > before->seconds) {
    futileSeconds_ = std::midpoint(seconds, before->seconds);
    step_ = before->step;
    toFall_.backOff();
  } else if (toFall_.waits == 0 && resolution() > least_ && (before || !isKnownFutile)) {
    before_ = before.value_or(Trial{step_, seconds});
    int step = step_ + 1;
    while (resolutionAt(step) > least_ && wouldBeSlowAt(step, seconds)) ++step;
    step_ = step;
    toRise_.waits = toRise_.next;
    toProbe_.waits = toProbe_.next;
  } else if (step_ > 0 && (toProbe_.waits == 0 || isKnownFutile)) {
    before_ = Trial{step_--, seconds};
  }
}

}  // namespace relief::game
