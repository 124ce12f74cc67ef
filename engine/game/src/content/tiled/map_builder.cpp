#include "content/tiled/map_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "content/optional_readers.hpp"
#include "content/tiled/map_placement.hpp"

namespace relief::game {
namespace {

bool holdsArt(const TiledLayer& layer) {
  const auto isTile = [](Gid gid) { return gid.id() != 0; };
  return (layer.image && layer.image->pixels) || !layer.patches.empty() ||
         std::ranges::any_of(layer.objects, isTile, &TiledObject::gid) ||
         std::ranges::any_of(
             layer.blocks, [&](const CellBlock& block) { return std::ranges::any_of(block.cells, isTile); });
}

}  // namespace

render::TileGrid placedGrid(render::TileGrid grid, const MapSettings& settings) {
  grid.position = settings.position;
  grid.plane = settings.plane;
  grid.artPitchDegrees = settings.artPitchDegrees;
  return grid;
}

glm::dvec2 nudgeFor(glm::dvec2 corner) {
  constexpr double kNudge = 1.0 / 64;
  const auto along = [](double place) {
    const double past = place - std::floor(place) - 0.5;
    return std::abs(past) < kNudge ? std::copysign(kNudge, past + 1e-5) : 0;
  };
  return {along(corner.x), along(corner.y)};
}

MapBuilder::MapBuilder(World& world, const TiledMap& map, const MapSettings& settings)
    : world_(world),
      map_(map),
      settings_(settings),
      placed_(settings.order != MapOrder::Painted),
      layout_(map),
      grid_(placedGrid(layout_.grid(), settings)),
      camera_(grid_.artCamera()),
      artView_(map.place.take(world.scene.addArtView(camera_))),
      art_(map, world.scene),
      sceneLayer_(settings.layer) {}

std::vector<MapSprite> MapBuilder::build() {
  describeMap();
  if constexpr (kReadsTerrains) describeTerrains();
  const std::vector<Placing> placings =
      placed_ ? placingOfLayers(map_, settings_.layers) : std::vector<Placing>(map_.layers.size());
  LoadSteps steps(map_.layers.size() + 1);
  for (std::size_t i = 0; i < map_.layers.size(); ++i) {
    steps.next();
    const Storey storey = storeyOf(i, placings[i]);
    const TiledLayer& layer = storey.layer;
    if (layer.kind == TiledLayer::Kind::Tiles) {
      addTiles(storey);
    } else {
      made().otherLayers.push_back({layer.name, layer.type, valuesOf(layer.properties)});
    }
    addObjects(storey);
    if (layer.image && layer.image->pixels && storey.visible()) addImage(storey, *layer.image->pixels);
    for (const ImagePatch& patch : layer.patches) {
      if (storey.visible()) addPatch(storey, patch);
    }
  }
  finishStacks();
  steps.next();
  addUnusedTiles();
  if constexpr (kReadsTerrains) addTerrainTiles();
  return std::move(sprites_);
}

void MapBuilder::finishStacks() {
  for (auto& [elevation, stack] : stacks_) stack.finish();
  stacks_.clear();
}

void MapBuilder::describeMap() {
  WorldMap& made = world_.maps.emplace_back(
      WorldMap{{map_.place.file.filename().string(), map_.type, valuesOf(map_.properties)},
               grid_,
               map_.stagger,
               layout_.cells().origin,
               layout_.cells().size});
  placePoints(made.properties, grid_);
  for (const Tileset& tileset : map_.tilesets)
    made.tilesets.push_back({tileset.name, tileset.type, valuesOf(tileset.properties)});
  made.tileTypes.resize(made.tilesets.size());
  const PictureRect rect = layout_.cellsRect();
  made.bounds = {glm::vec3(std::numeric_limits<float>::max()),
                 glm::vec3(std::numeric_limits<float>::lowest())};
  for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const glm::vec3 point =
        planeToWorld(grid_, map_.stagger ? layout_.placeInPicture(glm::mix(rect.low, rect.high, corner))
                                         : glm::dvec2(made.firstCell) + corner * glm::dvec2(made.cells));
    made.bounds = {glm::min(made.bounds.min, point), glm::max(made.bounds.max, point)};
  }
}

void MapBuilder::placePoints(sim::Properties& properties, const render::TileGrid& grid) const {
  for (auto& [name, value] : properties) {
    if (auto* point = std::get_if<glm::vec3>(&value))
      *point = planeToWorld(grid, layout_.placeOfObject(*point));
  }
}

Drift MapBuilder::driftOf(const TiledLayer& layer) const {
  const glm::dmat2 plane = layout_.planeFromPicture();
  return {{planeToWorld(grid_, plane[0]) - grid_.position, planeToWorld(grid_, plane[1]) - grid_.position},
          planeToWorld(grid_, layout_.placeInPicture(map_.parallaxOrigin)),
          1.0 - layer.parallax};
}

