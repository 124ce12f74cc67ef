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
    std::string name;
    std::uint32_t tileset = 0;  // This is its place in the map's list.
    TerrainSet::Kind kind = TerrainSet::Kind::Mixed;
    std::vector<TerrainSet::Terrain> terrains;
    std::vector<Pattern> patterns;  // They are sorted by the bits of their tiles.
  };

  // A tile is known by its tileset, and by its index there under its flips. The default is an empty cell.
  struct TileKey {
    std::uint32_t tileset = UINT32_MAX, bits = 0;
    friend auto operator<=>(const TileKey&, const TileKey&) = default;
  };
  struct LayerTile {
    render::Tile tile;
    std::vector<sim::Collider> solids;  // They are for a cell whose middle is at the world's origin.
  };
  struct Layer {
    render::TileGrid grid;
    std::map<TileKey, LayerTile> tiles;  // It has those of its cells, and all that can be painted.

    [[nodiscard]] render::Tile tileOf(TileKey key) const;
    [[nodiscard]] std::vector<sim::Collider> solidsOf(TileKey key, glm::ivec2 cell) const;
  };

  // A cell of a streamed map that no longer has the tile of its file.
  struct RepaintedCell {
    std::uint32_t map = 0, layer = 0;
    glm::ivec2 place{0};
    TileKey original, key;
  };

  std::vector<Set> sets;
  std::vector<Layer> layers;  // There is one for each of WorldMap::layers.
  bool isStreamed = false;
  std::vector<RepaintedCell> repainted;  // The scene shows these of a streamed map, the latest last.
};

}  // namespace relief::game
