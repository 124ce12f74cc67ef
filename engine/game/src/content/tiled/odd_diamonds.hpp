// Tiled steps across an isometric layer by half cells that it rounds to whole pixels. Where a cell has an odd
// width or height, the tiles therefore land up to a pixel off, in a way that depends on where its export
// starts to paint.
#pragma once

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

// How far to move the layer, in pixels, so that rounding each tile to the nearest pixel gives that export.
[[nodiscard]] glm::dvec2 oddDiamondShift(const TiledMap& map, const TiledLayer& layer);

}  // namespace relief::game
