// The mipmaps of an atlas piece. They lie in the atlas too, in a rectangle of their own, so no level can
// bleed into another image and only filtered art pays for them. Level 1 is at the left, and the later levels
// run down its right side. shaders/assets/mipmaps.glsl finds them in the same way.
//
//   +---------+----+
//   |         | 2  |
//   |    1    +--+-+
//   |         |3 |
//   +---------+--+
#pragma once

#include <relief/core/pixels.hpp>

namespace relief::render {

// `size` is that of level 0. The last level has one texel.
[[nodiscard]] int lastMipLevel(glm::ivec2 size);
[[nodiscard]] PixelRect mipLevelRect(glm::ivec2 size, int level);
[[nodiscard]] glm::ivec2 mipChainSize(glm::ivec2 size);
// Returns the texels of the chain's level that depend on `changed`, which counts from level 0's corner.
[[nodiscard]] PixelRect mipTexelsOver(glm::ivec2 size, int level, PixelRect changed);

struct MipSource {
  const Pixels& values;
  const Pixels& weights;  // A texel counts by its alpha here, so hidden colours leave no fringe.
  PixelRect rect;         // This part of both is level 0.
  bool isSrgb;            // The values are averaged in linear light.
};

// Brings `chain` up to date with the changed texels of level 0.
void updateMipmaps(Pixels& chain, const MipSource& source, PixelRect changed);
[[nodiscard]] Pixels makeMipmaps(const MipSource& source);

}  // namespace relief::render
