// Puts a map's layers into a world. Its tile layers are in map_tiles.cpp, their types in map_tile_types.cpp,
// its objects and images in map_sprites.cpp, what it takes from its neighbours in map_margin.cpp, and what
// autotiling needs in map_terrains.cpp.
#pragma once

#include "content/tiled/map_world.hpp"
#include "content/tiled/paint_stack.hpp"
#include "content/tiled/tile_art.hpp"
#include "content/world_motion.hpp"

namespace relief::game {

class MapBuilder {
 public:
  MapBuilder(World& world, const TiledMap& map, const MapSettings& settings);
  std::vector<MapSprite> build();

 private:
  // One layer on its way into the world.
  struct Storey {
    const TiledLayer& layer;
    Placing placing;        // its elevation is already in `grid`
    render::TileGrid grid;  // moved by the layer's offset and elevation
    glm::dvec2 offset;      // in pixels, along the ground
    glm::dvec2 tileNudge;
    float elevation = 0;
    bool isUpperFloor = false;  // the elevation is read from its offset, and no property gives it
    Color color;
    std::int16_t sceneLayer = 0;
    std::optional<Drift> drift;

    [[nodiscard]] bool visible() const {
      return layer.role != TiledLayer::Role::Solids && placing.visible.value_or(layer.visible);
    }
  };

  // How one tile or object stands in one layer.
  struct Standing {
    render::Shape shape = render::Shape::Flat;
    float height = 1, elevation = 0;
    bool solid = false;
    Placing placing;  // all that it was made from

    // With no property for its shape, it takes the foot that the order of painting asks for.
    [[nodiscard]] bool isDerived() const { return !placing.shape && !placing.height; }
    [[nodiscard]] Extrusion on(const Storey& storey) const {
      return {storey.grid, elevation, height, placing.oneWay.value_or(false),
              placing.collisionLayers.value_or(sim::kLevelLayer)};
    }
  };

  struct Known {
    Placing placing;
    float rise = 0;
    std::vector<Outline> shapes;
  };

  // What all the cells of a layer share that have one id with the same flips.
  struct CellKind {
    const TileArt* art = nullptr;
    Gid gid;
    Standing standing;
    render::Tile tile;
    std::vector<sim::Collider> solids;
    std::optional<Silhouettes::Id> silhouette;  // once it is needed
  };
  using CellKinds = std::unordered_map<std::uint32_t, CellKind>;  // by Gid::bits

  // A tile layer of a map that has terrain sets.
  struct PaintableLayer {
    Storey storey;
    CellKinds kinds;
    bool isGround, mixesTint;
  };
  void describeTerrains();
  void addTerrainTiles();
  [[nodiscard]] CellKind terrainKindOf(const PaintableLayer& layer, const TileArt& art, Gid gid);

  // The cells of the neighbours that lie near the map, on its own grid.
  struct Margin {
    std::vector<CellKinds> kinds;  // Each neighbour has its own.
    std::vector<std::pair<glm::ivec2, CellKind*>> cells;
  };
  struct MarginObject {
    TiledObject object;  // It is moved to where this map would have it.
    const TileArt* art;
    Standing standing;
    bool isEarlier;
  };
  [[nodiscard]] const TiledLayer* counterpartIn(const TiledMap& other, const TiledLayer& layer) const;
  // Returns null for a tile that draws nothing.
  [[nodiscard]] const TileArt* findArtIn(const TiledMap& other, Gid gid);
  [[nodiscard]] Margin marginCellsOf(const Storey& storey, bool isGround);
  [[nodiscard]] std::vector<MarginObject> marginObjectsOf(const Storey& storey);

