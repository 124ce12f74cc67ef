#include "content/tiled/map_shapes.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

namespace relief::game {
namespace {

constexpr double kWallThickness = 1.0 / 32;
constexpr double kRoughly = 1e-6;

bool liesOnGround(const render::TileGrid& grid) { return grid.plane == render::GridPlane::XY; }
double crossOf(glm::dvec2 a, glm::dvec2 b) { return (a.x * b.y) - (a.y * b.x); }

glm::quat turnOf(const PlaneBox& box, const render::TileGrid& grid) {
  return sim::turnAbout(liesOnGround(grid) ? -sim::kUp : sim::kForward,
                        static_cast<float>(glm::radians(box.clockwiseDegrees)));
}

// One side leads from `corner` by `along`, and the next is `depth` clockwise from that.
PlaneBox boxAlong(glm::dvec2 corner, glm::dvec2 along, double depth) {
  const glm::dvec2 across = glm::dvec2(-along.y, along.x) * (depth / glm::length(along));
  if (std::min(std::abs(along.x), std::abs(along.y)) < kRoughly)
    return {glm::min(corner, corner + along + across), glm::max(corner, corner + along + across)};
  const glm::dvec2 middle = corner + (along + across) / 2.0;
  const glm::dvec2 half(glm::length(along) / 2, std::abs(depth) / 2);
  return {middle - half, middle + half, glm::degrees(double{sim::angleOf(along)})};
}

}  // namespace

sim::Obb PlaneBox::inWorld(const Extrusion& extrusion) const {
  const render::TileGrid& grid = extrusion.grid;
  const double from = extrusion.elevation - (liesOnGround(grid) ? 0 : 0.5);
  const glm::vec3 a = planeToWorld(grid, low) + grid.lift() * from;
  const glm::vec3 b =
      planeToWorld(grid, high) + grid.lift() * (from + (liesOnGround(grid) ? extrusion.height : 1));
  sim::Obb box = sim::obbOf({glm::min(a, b), glm::max(a, b)});
  if (clockwiseDegrees == 0) return box;
  for (glm::vec3& axis : box.axes) axis = turnOf(*this, grid) * axis;
  return box;
}

Outline Outline::mapped(const Affine2& matrix) const {
  Outline result = *this;
  for (glm::dvec2& point : result.points) point = matrix * glm::dvec3(point, 1);
  return result;
}

Outline outlineOf(const TiledObject& object) {
  using enum TiledObject::Form;
  if (object.form == Polygon || object.form == Polyline) return {object.points, object.form == Polygon};
  if (object.form == Point || object.form == Text || object.size == glm::dvec2(0)) return {};
  if (object.form == Rectangle) return {{{0, 0}, {object.size.x, 0}, object.size, {0, object.size.y}}};
  constexpr int kSidesPerQuarter = 4;
  const glm::dvec2 half = glm::abs(object.size) / 2.0;
  const glm::dvec2 radii = object.form == Ellipse ? half : glm::dvec2(std::min(half.x, half.y));
  Outline outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::dvec2 middle = object.size / 2.0 + clockwise(90.0 * quarter) * glm::dvec2(1) * (half - radii);
    for (int i = 0; i <= kSidesPerQuarter; ++i)
      outline.points.push_back(middle +
                               radii * clockwise((90.0 * quarter) + (90.0 * i / kSidesPerQuarter))[0]);
  }
  return outline;
}

// Tiled turns an object on the screen, not on the ground.
Affine2 planeFromOwn(const TiledObject& object, const MapLayout& layout) {
  const glm::dmat2 unturned(layout.planeFromObject({1, 0}), layout.planeFromObject({0, 1}));
  return affineOf(
      object.rotationDegrees == 0
          ? unturned
          : layout.planeFromPicture() * clockwise(object.rotationDegrees) * layout.pictureFromObject(),
      layout.placeOfObject(object.position));
}

// It turns with the object where that keeps its corners square.
PlaneBox boxOf(const TiledObject& object, const MapLayout& layout) {
  const Affine2 matrix = planeFromOwn(object, layout);
  const bool staysSquare =
      std::abs(glm::dot(glm::normalize(matrix[0]), glm::normalize(matrix[1]))) < kRoughly;
  const double degrees = staysSquare ? glm::degrees(double{sim::angleOf(matrix[0])}) : 0;
  std::vector<glm::dvec2> points = object.points;
  if (points.empty()) points = {{0, 0}, {object.size.x, 0}, object.size, {0, object.size.y}};
  glm::dvec2 low(std::numeric_limits<double>::max());
  glm::dvec2 high = -low;
  for (const glm::dvec2 point : points) {
    const glm::dvec2 unturned = clockwise(-degrees) * (glm::dmat2(matrix) * point);
    low = glm::min(low, unturned);
    high = glm::max(high, unturned);
  }
  const glm::dvec2 middle = (low + high) / 2.0;
  const glm::dvec2 shift = matrix[2] + (clockwise(degrees) * middle - middle);
  return {low + shift, high + shift, degrees};
}

void addSolids(const Outline& outline, const Extrusion& extrusion, std::vector<sim::Collider>& solids) {
  const std::vector<glm::dvec2>& points = outline.points;
  const auto add = [&](glm::dvec2 corner, glm::dvec2 along, double depth) {
    if (glm::length(along) > kRoughly) solids.push_back(boxAlong(corner, along, depth).solid(extrusion));
  };
  if (outline.closed && points.size() == 4) {
    const glm::dvec2 along = points[1] - points[0];
    const glm::dvec2 across = points[3] - points[0];
    if (glm::length(along) > kRoughly && glm::distance(points[2], points[1] + across) < kRoughly &&
        std::abs(glm::dot(along, across)) <= kRoughly * glm::length(along) * glm::length(across)) {
      add(points[0], along, crossOf(along, across) / glm::length(along));
      return;
    }
  }
  const auto sideFrom = [&](std::size_t i) { return points[(i + 1) % points.size()] - points[i]; };
  double area = 0;
  for (std::size_t i = 0; i < points.size(); ++i) area += crossOf(points[i] - points[0], sideFrom(i));
  for (std::size_t i = 0; i + (outline.closed ? 0 : 1) < points.size(); ++i) {
    // A line's wall hangs below it, so that it is walked on where it was drawn.
    const bool clockwiseOfIt = outline.closed ? area > 0 : sideFrom(i).x >= 0;
    add(points[i], sideFrom(i), clockwiseOfIt ? kWallThickness : -kWallThickness);
  }
}

sim::Spawn spawnOf(const TiledObject& object, const TiledTile* tile, const PlaneBox& box,
                   const Extrusion& extrusion) {
  const sim::Obb placed = box.inWorld(extrusion);
  const bool isPoint = box.low == box.high;
  sim::Spawn spawn{.type = object.type.empty() && tile != nullptr ? tile->type : object.type,
                   .name = object.name,
                   .transform = {placed.center - placed.axes[2] * placed.halfExtents.z,
                                 turnOf(isPoint ? PlaneBox{.clockwiseDegrees = object.rotationDegrees} : box,
                                        extrusion.grid)},
                   .size = isPoint ? glm::vec3(0) : 2.0f * placed.halfExtents,
                   .properties = valuesOf(tile != nullptr ? overridden(tile->properties, object.properties)
                                                          : object.properties),
                   .id = object.id};
  return spawn;
}

}  // namespace relief::game
