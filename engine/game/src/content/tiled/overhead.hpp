// Finds the flat tiles of a layer that hang overhead, as a roof or the crown of a tree does. Only some of a
// roof's tiles are painted over its walls, but an actor must pass under all of them.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <relief/render/tiles.hpp>
#include <span>

namespace relief::game {

// Rows are those of PaintStack: the depth of a flat, or of a foot.
struct FlatCell {
  glm::ivec2 cell;
  double middleRow;
  std::optional<double> foot;  // of the tall thing that it is painted over
};

// A patch of touching cells is overhead if it ends higher in the picture than the foot of a thing that it
// covers. Each of its cells then gets the foot of the cell below it, or else that of the nearest which has
// one. The cells must be in the grid's order of painting.
void raiseOverheadPatches(std::span<FlatCell> cells, const render::TileGrid& grid);

}  // namespace relief::game
