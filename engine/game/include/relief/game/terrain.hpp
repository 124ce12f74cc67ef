// Autotiling: paints a cell with a terrain of a Tiled terrain set, and makes the tiles round it fit.
#pragma once

#include <relief/game/world.hpp>

namespace relief::game {

struct TerrainStroke {
  std::size_t map = 0, layer = 0;  // These count in World::maps, and in that map's `layers`.
  glm::ivec2 cell{0};              // This is a column and a row of the map.
  std::string_view set;
  std::string_view terrain;  // With none, the cell is dug out.
};

struct TileEdit {
  std::size_t map = 0, layer = 0;
  glm::ivec2 cell{0};
  render::Tile before, after;
};

// Returns the cells that it changed, which may be of neighbouring maps too. Given a simulation that has the
// world's solids, it changes those with their tiles. A streamed map must be in that simulation, which then
// keeps the change. The same strokes always give the same tiles. It fails, and changes nothing, if the map
// has no such layer, cell, set or terrain.
Result<std::vector<TileEdit>> paintTerrain(World& world, const TerrainStroke& stroke,
                                           sim::Simulation* simulation = nullptr);

}  // namespace relief::game
