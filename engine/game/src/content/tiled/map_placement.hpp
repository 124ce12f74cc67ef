// Where a map's art stands in 3D: what its properties say, and a guess where they say nothing.
#pragma once

#include <vector>

#include "content/tiled/tile_art.hpp"

namespace relief::game {

// A value that makes no sense, which may be another engine's use of the name, is passed over with a warning.
[[nodiscard]] Placing placingOf(const TiledProperties& properties);

// One for each layer: its own properties under the level's for its name, inside those of its groups.
[[nodiscard]] std::vector<Placing> placingOfLayers(const TiledMap& map, const PlacingByLayer& fromLevel);

// How many pixels the tile's art rises above the ground that it covers.
[[nodiscard]] float riseOf(const TileArt& art, const MapLayout& layout);

// A ramp that is flipped rises another way.
[[nodiscard]] render::Shape flippedShape(render::Shape shape, render::Flips flips,
                                         render::GridOrientation orientation);

// Whether art that rises so far stands up, or is ground with a rough edge.
[[nodiscard]] bool isTall(float rise, const MapLayout& layout);

}  // namespace relief::game
