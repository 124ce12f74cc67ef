#include "content/worlds/map_placer.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>

#include "content/world_motion.hpp"

namespace relief::game {
namespace {

PictureRect cellsRectAt(const TiledMap& map, glm::dvec2 corner) {
  const PictureRect rect = MapLayout(map).cellsRect();
  return {rect.low + corner, rect.high + corner};
}

// Whether all of the map's art is sure to lie on its own cells.
bool staysOnItsCells(const TiledMap& map) {
  if (map.pixels) return true;
  const auto isCellSized = [&](const Tileset& tileset) {
    return tileset.sheet && tileset.tileSize == map.cellPixels && tileset.offset == glm::vec2(0);
  };
  const auto isJustCells = [](const TiledLayer& layer) {
    return !layer.image && layer.offset == glm::dvec2(0) &&
           std::ranges::all_of(layer.objects, [](const TiledObject& object) { return object.gid.id() == 0; });
  };
  return map.orientation == TiledMap::Orientation::Orthogonal && map.cellPixels.x == map.cellPixels.y &&
         std::ranges::all_of(map.tilesets, isCellSized) && std::ranges::all_of(map.layers, isJustCells);
}

// Takes out of a world what a map has put in before it was refused.
class Rollback {
 public:
  explicit Rollback(World& world)
      : world_(world),
        maps_(world.maps.size()),
        things_(world.things.size()),
        solids_(world.solids.size()),
        spawns_(world.spawns.size()) {}

  void run() {
    render::Scene& scene = world_.scene;
    for (const WorldThing& thing : std::span(world_.things).subspan(things_)) {
      if (const auto* sprite = std::get_if<render::SpriteId>(&thing.thing)) scene.removeSprite(*sprite);
      if (const auto* layer = std::get_if<render::TileLayerId>(&thing.thing)) scene.removeTileLayer(*layer);
    }
    for (const WorldMap& map : std::span(world_.maps).subspan(maps_)) {
      for (const auto& [type, tile] : map.tiles) scene.removeTileType(type);
    }
    forgetRemoved(world_);
    world_.maps.resize(maps_);
    world_.things.resize(things_);
    world_.solids.resize(solids_);
    world_.solidSources.resize(solids_);
    world_.spawns.resize(spawns_);
  }

