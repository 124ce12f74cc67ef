// How a sprite, tile layer or body takes part in lighting, as the bits that shaders/surface.glsl reads.
#pragma once

#include <cstdint>
#include <relief/render/light.hpp>

namespace relief::render {

inline constexpr std::uint8_t kLightingBits = 3;  // a Lighting
inline constexpr std::uint8_t kReceivesShadows = 4, kCastsShadows = 8;

// Of anything with the three fields.
template <class Thing>
std::uint8_t lightFlagsOf(const Thing& thing) {
  return static_cast<std::uint8_t>(static_cast<unsigned>(thing.lighting) |
                                   (thing.receivesShadows ? kReceivesShadows : 0) |
                                   (thing.castsShadows ? kCastsShadows : 0));
}

}  // namespace relief::render
