// A map's cells and objects as the simulation knows them. Points are of the plane, and `grid` is their
// layer's.
#pragma once

#include "content/tiled/map_layout.hpp"

namespace relief::game {

// On the ground a solid rises from its elevation. In a side-on map it is one unit thick, about the plane.
struct Extrusion {
  const render::TileGrid& grid;
  double elevation = 0, height = 1;
  bool oneWay = false;
  sim::Layers layers = sim::kLevelLayer;
};

struct PlaneBox {
  glm::dvec2 low, high;
  double clockwiseDegrees = 0;  // about its middle

  [[nodiscard]] sim::Obb inWorld(const Extrusion& extrusion) const;
  [[nodiscard]] sim::Collider solid(const Extrusion& extrusion) const {
    return levelSolid(inWorld(extrusion), extrusion.oneWay, extrusion.layers);
  }
};

struct Outline {
  std::vector<glm::dvec2> points;
  bool closed = true;

  [[nodiscard]] Outline mapped(const Affine2& matrix) const;
};

// In the object's own pixels, before it is turned. That of a point or text is empty.
[[nodiscard]] Outline outlineOf(const TiledObject& object);
// From there to the plane.
[[nodiscard]] Affine2 planeFromOwn(const TiledObject& object, const MapLayout& layout);
// The box round a plain object. That of a point has no size.
[[nodiscard]] PlaneBox boxOf(const TiledObject& object, const MapLayout& layout);

// A rectangle is one box. Anything else is a thin wall along each side, inside it if it is closed.
void addSolids(const Outline& outline, const Extrusion& extrusion, std::vector<sim::Collider>& solids);

// Moves a tile's solid from the world's origin to the middle of a cell of the grid.
[[nodiscard]] inline sim::Collider solidInCell(sim::Collider solid, const render::TileGrid& grid,
                                               glm::ivec2 cell) {
  solid.box.center = glm::dvec3(solid.box.center) + grid.cellToWorld(glm::dvec2(cell) + 0.5);
  return solid;
}

// A tile object takes its tile's type and properties where it has none of its own, nor has its template.
[[nodiscard]] sim::Spawn spawnOf(const TiledObject& object, const TiledTile* tile, const PlaneBox& box,
                                 const Extrusion& extrusion);

}  // namespace relief::game