  [[nodiscard]] bool isHexagonal() const { return map_.orientation == TiledMap::Orientation::Hexagonal; }
  [[nodiscard]] float pixelsPerHeight() const {
    return camera_.mode == render::ProjectionMode::Iso ? camera_.iso.z * camera_.pixelsPerUnit : 0;
  }
  [[nodiscard]] std::uint32_t tilesetIndexOf(const TileArt& art) const {
    return static_cast<std::uint32_t>(art.tileset - map_.tilesets.data());
  }
  [[nodiscard]] WorldMap& made() { return world_.maps.back(); }
  [[nodiscard]] Storey storeyOf(std::size_t index, Placing placing);
  [[nodiscard]] Drift driftOf(const TiledLayer& layer) const;
  const Known& knownOf(const TileArt& art);
  Standing standingOf(const TileArt& art, const Placing& own, const Storey& storey, bool isGround = false);
  Standing standingOf(const TileArt& art, Placing placing, float groundRise);
  void describeMap();
  // Takes the points among LDtk's fields from pixels to the world.
  void placePoints(sim::Properties& properties, const render::TileGrid& grid) const;
  // Null for art that takes no part in the order of painting.
  [[nodiscard]] PaintStack* stackFor(const Storey& storey, const Standing& standing);
  void finishStacks();
  // How many pixels its elevation moves it up the picture.
  [[nodiscard]] double liftOf(const Storey& storey, const Standing& standing) const {
    return double{storey.elevation + standing.elevation} * pixelsPerHeight();
  }

  // `thing` is a sprite or a tile layer.
  template <class Thing>
  [[nodiscard]] Thing withLighting(Thing thing, const Placing& placing) const {
    thing.lighting = placing.lighting.value_or(settings_.lighting);
    thing.castsShadows = placing.castsShadows.value_or(settings_.castsShadows);
    thing.receivesShadows = placing.receivesShadows.value_or(settings_.receivesShadows);
    thing.cutsAway = placing.cutsAway.value_or(settings_.cutsAway);
    thing.effect = placing.effect ? *placing.effect : art_.swayOf(placing.sway.value_or(0));
    setPbr(thing, placing.pbr.over(settings_.pbr));
    return thing;
  }
  static void setPbr(render::TileLayer& layer, const GivenPbr& given) { layer.pbr = given.pbr(); }
  void setPbr(render::Sprite& sprite, const GivenPbr& given) const {
    sprite.image = art_.imageWith(sprite.image, given);
  }

  template <class Visit>
  void forEachTile(const TiledLayer& layer, Visit visit);
  [[nodiscard]] Placing givenForValue(const TiledLayer& layer, const TileArt& art) const;
  bool isThickGround(const Storey& storey);
  void addTiles(const Storey& storey);
  [[nodiscard]] glm::dvec2 tileNudgeOf(const TiledLayer& layer) const;
  [[nodiscard]] glm::dvec2 middleOf(const Storey& storey, glm::ivec2 cell) const;
  void addTileSolids(const Storey& storey, const CellKinds& kinds, std::size_t count);
  std::vector<sim::Collider> solidsOf(const TileArt& art, Gid gid, const Standing& standing,
                                      const Storey& storey);
  void giveFeet(const Storey& storey, CellKinds& kinds, const Margin& margin);
  PaintedArt paintedCell(const Storey& storey, glm::ivec2 cell, CellKind& kind);

  [[nodiscard]] static bool isLarge(const TileArt& art);
  [[nodiscard]] glm::dvec2 sizeInCell(const TileArt& art) const;
  render::Tile tileOf(const TileArt& art, Gid gid, const Standing& standing, const Place& place,
                      bool isTinted);
  // The type that a tile has by its own art and properties, in no layer.
  render::TileTypeId plainTypeOf(const TileArt& art);
  void addUnusedTiles();

  // A sprite's art, and the point of it that stands on the ground. Pixels are of the map's picture, before
  // the layer's offset.
  struct SpriteArt {
    std::vector<DrawnArt> frames;
    glm::dvec2 anchor;
    bool isRounded = true;  // Tiled puts it on whole pixels, and does not smooth it
  };
  // Where such art stands once the order of painting has had its say.
  struct Stand {
    render::Shape shape;
    glm::dvec2 anchor;
    glm::dvec2 nudge;  // it moves art off the middle between two pixels, to the side that Tiled rounds to
  };

