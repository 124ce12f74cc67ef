// LDtk's tilesets and IntGrid values as the tilesets of a map.
#pragma once

#include "content/ldtk/ldtk_project.hpp"
#include "content/tiled/tiled_images.hpp"

namespace relief::game {

// The art of one level.
class LdtkArt {
 public:
  explicit LdtkArt(SharedImages& shared) : images_(&shared) {}

  // One whose image is missing or damaged has no pixels, and gives one warning.
  [[nodiscard]] const Tileset& tilesetOf(const LdtkProject& project, int uid);
  // This has a square of each value's colour, with that value for its id.
  [[nodiscard]] Tileset valuesOf(const LdtkProject& project, const LdtkLayer& layer);

 private:
  TiledImages images_;
  std::map<int, Tileset> tilesets_;
  std::map<std::pair<std::uint32_t, int>, std::shared_ptr<const Pixels>> squares_;  // by colour and side
  std::int64_t squarePixels_ = 0;
};

}  // namespace relief::game
