// A particle's random numbers are a pure function of its emitter's seed and of how many were born before it,
// so the processor and the GPU draw the same ones. shaders/drawables/particles/particle.glsl has the same
// sums.
#pragma once

#include <cstdint>

namespace relief::render {

// What a number is drawn for. Only the shaders draw those from Size on, and Axis takes two.
enum class Draw : std::uint8_t {
  Life,
  Speed,
  Lean,
  Bearing,
  PlaceX,
  PlaceY,
  PlaceZ,
  PlaceU,
  PlaceV,
  Size,
  Angle,
  Spin,
  Frame,
  Axis
};

// Chris Wellons's lowbias32 multipliers.
constexpr std::uint32_t scrambled(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
  return bits ^ (bits >> 16U);
}

constexpr std::uint32_t seedBits(std::uint32_t seed) { return scrambled(seed + 0x68bc21ebU); }
constexpr std::uint32_t particleBits(std::uint32_t seed, std::uint32_t number) {
  return scrambled(scrambled(number) ^ seed);
}

// From 0 to just under 1.
constexpr float randomShare(std::uint32_t bits, Draw draw) {
  const std::uint32_t drawn = scrambled(bits + (static_cast<std::uint32_t>(draw) * 0x9e3779b9U));
  return static_cast<float>(static_cast<std::int32_t>(drawn >> 8U)) * (1.0f / (1 << 24));
}

}  // namespace relief::render
