// Draws art scaled or turned, smoothing it as Tiled's export does.
#pragma once

#include "content/tiled/map_layout.hpp"

namespace relief::game {

// The whole pixels that art of this size can touch.
[[nodiscard]] PictureRect coveredBy(glm::dvec2 size, const Affine2& pixelFromTexel);
// Whether each texel lands on one pixel, so that there is nothing to smooth.
[[nodiscard]] bool keepsTexels(const Affine2& pixelFromTexel);
// A picture of the pixels that the art covers.
[[nodiscard]] Pixels resampled(const Pixels& sheet, PixelRect part, const Affine2& pixelFromTexel);

}  // namespace relief::game
