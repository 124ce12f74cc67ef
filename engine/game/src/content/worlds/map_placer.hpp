// Puts any map of a set into a world, at its place among the others. A map comes out the same whichever
// others are there, so a world that is streamed looks as it does whole.
#pragma once

#include <set>

#include "content/tiled/map_world.hpp"
#include "content/worlds/map_cache.hpp"
#include "content/worlds/rect_index.hpp"

namespace relief::game {

// The picture that a set's maps share, on its plane in the world.
struct SetPicture {
  render::TileGrid grid;   // This is the first map's, if its picture started at the set's origin.
  glm::dvec2 origin{0.0};  // The grid's corner is at this pixel.

  [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 pixel) const;
  // Returns the pixel of the plane that is under the point, or behind it.
  [[nodiscard]] glm::dvec2 pixelOf(glm::dvec3 point) const;
  // Returns how far one unit along the plane can lead on each axis.
  [[nodiscard]] glm::dvec2 pixelsPerUnit() const;
};

// What has become of one map.
struct PlacedMap {
  std::optional<PictureRect> rect;  // This is round its cells, in the set's picture. A hole has none.
  std::vector<MapSprite> sprites;
  std::shared_ptr<const ReadMap> read;
};

class MapPlacer {
 public:
  // It reads the first map that can be read, and any whose size is not given.
  MapPlacer(MapSet set, MapSettings settings);

  // These may be called while another thread places a map.
  [[nodiscard]] const MapSet& set() const { return set_; }
  [[nodiscard]] const SetPicture& picture() const { return picture_; }
  [[nodiscard]] const RectIndex& rects() const { return rects_; }
  // Returns what stands for a map that is not there: its name and its bounds, with no layers.
  [[nodiscard]] WorldMap outlineOf(std::size_t entry) const;

  // Adds the map to the world, and one WorldMap. A map that is missing or broken gets a warning and its
  // outline. Painted maps must come in their order.
  PlacedMap place(World& world, std::size_t entry);
  // Returns whether a map that was placed has had a layer of that name.
  [[nodiscard]] bool hasSeenLayer(const std::string& name) const { return !unseenLayers_.contains(name); }

 private:
  // Refuses a map whose cells do not fit those of the set.
  [[nodiscard]] MapSettings settingsFor(std::size_t entry, const TiledMap& map);
  [[nodiscard]] glm::dvec3 pointOf(std::size_t entry, glm::dvec2 pixel) const;
  [[nodiscard]] bool fits(const TiledMap& map) const;
  [[nodiscard]] int firstPaintedLayerOf(std::size_t entry, const TiledMap& map);

  MapSet set_;
  MapSettings settings_;
  MapCache cache_;
  SetPicture picture_;
  RectIndex rects_;
  PlacingByLayer unseenLayers_;
  std::set<std::size_t>
      warnings_;  // These are hashes. A fault of a tileset that many maps have is told once.
  // Painted maps take scene layers from the floor up. None so far has reached the top.
  int paintedFloor_ = INT16_MIN, paintedTop_ = INT16_MIN;
};

}  // namespace relief::game
