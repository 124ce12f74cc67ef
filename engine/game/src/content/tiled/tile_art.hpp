// Finds the art of a map's tiles by id, and puts each into the scene the first time that it is used.
#pragma once

#include <relief/render/scene.hpp>
#include <unordered_map>

#include "content/tiled/tiled_map.hpp"

namespace relief::game {

struct TileArt {
  const Tileset* tileset = nullptr;
  const TiledTile* tile = nullptr;  // null if its tileset says nothing of it
  const Pixels* sheet = nullptr;    // null if its image is missing from a collection
  PixelRect rect;
  render::ImageId image{};
};

class TileArtLibrary {
 public:
  // `asPainted` rounds faint texels as Tiled does, which holds its images premultiplied in 8 bits.
  TileArtLibrary(const TiledMap& map, render::Scene& scene, bool asPainted)
      : map_(map), scene_(scene), asPainted_(asPainted) {}

  // The error says why there is no such tile. Throws if the tile's sheet cannot be read.
  [[nodiscard]] Result<const TileArt*> find(std::uint32_t id);

  // Call last: the images that cannot be read and did not stop the map from loading.
  void warnOfMissingImages() const;

 private:
  const TiledMap& map_;
  render::Scene& scene_;
  bool asPainted_;
  std::unordered_map<std::uint32_t, TileArt> known_;
};

}  // namespace relief::game
