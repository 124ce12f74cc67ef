// What a loaded map keeps of its terrain sets, so that a game can paint with them.
#pragma once

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

struct MapTerrains {
  // A tile of a set, flipped in one way.
  struct Pattern {
    Gid tile;  // Its id counts from the start of its tileset.
    WangId terrains{};
    float weight = 1;  // With none it is recognised, but never placed.
  };
  struct Set {
    std::string name, tileset;
    TerrainSet::Kind kind = TerrainSet::Kind::Mixed;
    std::vector<TerrainSet::Terrain> terrains;
    std::vector<Pattern> patterns;  // They are sorted by the bits of their tiles.
    std::uint32_t firstGid = 0;
  };

  // A tile is known by its tileset's name, and by its index there under its flips.
  using TileKey = std::pair<std::string, std::uint32_t>;
  struct LayerTile {
    render::Tile tile;
    std::vector<sim::Collider> solids;  // They are for a cell whose middle is at the world's origin.
  };
  struct Layer {
    render::TileGrid grid;
    std::map<TileKey, LayerTile> tiles;  // It has those of its cells, and all that can be painted.
  };

  std::vector<Set> sets;
  std::vector<Layer> layers;  // There is one for each of WorldMap::layers.
};

}  // namespace relief::game
