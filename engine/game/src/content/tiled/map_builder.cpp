#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "content/tiled/map_objects.hpp"
#include "content/tiled/map_placement.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {
namespace {

using render::Shape;

// One layer on its way into the world.
struct Storey {
  const TiledLayer& layer;
  Placing placing;        // its elevation is already in `grid`
  render::TileGrid grid;  // moved by the layer's offset and elevation
  Color color;
  std::int16_t sceneLayer;

  [[nodiscard]] bool visible() const { return placing.visible.value_or(layer.visible); }
};

// How one tile stands in one layer.
struct Standing {
  Shape shape = Shape::Flat;
  float height = 1, elevation = 0;
  bool solid = false;
  Placing placing;  // all that it was made from
};

class MapBuilder {
 public:
  MapBuilder(World& world, const TiledMap& map, const MapSettings& settings)
      : world_(world),
        map_(map),
        settings_(settings),
        placed_(settings.order == MapOrder::Placed),
        grid_{map.orientation, map.cellPixels, settings.position,
              settings.plane,  map.paintOrder, settings.artPitchDegrees},
        camera_(grid_.artCamera()),
        artView_(map.place.take(world.scene.addArtView(camera_))),
        art_(map, world.scene, !placed_) {}

  void build() {
    world_.maps.push_back({.grid = grid_});
    const std::vector<Placing> placings =
        placed_ ? placingOfLayers(map_, settings_.layers) : std::vector<Placing>(map_.layers.size());
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
      const Storey storey = storeyOf(i, placings[i]);
      if (storey.layer.kind == TiledLayer::Kind::Tiles) addTiles(storey);
      for (const TiledObject& object : storey.layer.objects) addObject(storey, object);
      if (storey.layer.image && storey.layer.image->pixels && storey.visible())
        addImage(storey, *storey.layer.image->pixels);
    }
    art_.warnOfMissingImages();
  }

 private:
  [[nodiscard]] bool isIso() const { return map_.orientation == render::GridOrientation::Isometric; }
  [[nodiscard]] float pixelsPerHeight() const {
    return camera_.mode == render::ProjectionMode::Iso ? camera_.iso.z * camera_.pixelsPerUnit : 0;
  }

  [[nodiscard]] Storey storeyOf(std::size_t index, Placing placing) const {
    const TiledLayer& layer = map_.layers[index];
    glm::dvec2 offset = layer.offset;
    // Tiled has no height, so people draw an upper floor by moving its layer up the screen. Given an
    // elevation, that move was only its preview. Without one, a move of a cell or more is taken for one.
    if (placed_ && pixelsPerHeight() > 0 && offset.y < 0) {
      if (!placing.elevation && -offset.y >= map_.cellPixels.y)
        placing.elevation = static_cast<float>(-offset.y / pixelsPerHeight());
      if (placing.elevation.value_or(0) > 0) offset.y = 0;
    }
    if (!placed_ && layer.kind == TiledLayer::Kind::Tiles) {
      // A tile that starts in mid-pixel goes right and down in Tiled, and the other way in the renderer.
      offset += 1.0 / 128;
      // Tiled rounds half of an odd height down on its way to the first row.
      if (isIso() && map_.cellPixels.y % 2 == 1) offset.y += 0.5;
    }
    render::TileGrid grid = grid_;
    grid.position = grid_.cellToWorld(grid_.pixelsToCells(offset)) +
                    grid_.lift() * static_cast<double>(placing.elevation.value_or(0));
    placing.elevation.reset();
    const glm::ivec4 color = glm::round(layer.tint * 255.0);
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    // Painted, each layer covers those before it, and all lie under a game's own sprites.
    const auto sceneLayer = placed_ ? settings_.layer : static_cast<std::int16_t>(index - map_.layers.size());
    return {layer, placing, grid, {byte(color.r), byte(color.g), byte(color.b), byte(color.a)}, sceneLayer};
  }

  struct Known {
    Placing placing;
    float rise = 0;
  };

  // Read once for each tile, so that a bad property is one warning.
  const Known& knownOf(const TileArt& art) {
    const auto [entry, isNew] = known_.try_emplace(&art);
    if (isNew) {
      entry->second = {art.tile != nullptr ? placingOf(art.tile->properties) : Placing{},
                       art.sheet != nullptr ? riseOf(art, grid_) : 0};
    }
    return entry->second;
  }

  Standing standingOf(const TileArt& art, const Placing& own, const Placing& layer, bool isGround) {
    if (!placed_) return {};
    const Known& known = knownOf(art);
    const Placing placing = own.over(known.placing).over(layer);
    const Shape guess = !isGround && isTall(known.rise, grid_) ? Shape::Card : Shape::Flat;
    const Shape shape = placing.shape.value_or(placing.height ? Shape::Box : guess);
    const bool artShowsHeight = shape == Shape::Box && pixelsPerHeight() > 0 && isTall(known.rise, grid_);
    return {shape, placing.height.value_or(artShowsHeight ? known.rise / pixelsPerHeight() : 1),
            placing.elevation.value_or(0), placing.solid.value_or(false), placing};
  }

