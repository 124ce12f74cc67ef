#include "content/tiled/map_world.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <limits>

#include "content/tiled/map_layout.hpp"

namespace relief::game {

World emptyMapWorld(const render::TileGrid& grid, MapOrder order, const render::Assets& store) {
  render::Camera camera = grid.artCamera();
  camera.ySort = order == MapOrder::Placed;
  return {.kind = FileKind::TiledMap,
          .scene = render::Scene({.background = kTransparent,
                                  .blending = render::Blending::Gamma,
                                  .pixelsPerUnit = camera.pixelsPerUnit},
                                 store),
          .camera = camera};
}

World mapWorld(const TiledMap& map, MapOrder order, const render::Assets& store) {
  constexpr std::array kKinds{"an orthogonal", "an isometric", "a staggered", "a hexagonal", "an oblique"};
  const MapLayout layout(map);
  const PictureRect rect = layout.exportRect();
  render::TileGrid grid = layout.grid();
  if (order == MapOrder::SideOn) {
    if (map.orientation != TiledMap::Orientation::Orthogonal)
      map.place.refuse("this map lies on the ground; only an orthogonal one can be opened side-on",
                       ErrorCode::InvalidArgument);
    grid.plane = render::GridPlane::XZ;
  }
  World world = emptyMapWorld(grid, order, store);
  world.camera.center = planeToWorld(grid, layout.placeInPicture((rect.low + rect.high) / 2.0));
  world.wholeSize = glm::min(rect.high - rect.low, double{std::numeric_limits<int>::max()});
  placeMap(world, map, {.plane = grid.plane, .order = order});
  world.scrollTo(world.camera.center);
  world.summary = fmt::format("{} Tiled map of {}x{} cells of {}x{} pixels, with {}, {} and {}",
                              kKinds.at(static_cast<std::size_t>(map.orientation)), layout.cells().size.x,
                              layout.cells().size.y, map.cellPixels.x, map.cellPixels.y,
                              counted(map.layers.size(), "layer"), counted(map.tilesets.size(), "tileset"),
                              counted(world.spawns.size(), "object"));
  return world;
}

}  // namespace relief::game
