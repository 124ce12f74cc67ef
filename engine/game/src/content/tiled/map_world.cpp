#include "content/tiled/map_world.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <limits>

namespace relief::game {
namespace {

// Centres the camera on the picture that Tiled exports: the grid's own rectangle, widened by the layers'
// offsets.
void frame(World& world, const TiledMap& map) {
  const WorldMap& placed = world.maps.front();
  const glm::dvec2 cell = map.cellPixels;
  const glm::dvec2 first = placed.firstCell;
  const glm::dvec2 cells = placed.cells;
  const bool iso = map.orientation == render::GridOrientation::Isometric;
  glm::dvec2 low =
      iso ? glm::dvec2(first.x - first.y - cells.y, first.x + first.y) * cell / 2.0 : first * cell;
  glm::dvec2 size = iso ? glm::floor((cells.x + cells.y) * cell / 2.0) : cells * cell;

  glm::dvec2 before(0);
  glm::dvec2 after(0);
  for (const TiledLayer& layer : map.layers) {
    if (layer.kind == TiledLayer::Kind::Group) continue;
    before = glm::max(before, glm::ceil(-layer.offset));
    after = glm::max(after, glm::ceil(layer.offset));
  }
  low -= before;
  size += before + after;
  world.camera.center = placed.grid.cellToWorld(placed.grid.pixelsToCells(low + size / 2.0));
  world.wholeSize = glm::min(size, double{std::numeric_limits<int>::max()});
}

}  // namespace

World mapWorld(const TiledMap& map, MapOrder order) {
  render::Camera camera = render::TileGrid{map.orientation, map.cellPixels}.artCamera();
  camera.ySort = order == MapOrder::Placed;
  World world{.kind = FileKind::TiledMap,
              .scene = render::Scene({.background = kTransparent,
                                      .blending = render::Blending::Gamma,
                                      .pixelsPerUnit = camera.pixelsPerUnit}),
              .camera = camera};
  placeMap(world, map, {.order = order});
  frame(world, map);
  const glm::ivec2 cells = world.maps.front().cells;
  world.summary =
      fmt::format("an {} Tiled map of {}x{} cells of {}x{} pixels, with {}, {} and {}",
                  map.orientation == render::GridOrientation::Isometric ? "isometric" : "orthogonal", cells.x,
                  cells.y, map.cellPixels.x, map.cellPixels.y, counted(map.layers.size(), "layer"),
                  counted(map.tilesets.size(), "tileset"), counted(world.spawns.size(), "object"));
  return world;
}

}  // namespace relief::game
