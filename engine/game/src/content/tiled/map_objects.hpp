// A map's cells and objects as the simulation knows them. `grid` is their layer's.
#pragma once

#include <relief/sim/spawn.hpp>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

[[nodiscard]] glm::dvec2 turnedClockwise(glm::dvec2 point, double degrees);
// An isometric map measures objects along both of its axes in units of the tile's height.
[[nodiscard]] glm::dvec2 objectCells(const render::TileGrid& grid, glm::dvec2 pixels);

// A rectangle of cells. On the ground it rises from its elevation. In a side-on map it is one unit thick,
// about the plane.
struct CellBox {
  glm::dvec2 low, high;
  double elevation = 0, height = 1;
  double clockwiseDegrees = 0;  // about its middle, as the map shows it

  [[nodiscard]] sim::Obb inWorld(const render::TileGrid& grid) const;
};

// The box round an object's outline, whatever its form. That of a point has no size.
[[nodiscard]] CellBox outlineOf(const TiledObject& object, const render::TileGrid& grid);

// A tile object takes its tile's type and properties where it has none of its own.
[[nodiscard]] sim::Spawn spawnOf(const TiledObject& object, const TiledTile* tile, const CellBox& box,
                                 const render::TileGrid& grid);

}  // namespace relief::game
