// The quad that is rasterised for a set of texels. A diamond tile fills half of its rectangle, so a fitted
// quad halves its cost.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <relief/core/pixels.hpp>
#include <span>

namespace relief::render {

// Hull corners are in this fraction of a texel, and stand at least one such step clear of every texel.
inline constexpr int kHullStepsPerTexel = 8;

// The texels [begin, end) of one row. Empty if end <= begin.
struct RowSpan {
  int begin = 0, end = 0;
};

struct Hull {
  PixelRect bounds;                   // It has no size if there are no texels.
  std::array<glm::ivec2, 4> corners;  // They run in order round the quad.
};

[[nodiscard]] Hull fitHull(std::span<const RowSpan> rows);

}  // namespace relief::render
