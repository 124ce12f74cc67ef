// A decoded sound.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace relief::game {

struct SoundSamples {
  int channels = 1, rate = 0;
  std::vector<std::int16_t> samples;  // The channels are interleaved.

  [[nodiscard]] std::int64_t frames() const { return std::ssize(samples) / channels; }
};

// This 16-bit value stands for an amplitude of 1.
inline constexpr float kFullScale = 32768;

[[nodiscard]] inline std::int16_t toSample(double amplitude) {
  if (std::isnan(amplitude)) return 0;
  return static_cast<std::int16_t>(std::lrint(std::clamp(amplitude * kFullScale, -32768.0, 32767.0)));
}

}  // namespace relief::game
