#include "content/tiled/map_builder.hpp"

#include <limits>

#include "content/tiled/map_placement.hpp"

namespace relief::game {
namespace {

render::TileGrid placedGrid(render::TileGrid grid, const MapSettings& settings) {
  grid.position = settings.position;
  grid.plane = settings.plane;
  grid.artPitchDegrees = settings.artPitchDegrees;
  return grid;
}

}  // namespace

MapBuilder::MapBuilder(World& world, const TiledMap& map, const MapSettings& settings)
    : world_(world),
      map_(map),
      settings_(settings),
      placed_(settings.order == MapOrder::Placed),
      layout_(map),
      grid_(placedGrid(layout_.grid(), settings)),
      camera_(grid_.artCamera()),
      artView_(map.place.take(world.scene.addArtView(camera_))),
      art_(map, world.scene, !placed_) {}

void MapBuilder::build() {
  describeMap();
  const std::vector<Placing> placings =
      placed_ ? placingOfLayers(map_, settings_.layers) : std::vector<Placing>(map_.layers.size());
  LoadSteps steps(map_.layers.size());
  for (std::size_t i = 0; i < map_.layers.size(); ++i) {
    steps.next();
    const Storey storey = storeyOf(i, placings[i]);
    const TiledLayer& layer = storey.layer;
    if (layer.kind == TiledLayer::Kind::Tiles) {
      addTiles(storey);
    } else {
      world_.maps.back().otherLayers.push_back({layer.name, layer.type, valuesOf(layer.properties)});
    }
    for (const TiledObject& object : layer.objects) addObject(storey, object);
    if (layer.image && layer.image->pixels && storey.visible()) addImage(storey, *layer.image->pixels);
  }
}

void MapBuilder::describeMap() {
  WorldMap& made = world_.maps.emplace_back(
      WorldMap{{map_.place.file.filename().string(), map_.type, valuesOf(map_.properties)},
               grid_,
               map_.stagger,
               layout_.cells().origin,
               layout_.cells().size});
  for (const Tileset& tileset : map_.tilesets)
    made.tilesets.push_back({tileset.name, tileset.type, valuesOf(tileset.properties)});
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

Drift MapBuilder::driftOf(const TiledLayer& layer) const {
  const glm::dmat2 plane = layout_.planeFromPicture();
  return {{planeToWorld(grid_, plane[0]) - grid_.position, planeToWorld(grid_, plane[1]) - grid_.position},
          planeToWorld(grid_, layout_.placeInPicture(map_.parallaxOrigin)),
          1.0 - layer.parallax};
}

MapBuilder::Storey MapBuilder::storeyOf(std::size_t index, Placing placing) const {
  const TiledLayer& layer = map_.layers[index];
  glm::dvec2 offset = layer.offset;
  // Tiled has no height, so people draw an upper floor by moving its layer up the screen. Given an
  // elevation, that move was only its preview. Without one, a move of a cell or more is taken for one.
  if (placed_ && pixelsPerHeight() > 0 && offset.y < 0) {
    if (!placing.elevation && -offset.y >= map_.cellPixels.y)
      placing.elevation = static_cast<float>(-offset.y / pixelsPerHeight());
    if (placing.elevation.value_or(0) > 0) offset.y = 0;
  }
  render::TileGrid grid = grid_;
  grid.position = grid_.cellToWorld(grid_.pixelsToCells(offset)) +
                  grid_.lift() * static_cast<double>(placing.elevation.value_or(0));
  render::TileGrid drawn = grid;
  if (!placed_) {
    // Art that starts in mid-pixel goes right and down in Tiled, and the other way in the renderer.
    offset += 1.0 / 128;
    // Tiled rounds half of an odd height down on its way to the first row.
    if (layer.kind == TiledLayer::Kind::Tiles && map_.orientation == TiledMap::Orientation::Isometric &&
        map_.cellPixels.y % 2 == 1)
      offset.y += 0.5;
    drawn.position = grid_.cellToWorld(grid_.pixelsToCells(offset));
  }
  placing.elevation.reset();
  const glm::u8vec4 color = glm::round(layer.tint * 255.0);
  // Painted, each layer covers those before it, and all lie under a game's own sprites. Tiled's export has no
  // parallax.
  const auto sceneLayer = placed_ ? settings_.layer : static_cast<std::int16_t>(index - map_.layers.size());
  const bool drifts = placed_ && driftOf(layer).moves();
  if (drifts && !placing.castsShadows) placing.castsShadows = false;
  return {layer,
          placing,
          grid,
          drawn,
          {color.r, color.g, color.b, color.a},
          sceneLayer,
          drifts ? std::optional(driftOf(layer)) : std::nullopt};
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

MapBuilder::Standing MapBuilder::standingOf(const TileArt& art, const Placing& own, const Placing& layer,
                                            bool isGround) {
  using render::Shape;
  if (!placed_) return {};
  const Known& known = knownOf(art);
  const Placing placing = own.over(known.placing).over(layer);
  const Shape guess = !isGround && isTall(known.rise, layout_) ? Shape::Card : Shape::Flat;
  const Shape shape = placing.shape.value_or(placing.height ? Shape::Box : guess);
  const bool artShowsHeight = shape == Shape::Box && pixelsPerHeight() > 0 && isTall(known.rise, layout_);
  return {shape, placing.height.value_or(artShowsHeight ? known.rise / pixelsPerHeight() : 1),
          placing.elevation.value_or(0), placing.solid.value_or(!known.shapes.empty()), placing};
}

void placeMap(World& world, const TiledMap& map, const MapSettings& settings) {
  MapBuilder(world, map, settings).build();
}

}  // namespace relief::game
