// Puts a map's layers into a world. Its tiles are in map_tiles.cpp, and its objects and images in
// map_sprites.cpp.
#pragma once

#include "content/tiled/map_world.hpp"
#include "content/tiled/tile_art.hpp"
#include "content/world_motion.hpp"

namespace relief::game {

class MapBuilder {
 public:
  MapBuilder(World& world, const TiledMap& map, const MapSettings& settings);
  void build();

 private:
  // One layer on its way into the world.
  struct Storey {
    const TiledLayer& layer;
    Placing placing;         // its elevation is already in `grid`
    render::TileGrid grid;   // moved by the layer's offset and elevation
    render::TileGrid drawn;  // and by what rounds its art as Tiled does
    Color color;
    std::int16_t sceneLayer;
    std::optional<Drift> drift;

    [[nodiscard]] bool visible() const { return placing.visible.value_or(layer.visible); }
  };

  // How one tile or object stands in one layer.
  struct Standing {
    render::Shape shape = render::Shape::Flat;
    float height = 1, elevation = 0;
    bool solid = false;
    Placing placing;  // all that it was made from

    [[nodiscard]] Extrusion on(const Storey& storey) const {
      return {storey.grid, elevation, height, placing.oneWay.value_or(false)};
    }
  };

  struct Known {
    Placing placing;
    float rise = 0;
    std::vector<Outline> shapes;
  };

  [[nodiscard]] bool isHexagonal() const { return map_.orientation == TiledMap::Orientation::Hexagonal; }
  [[nodiscard]] float pixelsPerHeight() const {
    return camera_.mode == render::ProjectionMode::Iso ? camera_.iso.z * camera_.pixelsPerUnit : 0;
  }
  [[nodiscard]] Storey storeyOf(std::size_t index, Placing placing) const;
  [[nodiscard]] Drift driftOf(const TiledLayer& layer) const;
  const Known& knownOf(const TileArt& art);
  Standing standingOf(const TileArt& art, const Placing& own, const Placing& layer, bool isGround);
  void describeMap();

  // `thing` is a sprite or a tile layer.
  template <class Thing>
  [[nodiscard]] Thing withLighting(Thing thing, const Placing& placing) const {
    thing.lighting = placing.lighting.value_or(settings_.lighting);
    thing.castsShadows = placing.castsShadows.value_or(settings_.castsShadows);
    thing.receivesShadows = placing.receivesShadows.value_or(settings_.receivesShadows);
    thing.cutsAway = placing.cutsAway.value_or(settings_.cutsAway);
    return thing;
  }

  template <class Visit>
  void forEachTile(const TiledLayer& layer, Visit visit);
  bool isThickGround(const Storey& storey);
  void addTiles(const Storey& storey);
  [[nodiscard]] glm::dvec2 sizeInCell(const TileArt& art) const;
  render::Tile tileOf(const TileArt& art, Gid gid, const Standing& standing, const Place& place);
  std::vector<sim::Collider> solidsOf(const TileArt& art, Gid gid, const Standing& standing,
                                      const Storey& storey);

  void addObject(const Storey& storey, const TiledObject& object);
  // Returns what it stands on.
  PlaneBox addTileObject(const Storey& storey, const TiledObject& object, const TileArt& art,
                         const Standing& standing);
  void addLargeTile(const Storey& storey, glm::ivec2 cell, const TileArt& art, Gid gid,
                    const Standing& standing);
  void addImage(const Storey& storey, const Pixels& pixels);
  [[nodiscard]] render::Sprite spriteOf(const Storey& storey, render::ImageId image, glm::dvec2 pixels,
                                        glm::dvec2 place, const Standing& standing) const;

  World& world_;
  const TiledMap& map_;
  const MapSettings& settings_;
  bool placed_;
  MapLayout layout_;
  render::TileGrid grid_;
  render::Camera camera_;
  render::ArtViewId artView_;
  TileArtLibrary art_;
  std::unordered_map<const TileArt*, Known> known_;
  std::size_t largeTiles_ = 0;
  bool hasGround_ = false;
};

}  // namespace relief::game
