// The tiles of an LDtk layer can lie anywhere and on top of each other, and a map's tile layer has one to a
// cell. A stamp is one such tile where LDtk draws it. A layer's stamps are dealt out to as few tile layers as
// keep their order, each to the cell that it is nearest.
#pragma once

#include <array>

#include "content/ldtk/ldtk_project.hpp"

namespace relief::game {

// Places are in pixels of its layer.
struct LdtkStamp {
  std::uint32_t tile = 0;  // its global id
  PixelRect source;        // the part of the tile's image that shows inside the level
  glm::ivec2 corner{0};    // where that is drawn
  PixelRect ground;        // its cell of the layer's own grid, moved with it
  render::Flips flips;
  float alpha = 1;
  bool isWhole = true;  // `source` is exactly the tile
};

// Both take a tileset that is in the map already, and so has its first id.
[[nodiscard]] std::vector<LdtkStamp> stampsOfTiles(const LdtkLevel& level, const LdtkLayer& layer,
                                                   const LdtkLayerDefinition& definition,
                                                   const Tileset& tileset);
[[nodiscard]] std::vector<LdtkStamp> stampsOfValues(const LdtkLevel& level, const LdtkLayer& layer,
                                                    const Tileset& tileset);

class StampDealer {
 public:
  explicit StampDealer(TiledMap& map) : map_(map) {}
  // Adds one copy of `blank` to the map, and more if the stamps need them.
  void deal(std::span<const LdtkStamp> stamps, const TiledLayer& blank);

 private:
  [[nodiscard]] Gid gidOf(const LdtkStamp& stamp, glm::ivec2 cell, const Place& place);

  TiledMap& map_;
  std::map<std::array<int, 11>, std::uint32_t> variants_;
};

}  // namespace relief::game