  // `thing` is a sprite or a tile layer.
  template <class Thing>
  [[nodiscard]] Thing withLighting(Thing thing, const Placing& placing) const {
    thing.lighting = placing.lighting.value_or(settings_.lighting);
    thing.castsShadows = placing.castsShadows.value_or(settings_.castsShadows);
    thing.receivesShadows = placing.receivesShadows.value_or(settings_.receivesShadows);
    return thing;
  }

  template <class Visit>
  void forEachTile(const TiledLayer& layer, Visit visit) {
    for (const CellBlock& block : layer.blocks) {
      for (int i = 0; i < std::ssize(block.cells); ++i) {
        const Gid gid = block.cells[i];
        if (gid.id() == 0) continue;
        const glm::ivec2 cell = block.origin + glm::ivec2(i % block.size.x, i / block.size.x);
        const Result<const TileArt*> art = art_.find(gid.id());
        if (!art)
          layer.place.refuse(fmt::format("column {}, row {}: {}", cell.x, cell.y, art.error().cause()));
        visit(cell, gid, **art);
      }
    }
  }

  // The bottom layer is the ground. If tall tiles fill it, as where the ground is drawn as thick blocks, they
  // are to be walked on and not behind.
  bool isThickGround(const Storey& storey) {
    const TiledLayer& layer = storey.layer;
    if (!placed_ || !storey.visible() || std::exchange(hasGround_, true)) return false;
    std::int64_t tall = 0;
    forEachTile(layer, [&](glm::ivec2, Gid, const TileArt& art) {
      tall += isTall(knownOf(art).rise, grid_) ? 1 : 0;
    });
    std::int64_t cells = 0;
    for (const CellBlock& block : layer.blocks) cells += std::ssize(block.cells);
    constexpr std::int64_t kFewestOfGround = 16;
    return tall >= kFewestOfGround && 2 * tall > cells;
  }

  void addTiles(const Storey& storey) {
    render::Scene& scene = world_.scene;
    const render::TileLayerId id = scene.addTileLayer(withLighting<render::TileLayer>(
        {storey.grid, storey.color, settings_.sampling, storey.sceneLayer, storey.visible()},
        storey.placing));
    world_.maps.back().layers.push_back({storey.layer.name, id});
    const bool isGround = isThickGround(storey);
    std::unordered_map<const TileArt*, std::pair<Standing, render::TileTypeId>> types;
    forEachTile(storey.layer, [&](glm::ivec2 cell, Gid gid, const TileArt& art) {
      const auto [entry, isNew] = types.try_emplace(&art);
      auto& [standing, type] = entry->second;
      if (isNew) {
        standing = standingOf(art, {}, storey.placing, isGround);
        type = typeOf(art, standing, storey.layer.place);
      }
      scene.setTile(id, cell, {type, gid.flips()});
      if (standing.solid)
        addSolid(storey, {cell, cell + 1, standing.elevation, standing.height}, standing.placing);
    });
  }

  render::TileTypeId typeOf(const TileArt& art, const Standing& standing, const Place& place) {
    if (art.sheet == nullptr) return render::TileTypeId::None;
    if (std::max(art.rect.size.x, art.rect.size.y) > render::kMaxTileImageSide) {
      place.refuse(fmt::format("a tile of {} is {}x{}; the limit in a tile layer is {} a side",
                               inQuotes(art.tileset->name), art.rect.size.x, art.rect.size.y,
                               render::kMaxTileImageSide),
                   ErrorCode::Unsupported);
    }
    return world_.scene.addTileType(
        {art.image, art.tileset->offset, standing.shape, standing.height, standing.elevation});
  }

  void addSolid(const Storey& storey, const CellBox& box, const Placing& placing) {
    world_.solids.push_back(levelSolid(box.inWorld(storey.grid), placing.oneWay.value_or(false)));
  }

  void addObject(const Storey& storey, const TiledObject& object) {
    const Placing own = placed_ ? placingOf(object.properties) : Placing{};
    const TileArt* art = object.gid.id() != 0 ? object.place.take(art_.find(object.gid.id())) : nullptr;
    const Placing placing = own.over(storey.placing);
    const Standing standing =
        art != nullptr ? standingOf(*art, own, storey.placing, false)
                       : Standing{Shape::Box, placing.height.value_or(1), placing.elevation.value_or(0),
                                  placing.solid.value_or(false), placing};
    const bool hasArt = art != nullptr && art->sheet != nullptr;
    CellBox box = hasArt ? addTileObject(storey, object, *art, standing) : outlineOf(object, grid_);
    box.elevation = standing.elevation;
    box.height = standing.height;
    if (standing.solid && box.low != box.high && (hasArt || art == nullptr))
      addSolid(storey, box, standing.placing);
    world_.spawns.push_back(spawnOf(object, art != nullptr ? art->tile : nullptr, box, storey.grid));
  }

