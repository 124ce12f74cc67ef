// Finds the art of a map's tiles by id, and puts each into the scene the first time that it is used.
#pragma once

#include <relief/render/scene.hpp>
#include <set>
#include <unordered_map>

#include "content/pbr_maps.hpp"
#include "content/tiled/map_shapes.hpp"

namespace relief::game {

struct TileArt {
  const Tileset* tileset = nullptr;
  const TiledTile* tile = nullptr;     // null if its tileset says nothing of it
  const TiledImage* source = nullptr;  // null if its image is missing
  PixelRect rect;
  std::uint32_t index = 0;  // in its tileset
  const TileVariant* variant = nullptr;

  [[nodiscard]] glm::vec2 offset() const {
    return variant != nullptr ? glm::vec2(variant->offset) : tileset->offset;
  }
  [[nodiscard]] const Pixels& sheet() const { return *source->pixels; }
  // Returns null if it has none.
  [[nodiscard]] const Pixels* depthMap() const {
    if (tile != nullptr && tile->depthMap) return tile->depthMap.get();
    return source != nullptr ? source->depthMap.get() : nullptr;
  }
  // Returns whether it has a depth map or other yaws, which resampling would lose.
  [[nodiscard]] bool hasRelief() const { return depthMap() != nullptr || property("yaws") != nullptr; }
  // Returns its own property of that name, or else its tileset's, or else null.
  [[nodiscard]] const TiledProperty* property(std::string_view name) const;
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
  TileArtLibrary(const TiledMap& map, render::Scene& scene) : map_(map), scene_(scene) {}

  // The art of a global id, which `place()` names for a message. As in Tiled, a tile that its tileset no
  // longer has is drawn as nothing, with one warning for the tileset.
  template <class PlaceOf>
  [[nodiscard]] const TileArt& find(std::uint32_t id, PlaceOf place) {
    const auto known = byId_.find(id);
    return known != byId_.end() ? *known->second : findNew(id, place());
  }
  [[nodiscard]] const TileArt& find(const Tileset& tileset, std::uint32_t index, const Place& place);
  // Does the same for an id of any map, and returns null if that has no tileset for it.
  [[nodiscard]] const TileArt* findIn(const TiledMap& map, std::uint32_t id, const Place& place);
  // Those of its animation that have an image, or else just itself if it has one.
  [[nodiscard]] std::vector<TileFrame> framesOf(const TileArt& art, const Place& place);

  [[nodiscard]] render::ImageId imageOf(const TileArt& art, bool isTinted);
  // Nothing once a map has had its share of such pixels.
  [[nodiscard]] std::optional<BakedArt> baked(const TileArt& art, bool isTinted, Affine2 pixelFromTexel);
  // Returns the image as it is if nothing is given.
  [[nodiscard]] render::ImageId imageWith(render::ImageId image, const GivenPbr& given) const;
  // Returns None for 0.
  [[nodiscard]] render::EffectId swayOf(float amount) const;

 private:
  // Returns the tile, and those after it that have its art for the other yaws.
  [[nodiscard]] std::vector<const TileArt*> yawsOf(const TileArt& art);
  [[nodiscard]] const TileArt& findNew(std::uint32_t id, const Place& place);

  const TiledMap& map_;
  render::Scene& scene_;
  std::map<std::pair<const Tileset*, std::uint32_t>, TileArt> known_;
  std::unordered_map<std::uint32_t, const TileArt*> byId_;
  std::map<const TileVariant*, TileArt> variants_;
  std::set<const Tileset*> warnedOf_;
  std::map<std::pair<const TileArt*, bool>, render::ImageId> images_;
  std::map<std::tuple<const TileArt*, bool, std::array<double, 6>>, render::ImageId> baked_;
  double bakedPixels_ = 0;
  std::set<render::ImageId> withMetalnessMaps_;
  mutable std::map<float, render::EffectId> sways_;
};

// How many columns and rows of tiles a tileset's sheet holds.
[[nodiscard]] glm::ivec2 gridOf(const Tileset& tileset);

// A part of an image as Tiled holds it. That is premultiplied in 8 bits, which rounds faint texels. A tint is
// mixed into such texels as if they lay on white.
[[nodiscard]] Pixels asTiledHoldsIt(const Pixels& sheet, PixelRect rect, bool isTinted);

// From a tile's texels to pixels from the corner that it is aligned by, when it is drawn in a rectangle of
// `size` with that for its bottom left corner.
[[nodiscard]] Affine2 placeArt(const TileArt& art, Gid gid, glm::dvec2 size, bool isHexagonal);

}  // namespace relief::game
