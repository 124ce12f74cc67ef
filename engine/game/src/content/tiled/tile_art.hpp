// Finds the art of a map's tiles by id, and puts each into the scene the first time that it is used.
#pragma once

#include <relief/render/scene.hpp>
#include <unordered_map>

#include "content/tiled/map_shapes.hpp"

namespace relief::game {

struct TileArt {
  const Tileset* tileset = nullptr;
  const TiledTile* tile = nullptr;     // null if its tileset says nothing of it
  const TiledImage* source = nullptr;  // null if its image is missing
  PixelRect rect;

  [[nodiscard]] const Pixels& sheet() const { return *source->pixels; }
  // Its collision shapes, in pixels from the top left of its image.
  [[nodiscard]] std::vector<Outline> shapes() const;
};

struct TileFrame {
  const TileArt* art;
  double seconds;
};

// Art that has been drawn through a matrix, and where its top left corner has come to.
struct BakedArt {
  render::ImageId image;
  PixelRect rect;
};

class TileArtLibrary {
 public:
  // `asPainted` rounds faint texels as Tiled does, which holds its images premultiplied in 8 bits.
  TileArtLibrary(const TiledMap& map, render::Scene& scene, bool asPainted)
      : map_(map), scene_(scene), asPainted_(asPainted) {}

  // The error says why there is no such tile.
  [[nodiscard]] Result<const TileArt*> find(std::uint32_t id);
  // Those of its animation that have an image, or else just itself if it has one.
  [[nodiscard]] std::vector<TileFrame> framesOf(const TileArt& art, const Place& place);

  [[nodiscard]] render::ImageId imageOf(const TileArt& art);
  // Nothing once a map has had its share of such pixels.
  [[nodiscard]] std::optional<BakedArt> baked(const TileArt& art, const Affine2& pixelFromTexel);

 private:
  [[nodiscard]] Result<const TileArt*> find(const Tileset& tileset, std::uint32_t index);

  const TiledMap& map_;
  render::Scene& scene_;
  bool asPainted_;
  std::map<std::pair<const Tileset*, std::uint32_t>, TileArt> known_;
  std::unordered_map<std::uint32_t, const TileArt*> byId_;
  std::unordered_map<const TileArt*, render::ImageId> images_;
  double bakedPixels_ = 0;
};

// From a tile's texels to pixels from the corner that it is aligned by, when it is drawn in a rectangle of
// `size` with that for its bottom left corner.
[[nodiscard]] Affine2 placeArt(const TileArt& art, Gid gid, glm::dvec2 size, bool isHexagonal);

}  // namespace relief::game