  // Returns what it stands on.
  CellBox addTileObject(const Storey& storey, const TiledObject& object, const TileArt& art,
                        const Standing& standing) {
    const glm::dvec2 natural = art.rect.size;
    const glm::dvec2 size = object.size.x != 0 && object.size.y != 0 ? object.size : natural;
    // The art's bottom left corner, in pixels from the object's position before it is turned.
    const glm::dvec2 pivot = art.tileset->objectPivot.value_or(glm::vec2(isIso() ? 0.5f : 0.0f, 0));
    const glm::dvec2 corner =
        (glm::dvec2(-pivot.x, pivot.y) + glm::dvec2(art.tileset->offset) / natural) * size;
    // It stands on a square as wide as its art, whose near edge or corner is at the bottom of the art.
    const double footprint = std::abs(size.x) / map_.cellPixels.x;
    const glm::dvec2 foot = corner + glm::dvec2(size.x / 2, 0);
    const glm::dvec2 middle =
        foot - glm::dvec2(0, std::min(footprint * map_.cellPixels.y, std::abs(size.y)) / 2);
    const glm::dvec2 anchor = standing.shape == Shape::Box ? middle : foot;
    const auto cellsAt = [&](glm::dvec2 pixels) {
      return objectCells(grid_, object.position) +
             grid_.pixelsToCells(turnedClockwise(pixels, object.rotationDegrees));
    };
    const CellBox box{cellsAt(middle) - footprint / 2, cellsAt(middle) + footprint / 2};
    if (!object.visible || !storey.visible()) return box;

    render::Sprite sprite = spriteOf(storey, art.image, size, cellsAt(anchor), standing);
    sprite.pivot = (anchor - corner) / size * glm::dvec2(1, -1);
    sprite.rotation = static_cast<float>(-glm::radians(object.rotationDegrees));
    sprite.flips = object.gid.flips();
    sprite.box = {footprint, footprint, standing.height};
    // Tiled smooths what it scales or turns.
    if (!placed_ && (size != natural || object.rotationDegrees != 0))
      sprite.sampling = render::Sampling::Filtered;
    world_.scene.addSprite(withLighting(sprite, standing.placing));
    return box;
  }

  void addImage(const Storey& storey, const Pixels& pixels) {
    // It starts at the top left of the map's picture, which for an isometric map is not a corner of the grid.
    const glm::dvec2 start = grid_.pixelsToCells({isIso() ? -0.5 * map_.size.y * map_.cellPixels.x : 0, 0});
    render::Sprite sprite =
        spriteOf(storey, storey.layer.place.take(world_.scene.addImage(pixels)), pixels.size(), start, {});
    sprite.pivot = {0, 1};
    // A sprite covers the tiles in its plane, so a backdrop must ask to go under them.
    if (world_.maps.back().layers.empty()) sprite.drawOrder = -1;
    world_.scene.addSprite(withLighting(sprite, storey.placing));
  }

  [[nodiscard]] render::Sprite spriteOf(const Storey& storey, render::ImageId image, glm::dvec2 pixels,
                                        glm::dvec2 cells, const Standing& standing) const {
    const bool level = grid_.plane == render::GridPlane::XY;
    return {
        .image = image,
        .position = storey.grid.cellToWorld(cells) + grid_.lift() * static_cast<double>(standing.elevation),
        .size = pixels / (level ? glm::dvec2(camera_.pixelsPerUnit) : glm::dvec2(map_.cellPixels)),
        .shape = level ? standing.shape : Shape::Flat,
        .artView = artView_,
        .color = storey.color,
        .sampling = settings_.sampling,
        .layer = storey.sceneLayer};
  }

  World& world_;
  const TiledMap& map_;
  const MapSettings& settings_;
  bool placed_;
  render::TileGrid grid_;
  render::Camera camera_;
  render::ArtViewId artView_;
  TileArtLibrary art_;
  std::unordered_map<const TileArt*, Known> known_;
  bool hasGround_ = false;
};

// The cells that Tiled's export spans. It stores an infinite map in chunks of 16, and spans those that hold a
// tile.
PixelRect cellExtent(const TiledMap& map) {
  if (!map.infinite) return {{0, 0}, map.size};
  constexpr int kChunkShift = 4;
  glm::ivec2 low(std::numeric_limits<int>::max());
  glm::ivec2 high = -low;
  for (const TiledLayer& layer : map.layers) {
    for (const CellBlock& block : layer.blocks) {
      for (int i = 0; i < std::ssize(block.cells); ++i) {
        if (block.cells[i].id() == 0) continue;
        const glm::ivec2 chunk =
            (block.origin + glm::ivec2(i % block.size.x, i / block.size.x)) >> kChunkShift;
        low = glm::min(low, chunk);
        high = glm::max(high, chunk + 1);
      }
    }
  }
  return low.x < high.x ? PixelRect{low * (1 << kChunkShift), (high - low) * (1 << kChunkShift)}
                        : PixelRect{{0, 0}, {1, 1}};
}

}  // namespace

void placeMap(World& world, const TiledMap& map, const MapSettings& settings) {
  MapBuilder(world, map, settings).build();
  const PixelRect extent = cellExtent(map);
  world.maps.back().firstCell = extent.origin;
  world.maps.back().cells = extent.size;
}

}  // namespace relief::game