  // A tile object's art. Pixels count from the object's position, before it is turned.
  struct ObjectArt {
    const TileArt* tile;
    Gid gid;
    glm::dvec2 size, corner;  // the corner is its bottom left one
    bool isHexagonal;
    glm::dvec2 anchor{0.0}, base{0.0};  // The second is the middle of the square that it stands on.
    double footprint = 0;               // in units

    // From the texels of one of its frames.
    [[nodiscard]] Affine2 placing(const TileArt& shown) const {
      return composed(affineOf(glm::dmat2(1), corner), placeArt(shown, gid, size, isHexagonal));
    }
    [[nodiscard]] glm::dvec2 middleOf(const TileArt& shown) const {
      return placing(shown) * glm::dvec3(glm::dvec2(glm::max(shown.rect.size, 1)) / 2.0, 1);
    }
  };

  void addObjects(const Storey& storey);
  void addObject(const Storey& storey, const TiledObject& object);
  [[nodiscard]] ObjectArt objectArtOf(const TiledObject& object, const TileArt& art,
                                      const Standing& standing) const;
  // This leads from the pixels of an ObjectArt to those of the picture.
  [[nodiscard]] Affine2 pictureFromArt(const TiledObject& object) const;
  [[nodiscard]] bool isSmoothed(const Storey& storey, const TiledObject& object,
                                const Affine2& placing) const;
  Stand standOfObject(const Storey& storey, const TiledObject& object, const Standing& standing,
                      const ObjectArt& art, const std::vector<TileFrame>& frames);
  [[nodiscard]] std::int64_t tieOrderIn(const Storey& storey) const;
  // Returns what it stands on.
  PlaneBox addTileObject(const Storey& storey, const TiledObject& object, const TileArt& art,
                         const Standing& standing);
  void addObjectSprite(const Storey& storey, const TiledObject& object, const Standing& standing,
                       const ObjectArt& art);
  void addLargeTile(const Storey& storey, glm::ivec2 cell, const CellKind& kind);
  // A small image is repeated into a larger one first, so that few sprites cover the view.
  [[nodiscard]] static glm::ivec2 repeatedSize(const TiledLayer& layer);
  void addImage(const Storey& storey, const Pixels& pixels);
  void addPatch(const Storey& storey, const ImagePatch& patch);
  // Adds a picture that lies over `rect`, and stands as the order of painting has decided.
  void addPicture(const Storey& storey, const Stand& stand, render::ImageId image, PictureRect rect);
  Stand standOf(const Storey& storey, const Standing& standing, SpriteArt art, bool isTranslucent);
  // The sprite covers `rect` of the picture, until it is turned.
  [[nodiscard]] render::Sprite spriteOf(const Storey& storey, const Standing& standing, const Stand& stand,
                                        render::ImageId image, PictureRect rect) const;
  void addSprite(const Storey& storey, FlipBook<render::Sprite> frames, const std::string& name,
                 const std::optional<Drift>& drift);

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
  bool lacksTypes_ = false;

  bool hasGround_ = false;
  float groundRise_ = 0;  // how many pixels above their cells the tops of thick ground's tiles are drawn
  std::int16_t sceneLayer_;
  Silhouettes silhouettes_;
  std::map<float, PaintStack> stacks_;  // by the elevation that properties give
  std::vector<MapSprite> sprites_;
  std::size_t firstTopSprite_ = 0;  // It and the later ones were added since the last tile layer.
  std::optional<double> tieRow_;    // The object in hand ties by this row of the plane.
  bool hasArt_ = false;
  std::vector<PaintableLayer> paintable_;
};

// Tiled puts art that starts between two pixels on the nearer, and from the very middle goes right and down.
// This is the small move that makes the renderer agree.
[[nodiscard]] glm::dvec2 nudgeFor(glm::dvec2 corner);

}  // namespace relief::game
