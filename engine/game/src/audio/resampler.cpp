#include "audio/resampler.hpp"

#include <numbers>

namespace relief::game {
namespace {

constexpr unsigned kFractionBits = 32, kPhaseBits = 6;
constexpr std::uint64_t kOneFrame = std::uint64_t{1} << kFractionBits;
constexpr std::size_t kWindowFrames = 2048;
constexpr std::size_t kLanes = 4;  // Every filter's length is a multiple of this, so its loop vectorises.

// A Kaiser-windowed sinc, tabulated at 64 phases between two frames. Reading faster than one frame a frame
// needs a lower cutoff against aliasing, and so a longer filter.
struct SincFilter {
  static constexpr double kShortest = 24;
  static constexpr double kCutoff = 0.91;  // as a share of the Nyquist frequency
  static constexpr double kBeta = 7.5;

  explicit SincFilter(std::size_t length) : taps(length) {
    const double half = static_cast<double>(taps) / 2;
    for (unsigned phase = 0; phase <= 1U << kPhaseBits; ++phase) {
      double sum = 0;
      for (std::size_t tap = 0; tap < taps; ++tap) {
        const double x = static_cast<double>(tap + 1) - half - std::ldexp(phase, -int{kPhaseBits});
        const double angle = std::numbers::pi * kCutoff * x / stretch();
        const double window = besselI0(kBeta * std::sqrt(1 - (x * x / (half * half))));
        sum += weights.emplace_back(window * (angle == 0 ? 1 : std::sin(angle) / angle));
      }
      for (float& weight : std::span(weights).last(taps)) weight /= static_cast<float>(sum);
    }
  }

  // libc++ has no std::cyl_bessel_i.
  static double besselI0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; k < 20; ++k) sum += term *= x * x / (4.0 * k * k);
    return sum;
  }

  [[nodiscard]] double stretch() const { return static_cast<double>(taps) / kShortest; }

  // Returns the value at `fraction` of the way from frames[taps / 2 - 1] to the next frame.
  [[nodiscard]] float apply(const float* frames, std::uint32_t fraction) const {
    const float* before = &weights[(fraction >> (kFractionBits - kPhaseBits)) * taps];
    const float* after = before + taps;
    const float between = static_cast<float>(fraction << kPhaseBits) / static_cast<float>(kOneFrame);
    std::array<float, kLanes> sums{};
    for (const float* end = frames + taps; frames < end;
         frames += kLanes, before += kLanes, after += kLanes) {
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        sums[lane] += frames[lane] * (before[lane] + ((after[lane] - before[lane]) * between));
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
  }

  std::size_t taps;
  std::vector<float> weights;
};

// Past four frames a frame, the longest filter serves and some aliasing is let through.
const SincFilter& filterFor(std::uint64_t step) {
  // They are never freed, because a device's thread is still mixing while std::exit destroys statics.
  static const auto& kFilters =
      *new std::array{SincFilter(24), SincFilter(28), SincFilter(32), SincFilter(40),
                      SincFilter(48), SincFilter(60), SincFilter(76), SincFilter(96)};
  // What this lets alias lands above 20 kHz, and a slight detuning then does not dull the sound.
  constexpr double kSlack = 1.06;
  const double speed = static_cast<double>(step) / kOneFrame;
  return *std::find_if(kFilters.begin(), kFilters.end() - 1,
                       [&](const SincFilter& filter) { return filter.stretch() * kSlack >= speed; });
}

std::uint64_t endOf(const SoundSamples& sound) {
  return static_cast<std::uint64_t>(sound.frames()) * kOneFrame;
}

}  // namespace

void Playhead::setSpeed(double ratio) {
  constexpr double kFastest = 255;
  step = static_cast<std::uint64_t>(std::ceil(std::min(ratio, kFastest) * kOneFrame));
}

void Playhead::advance(const SoundSamples& sound, std::size_t frames) {
  position += step * frames;
  if (loops && isPastEnd(sound) && !sound.samples.empty()) {
    position %= endOf(sound);
    hasWrapped = true;
  }
}

bool Playhead::isPastEnd(const SoundSamples& sound) const { return position >= endOf(sound); }

Resampler::Resampler() {
  for (std::vector<float>& channel : window_) channel.resize(kWindowFrames);
  filterFor(kOneFrame);  // The tables are built here, and not on the device's thread.
}

void Resampler::fillWindow(const SoundSamples& sound, const Playhead& head, std::int64_t first,
                           std::size_t count) {
  const std::int64_t length = sound.frames();
  for (std::size_t done = 0; done < count;) {
    const std::int64_t frame = first + static_cast<std::int64_t>(done);
    if (length == 0 || (frame < 0 && !head.hasWrapped) || (frame >= length && !head.loops)) {
      window_[0][done] = window_[1][done] = 0;
      ++done;
      continue;
    }
    const std::int64_t from = ((frame % length) + length) % length;
    const std::size_t run = std::min(count - done, static_cast<std::size_t>(length - from));
    for (int channel = 0; channel < sound.channels; ++channel) {
      const std::int16_t* samples = &sound.samples[(from * sound.channels) + channel];
      float* into = &window_[channel][done];
      for (std::size_t i = 0; i < run; ++i) into[i] = samples[i * sound.channels] / kFullScale;
    }
    done += run;
  }
}

void Resampler::read(const SoundSamples& sound, Playhead& head, std::span<glm::vec2> out) {
  const SincFilter& filter = filterFor(head.step);
  const std::size_t lead = (filter.taps / 2) - 1;
  const bool isStereo = sound.channels == 2;
  while (!out.empty()) {
    const auto count = static_cast<std::size_t>(
        std::min<std::uint64_t>(out.size(), (kWindowFrames - filter.taps - 1) * kOneFrame / head.step));
    std::uint64_t at = head.position % kOneFrame;
    fillWindow(sound, head, static_cast<std::int64_t>(head.position / kOneFrame) - static_cast<int>(lead),
               ((at + (head.step * count)) / kOneFrame) + filter.taps);
    const bool isCopy = head.step == kOneFrame && at == 0;
    for (glm::vec2& frame : out.first(count)) {
      const auto valueIn = [&](const std::vector<float>& channel) {
        const float* frames = &channel[at / kOneFrame];
        return isCopy ? frames[lead] : filter.apply(frames, static_cast<std::uint32_t>(at));
      };
      frame.x = valueIn(window_[0]);
      frame.y = isStereo ? valueIn(window_[1]) : frame.x;
      at += head.step;
    }
    head.advance(sound, count);
    out = out.subspan(count);
  }
}

}  // namespace relief::game