MapBuilder::Storey MapBuilder::storeyOf(std::size_t index, Placing placing) {
  const TiledLayer& layer = map_.layers[index];
  const glm::u8vec4 color = glm::round(layer.tint * 255.0);
  Storey storey{.layer = layer,
                .placing = placing,
                .grid = grid_,
                .offset = layer.offset,
                .tileNudge = tileNudgeOf(layer),
                .elevation = placing.elevation.value_or(0),
                .color = {color.r, color.g, color.b, color.a}};
  storey.placing.elevation.reset();
  // Tiled has no height, so people draw an upper floor by moving its layer up the screen. Given an
  // elevation, that move was only its preview. Without one, a move of a cell or more is taken for one.
  if (placed_ && pixelsPerHeight() > 0 && layer.offset.y < 0) {
    storey.isUpperFloor = !placing.elevation && -layer.offset.y >= map_.cellPixels.y;
    if (storey.isUpperFloor) storey.elevation = static_cast<float>(-layer.offset.y / pixelsPerHeight());
    if (storey.elevation > 0) storey.offset.y = 0;
  }
  storey.grid.position =
      grid_.cellToWorld(grid_.pixelsToCells(storey.offset)) + grid_.lift() * double{storey.elevation};
  // Painted, each layer covers those before it, and all lie under a game's own sprites. Tiled's export has no
  // parallax.
  if (!placed_) {
    const int first = settings_.firstPaintedLayer.value_or(-static_cast<int>(map_.layers.size()));
    storey.sceneLayer = static_cast<std::int16_t>(first + static_cast<int>(index));
    return storey;
  }

  Drift drift = driftOf(layer);
  if (layer.image && layer.image->pixels && glm::any(layer.repeats)) {
    drift.middle = layer.offset - map_.parallaxOrigin;
    drift.period = repeatedSize(layer) * glm::ivec2(layer.repeats);
  }
  if (drift.moves()) {
    storey.drift = drift;
    if (!placing.castsShadows) storey.placing.castsShadows = false;
    // No foot keeps a layer that moves over the tall things before it, so it and the rest cover them
    // outright.
    const bool followsTallThings =
        std::ranges::any_of(stacks_, [](const auto& stack) { return !stack.second.isFlat(); });
    if (followsTallThings && !placing.shape && !placing.elevation && storey.visible() && holdsArt(layer)) {
      sceneLayer_ = static_cast<std::int16_t>(std::min<int>(sceneLayer_ + 1, INT16_MAX));
      finishStacks();
      firstTopSprite_ = sprites_.size();
    }
  }
  storey.sceneLayer = sceneLayer_;
  return storey;
}

PaintStack* MapBuilder::stackFor(const Storey& storey, const Standing& standing) {
  if (!placed_ || grid_.plane != render::GridPlane::XY || !storey.visible() || storey.drift) return nullptr;
  // The gap is a few steps of the renderer's sort key. Seen from straight above, cards all but lie down, so a
  // step is many times longer.
  const double spriteGap = std::max(map_.cellPixels.y / (pixelsPerHeight() > 0 ? 1024.0 : 256.0), 1.0 / 128);
  const float elevation = (storey.isUpperFloor ? 0 : storey.elevation) + standing.elevation;
  return &stacks_.try_emplace(elevation, silhouettes_, world_.scene, map_.place, map_.cellPixels, spriteGap)
              .first->second;
}

// Read once for each tile, so that a bad property is one warning.
const MapBuilder::Known& MapBuilder::knownOf(const TileArt& art) {
  const auto [entry, isNew] = known_.try_emplace(&art);
  if (isNew) {
    const bool hasOwnSize = art.source != nullptr && !art.tileset->fillsCell;
    entry->second = {art.tile != nullptr ? placingOf(art.tile->properties) : Placing{},
                     hasOwnSize ? riseOf(art, layout_) : 0, art.shapes()};
  }
  return entry->second;
}

MapBuilder::Standing MapBuilder::standingOf(const TileArt& art, const Placing& own, const Storey& storey,
                                            bool isGround) {
  if (!placed_) return {};
  // Height counts from the ground as it is drawn. Nothing stands on a layer that slides past the others.
  float groundRise = storey.elevation == 0 ? groundRise_ : 0;
  if (isGround || storey.drift) groundRise = HUGE_VALF;
  return standingOf(art, own.over(knownOf(art).placing).over(storey.placing), groundRise);
}

MapBuilder::Standing MapBuilder::standingOf(const TileArt& art, Placing placing, float groundRise) {
  using render::Shape;
  if (art.depthMap() != nullptr && !placing.shape) placing.shape = Shape::Depth;
  const Known& known = knownOf(art);
  const Shape guess = isTall(known.rise - groundRise, layout_) ? Shape::Card : Shape::Flat;
  const Shape shape =
      withRise(placing.shape.value_or(placing.height ? Shape::Box : guess), placing.rise.value_or(0));
  const bool artShowsHeight = shape == Shape::Box && pixelsPerHeight() > 0 && isTall(known.rise, layout_);
  return {shape, placing.height.value_or(artShowsHeight ? known.rise / pixelsPerHeight() : 1),
          placing.elevation.value_or(0), placing.solid.value_or(!known.shapes.empty()), placing};
}

std::vector<MapSprite> placeMap(World& world, const TiledMap& map, const MapSettings& settings) {
  return MapBuilder(world, map, settings).build();
}

}  // namespace relief::game