 private:
  World& world_;
  std::size_t maps_, things_, solids_, spawns_;
};

}  // namespace

glm::dvec3 SetPicture::pointAt(glm::dvec2 pixel) const {
  return planeToWorld(grid, grid.planeSteps() * grid.pixelsToCells(pixel - origin));
}

glm::dvec2 SetPicture::pixelOf(glm::dvec3 point) const {
  point -= grid.position;
  const glm::dvec2 onPlane(point.x, grid.plane == render::GridPlane::XY ? -point.y : -point.z);
  return origin + (grid.pixelSteps() * (glm::inverse(grid.planeSteps()) * onPlane));
}

glm::dvec2 SetPicture::pixelsPerUnit() const {
  const glm::dmat2 rows = glm::transpose(grid.pixelSteps() * glm::inverse(grid.planeSteps()));
  return {glm::length(rows[0]), glm::length(rows[1])};
}

MapPlacer::MapPlacer(MapSet set, MapSettings settings)
    : set_(std::move(set)),
      settings_(std::move(settings)),
      picture_{{render::GridOrientation::Orthogonal, {32, 32}}},
      unseenLayers_(settings_.layers) {
  bool hasGrid = false;
  std::vector<PictureRect> rects;
  LoadSteps steps(set_.entries.size());
  for (std::size_t i = 0; i < set_.entries.size(); ++i) {
    steps.next();
    const MapSet::Entry& entry = set_.entries[i];
    rects.push_back({entry.corner, entry.corner + entry.size});
    if (hasGrid && entry.size.x > 0 && entry.size.y > 0) continue;
    const std::shared_ptr<const ReadMap> read = cache_.get(set_, i);
    if (!read->map) continue;
    rects.back() = cellsRectAt(*read->map, entry.corner);
    if (std::exchange(hasGrid, true)) continue;
    const MapLayout layout(*read->map);
    picture_ = {layout.grid(), layout.pixelOfPlace({0, 0})};
    if (settings_.plane == render::GridPlane::XZ &&
        read->map->orientation != TiledMap::Orientation::Orthogonal) {
      set_.place.refuse("its maps lie on the ground; only orthogonal ones can be opened side-on",
                        ErrorCode::InvalidArgument);
    }
  }
  picture_.grid = placedGrid(picture_.grid, settings_);
  rects_ = RectIndex(std::move(rects));
}

// Painted maps cover each other by their layers, so they need no storeys.
glm::dvec3 MapPlacer::pointOf(std::size_t entry, glm::dvec2 pixel) const {
  constexpr double kStoreyHeight = 4;
  const int depth = settings_.order != MapOrder::Painted ? set_.entries[entry].depth : 0;
  return picture_.pointAt(pixel) + (picture_.grid.lift() * (kStoreyHeight * depth));
}

WorldMap MapPlacer::outlineOf(std::size_t entry) const {
  WorldMap map{{set_.entries[entry].name}, picture_.grid};
  map.grid.position = pointOf(entry, set_.entries[entry].corner + picture_.origin);
  const auto [low, high] = rects_[entry];
  map.bounds = {pointOf(entry, low), pointOf(entry, low)};
  for (const glm::dvec2 corner : {high, glm::dvec2(low.x, high.y), glm::dvec2(high.x, low.y)}) {
    const glm::vec3 point = pointOf(entry, corner);
    map.bounds = {glm::min(map.bounds.min, point), glm::max(map.bounds.max, point)};
  }
  return map;
}

bool MapPlacer::fits(const TiledMap& map) const {
  const render::TileGrid grid = MapLayout(map).grid();
  return grid.orientation == picture_.grid.orientation && grid.cellPixels == picture_.grid.cellPixels &&
         grid.skew == picture_.grid.skew;
}

// Tiled paints each map over those before it. Maps that cannot overlap share their layers of the scene, and
// so their tiles are drawn as one layer.
int MapPlacer::firstPaintedLayerOf(std::size_t entry, const TiledMap& map) {
  bool liesApart = staysOnItsCells(map);
  rects_.find(grown(cellsRectAt(map, set_.entries[entry].corner), glm::dvec2(-0.5)), [&](std::size_t other) {
    liesApart = liesApart && other == entry;
    return liesApart;
  });
  const int first = liesApart ? paintedFloor_ : paintedTop_;
  const int end = first + static_cast<int>(map.layers.size());
  if (end > 0) {
    map.place.refuse(fmt::format("painted maps that can overlap have at most {} layers together", -INT16_MIN),
                     ErrorCode::Unsupported);
  }
  paintedTop_ = std::max(paintedTop_, end);
  if (!liesApart) paintedFloor_ = end;
  return first;
}

MapSettings MapPlacer::settingsFor(std::size_t entry, const TiledMap& map) {
  if (!fits(map)) {
    map.place.refuse("its cells have another size or form than those of the world's first map",
                     ErrorCode::Unsupported);
  }
  MapSettings settings = settings_;
  settings.position = pointOf(entry, set_.entries[entry].corner + MapLayout(map).pixelOfPlace({0, 0}));
  settings.piece = entry;
  if (settings.order == MapOrder::Painted) settings.firstPaintedLayer = firstPaintedLayerOf(entry, map);
  if (settings.order == MapOrder::Painted || settings.plane != render::GridPlane::XY) return settings;

  constexpr std::size_t kMostNeighbours = 32;
  std::size_t seen = 0;
  rects_.find(grown(rects_[entry], marginOf(map)), [&](std::size_t other) {
    const bool isBeside = other != entry && set_.entries[other].depth == set_.entries[entry].depth;
    const std::shared_ptr<const ReadMap> read = isBeside ? cache_.get(set_, other) : nullptr;
    if (read && read->map && fits(*read->map)) {
      settings.neighbours.push_back(
          {{read, &*read->map}, set_.entries[other].corner - set_.entries[entry].corner, other < entry});
    }
    return ++seen <= kMostNeighbours;
  });
  return settings;
}

PlacedMap MapPlacer::place(World& world, std::size_t entry) {
  const MapSet::Entry& listed = set_.entries[entry];
  LoadSteps steps(3);
  steps.next();
  const std::shared_ptr<const ReadMap> read = cache_.get(set_, entry);
  for (const std::string& warning : read->warnings) {
    if (warnings_.insert(std::hash<std::string>{}(warning)).second) log(LogLevel::Warning, warning);
  }
  Rollback rollback(world);
  try {
    if (!read->map) throw Refusal(read->map.error());
    const TiledMap& map = *read->map;
    steps.next();
    const MapSettings settings = settingsFor(entry, map);
    steps.next();
    PlacedMap placed{cellsRectAt(map, listed.corner), placeMap(world, map, settings), read};
    world.maps.back().name = listed.name;
    for (const TiledLayer& layer : map.layers) {
      unseenLayers_.erase(layer.name);
      for (const Tileset& values : map.tilesets) {
        if (values.type != "IntGrid" || values.name != layer.name) continue;
        for (const auto& [number, value] : values.tiles) unseenLayers_.erase(layer.name + "/" + value.type);
      }
    }
    return placed;
  } catch (const Refusal& refusal) {
    if (refusal.error.code() == ErrorCode::Cancelled) throw Cancellation();
    if (!set_.allowsHoles) throw;
    listed.place.warn(refusal.error.message() + "; the world has a hole there");
    rollback.run();
    world.maps.push_back(outlineOf(entry));
    return {.read = read};
  }
}

}  // namespace relief::game
