// The depth map of one atlas piece, in the form that the shaders and the mesher read.
#pragma once

#include <array>
#include <glm/common.hpp>
#include <relief/core/pixels.hpp>
#include <vector>

namespace relief::render {

// A value runs from 0 to 1 over the depth range.
struct DepthTexels {
  DepthTexels() = default;
  // Cuts `kept` out of a map that goes with `colors`. Slopes are measured within `image`.
  DepthTexels(const Pixels& map, glm::vec2 itsRange, const Pixels& colors, PixelRect image, PixelRect kept);

  [[nodiscard]] bool exists() const { return pixels.width() > 0; }
  [[nodiscard]] static float valueOf(Color texel) {
    return static_cast<float>((texel.r << 8U) | texel.g) / 65535;
  }
  // The result is in values to a texel.
  [[nodiscard]] glm::vec2 slopeOf(Color texel) const {
    const glm::vec2 share = (glm::vec2(texel.b, texel.a) - 128.0f) / 128.0f;
    return slopeScale * share / (1.0f - glm::abs(share));
  }

  // Red and green hold the value. Blue and alpha hold its slope along x and y, as s / (|s| + slopeScale) from
  // -1 to 1. They include the gutter, and each surface goes on through the transparent texels beside it.
  Pixels pixels;
  glm::vec2 range{0};    // The values 0 and 1 lie so many units towards the viewer.
  glm::vec2 values{0};   // These are the least and the greatest that are drawn.
  float slopeScale = 0;  // This is its usual slope, in values to a texel.
  float quantum = 0;     // The map's values are so far apart.

  // These rectangles hold the opaque texels, the translucent ones, and both, with a texel to spare. They
  // count as `pixels` does. A pixel that writes its depth skips no shading, so each pass draws only what it
  // needs.
  std::array<std::vector<PixelRect>, 3> covers;

  friend bool operator==(const DepthTexels&, const DepthTexels&) = default;
};

}  // namespace relief::render
