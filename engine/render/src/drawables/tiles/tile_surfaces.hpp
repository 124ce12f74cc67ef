// The surfaces that a tile grid's art lies on, as one view sees them.
#pragma once

#include <relief/render/tiles.hpp>

#include "drawables/quads/surface.hpp"
#include "drawables/tiles/tile_store.hpp"

namespace relief::render {

struct TileSurfaces {
  TileSurfaces(const TileGrid& grid, const ViewConstants& view);

  Surface fixed;      // Flats and boxes lie on this.
  bool isSteep;       // The view looks down so steeply that it would lose what stands upright.
  bool isTurnedAway;  // The view looks from another side than the art does, or from above while the art does
                      // not.
  bool turned;        // Its cards face the viewer.
  Surface cards;

  [[nodiscard]] const Surface& of(Shape shape) const { return shape == Shape::Card ? cards : fixed; }
};

[[nodiscard]] inline Shape shapeOf(const TileTypeRecord& type, const TileGrid& grid) {
  const auto shape = static_cast<Shape>(type.shape);
  return grid.plane == GridPlane::XY || shape == Shape::Depth ? shape : Shape::Flat;
}

}  // namespace relief::render
