#include "app/resolution_governor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace relief::game {
namespace {

constexpr float kResolutionStep =
    1.0f / 8;  // The targets are made anew at each change, so there are few sizes.
constexpr std::size_t kFewestFrames = 5;
constexpr double kJudgedSeconds = 0.4;
constexpr double kSlack = 1.05;  // A display that is called 60 Hz may be a little slower.
constexpr int kMostPatience = 128;

}  // namespace

ResolutionGovernor::ResolutionGovernor(double framesPerSecond, float least)
    : budget_(1 / framesPerSecond), least_(least) {
  frames_.reserve(64);
}

float ResolutionGovernor::resolutionAt(int step) const {
  return std::max(1 - (kResolutionStep * static_cast<float>(step)), least_);
}

// The slowest fifth is left out, so that a stall changes nothing.
void ResolutionGovernor::addFrame(double seconds) {
  frames_.push_back(seconds);
  const bool isLong = std::reduce(frames_.begin(), frames_.end()) >= kJudgedSeconds;
  if (frames_.size() < kFewestFrames || (!isLong && frames_.size() < frames_.capacity())) return;
  std::ranges::sort(frames_);
  frames_.resize(frames_.size() * 4 / 5);
  judge(std::reduce(frames_.begin(), frames_.end()) / static_cast<double>(frames_.size()));
  frames_.clear();
}

void ResolutionGovernor::judge(double seconds) {
  const std::optional<Trial> before = std::exchange(before_, std::nullopt);
  const auto isSlow = [&](double length) { return length > budget_ * kSlack; };
  const auto secondsAt = [&](int step) { return seconds * std::pow(resolutionAt(step) / resolution(), 2); };
  const auto backOff = [](int& patience) {
    return std::exchange(patience, std::min(2 * patience, kMostPatience));
  };
  // Once a rise has failed, time may not go with the share of pixels, as it does not for pixel art.
  const bool trustsGuess = risePatience_ == kLeastPatience || (before && before->step > step_);
  --waitsToRise_;
  --waitsToFall_;
  if (before && isSlow(seconds) && before->step > step_) {
    step_ = before->step;
    waitsToRise_ = backOff(risePatience_);
  } else if (before && isSlow(seconds) && resolution() == least_ && seconds * kSlack > before->seconds) {
    // Pixels are not what is slow, so the picture may as well be sharp.
    step_ = before->step;
    waitsToFall_ = backOff(fallPatience_);
  } else if (isSlow(seconds) && waitsToFall_ <= 0 && resolution() > least_) {
    before_ = before.value_or(Trial{step_, seconds});
    int step = step_ + 1;
    while (resolutionAt(step) > least_ && isSlow(secondsAt(step))) ++step;
    step_ = step;
    waitsToRise_ = risePatience_;
  } else if (!isSlow(seconds) && step_ > 0 &&
             (waitsToRise_ <= 0 || (trustsGuess && !isSlow(secondsAt(step_ - 1))))) {
    if (before && before->step > step_) risePatience_ = kLeastPatience;
    before_ = Trial{step_--, seconds};
  }
  waitsToRise_ = std::max(waitsToRise_, 0);
  waitsToFall_ = std::max(waitsToFall_, 0);
}

}  // namespace relief::game
