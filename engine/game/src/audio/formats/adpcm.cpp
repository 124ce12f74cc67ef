#include "audio/formats/adpcm.hpp"

#include <array>

namespace relief::game {
namespace {

// The tables are those that the two formats specify.
constexpr std::array<std::int16_t, 89> kImaSteps{
    7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
    31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
    130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
    544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
    2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
    9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
constexpr std::array<std::array<int, 2>, 7> kMsPredictors{
    {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}};
constexpr std::array kMsAdaptation{230, 230, 230, 230, 307, 409, 512, 614, 768};  // by the code's magnitude

std::int16_t saturated(int value) { return static_cast<std::int16_t>(std::clamp(value, -32768, 32767)); }

std::int16_t int16At(const SoundBytes& block, std::size_t at) {
  return static_cast<std::int16_t>(block.number(at, 2));
}

}  // namespace

void appendImaAdpcm(const SoundBytes& block, SoundSamples& sound) {
  // After the header the channels take turns, with four bytes each.
  const std::size_t channels = sound.channels;
  const std::size_t codes = 8 * ((block.bytes.size() / (4 * channels)) - 1);
  const std::size_t first = sound.samples.size();
  sound.samples.resize(first + ((codes + 1) * channels));
  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::int16_t sample = sound.samples[first + channel] = int16At(block, 4 * channel);
    int index = static_cast<int>(block.number((4 * channel) + 2, 1));
    for (std::size_t i = 0; i < codes; ++i) {
      const std::size_t at = (4 * ((((i / 8) + 1) * channels) + channel)) + (i % 8 / 2);
      const int code = static_cast<int>(block.number(at, 1) >> (4 * (i % 2))) & 15;
      index = std::clamp(index, 0, static_cast<int>(kImaSteps.size()) - 1);
      const int step = kImaSteps[index];
      const int change =
          (step / 8) + ((code & 1) * (step / 4)) + ((code >> 1 & 1) * (step / 2)) + ((code >> 2 & 1) * step);
      sample = saturated(code < 8 ? sample + change : sample - change);
      sound.samples[first + ((i + 1) * channels) + channel] = sample;
      index += code % 8 < 4 ? -1 : 2 * ((code % 8) - 3);
    }
  }
}

void appendMsAdpcm(const SoundBytes& block, SoundSamples& sound) {
  constexpr int kLargestStep = 1 << 20;  // Only a damaged block gets here, and it must not overflow.
  const std::size_t channels = sound.channels;
  const std::size_t first = sound.samples.size();
  const std::size_t body = kMsAdpcmHeader * channels;
  const std::size_t frames = 2 + (2 * (block.bytes.size() - body) / channels);
  sound.samples.resize(first + (frames * channels));
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const auto sample = [&](std::size_t frame) -> std::int16_t& {
      return sound.samples[first + (frame * channels) + channel];
    };
    const auto& weights = kMsPredictors[block.number(channel, 1) % kMsPredictors.size()];
    int step = int16At(block, channels + (2 * channel));
    sample(1) = int16At(block, (3 * channels) + (2 * channel));
    sample(0) = int16At(block, (5 * channels) + (2 * channel));
    for (std::size_t frame = 2; frame < frames; ++frame) {
      const std::size_t i = ((frame - 2) * channels) + channel;
      const int bits = static_cast<int>(block.number(body + (i / 2), 1) >> (i % 2 == 0 ? 4U : 0U)) & 15;
      const int code = bits < 8 ? bits : bits - 16;
      const int predicted = ((sample(frame - 1) * weights[0]) + (sample(frame - 2) * weights[1])) >> 8;
      sample(frame) = saturated(predicted + (code * step));
      step = std::clamp((kMsAdaptation[std::abs(code)] * step) >> 8, 16, kLargestStep);
    }
  }
}

}  // namespace relief::game
