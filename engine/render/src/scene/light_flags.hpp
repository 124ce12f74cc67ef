// How a sprite, tile layer or object takes part in lighting, as the bits that
// shaders/lighting/lighting_flags.glsl reads.
#pragma once

#include <cmath>
#include <cstdint>
#include <relief/render/light.hpp>

namespace relief::render {

inline constexpr std::uint8_t kLightingBits = 3;  // These hold a Lighting.
// In place of one: as stored in the sun, and out of it as much darker as painted art is.
inline constexpr std::uint8_t kDimmed = 3;
inline constexpr std::uint8_t kReceivesShadows = 4, kCastsShadows = 8, kCutsAway = 64;

// Returns the flags of anything that has the three fields.
template <class Lit>
std::uint8_t lightFlagsOf(const Lit& thing) {
  unsigned cuts = 0;
  if constexpr (requires { thing.cutsAway; }) cuts = thing.cutsAway ? kCutsAway : 0;
  return static_cast<std::uint8_t>(static_cast<unsigned>(thing.lighting) | cuts |
                                   (thing.receivesShadows ? kReceivesShadows : 0) |
                                   (thing.castsShadows ? kCastsShadows : 0));
}

// Returns 0 for a matte surface. Otherwise bit 16 is set, over a byte of metalness and one of roughness.
inline std::uint32_t packedPbr(const std::optional<Pbr>& pbr) {
  const auto byte = [](float share) { return static_cast<std::uint32_t>(std::lround(255 * share)); };
  return pbr ? (1U << 16U) | (byte(pbr->metalness) << 8U) | byte(pbr->roughness) : 0;
}
inline constexpr std::uint32_t kHasPbrMap = 1U << 17U;  // This may be added to that.

}  // namespace relief::render
