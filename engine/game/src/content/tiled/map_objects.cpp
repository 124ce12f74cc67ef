#include "content/tiled/map_objects.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

namespace relief::game {
namespace {

bool liesOnGround(const render::TileGrid& grid) { return grid.plane == render::GridPlane::XY; }

glm::quat turnOf(const CellBox& box, const render::TileGrid& grid) {
  return sim::turnAbout(liesOnGround(grid) ? -sim::kUp : sim::kForward,
                        static_cast<float>(glm::radians(box.clockwiseDegrees)));
}

sim::Property valueOf(const TiledProperty& property) {
  if (property.type == "bool") return lowerCase(property.value) == "true" || property.value == "1";
  if (property.type != "int" && property.type != "float" && property.type != "object") return property.value;
  const std::optional<double> number = parseNumber(property.value);
  if (number) return *number;
  property.place.warn(fmt::format("{} is not a number, so the property is text", inQuotes(property.value)));
  return property.value;
}

}  // namespace

glm::dvec2 turnedClockwise(glm::dvec2 point, double degrees) {
  const double cosine = std::cos(glm::radians(degrees));
  const double sine = std::sin(glm::radians(degrees));
  return {(cosine * point.x) - (sine * point.y), (sine * point.x) + (cosine * point.y)};
}

glm::dvec2 objectCells(const render::TileGrid& grid, glm::dvec2 pixels) {
  const bool isIso = grid.orientation == render::GridOrientation::Isometric;
  return pixels / (isIso ? glm::dvec2(grid.cellPixels.y) : glm::dvec2(grid.cellPixels));
}

sim::Obb CellBox::inWorld(const render::TileGrid& grid) const {
  const double from = elevation - (liesOnGround(grid) ? 0 : 0.5);
  const glm::vec3 a = grid.cellToWorld(low) + grid.lift() * from;
  const glm::vec3 b = grid.cellToWorld(high) + grid.lift() * (from + (liesOnGround(grid) ? height : 1));
  sim::Obb box = sim::obbOf({glm::min(a, b), glm::max(a, b)});
  if (clockwiseDegrees == 0) return box;
  for (glm::vec3& axis : box.axes) axis = turnOf(*this, grid) * axis;
  return box;
}

// Tiled turns an object on the screen. That is a turn of the ground too only where cells are square;
// elsewhere the box is round the turned outline.
CellBox outlineOf(const TiledObject& object, const render::TileGrid& grid) {
  std::vector<glm::dvec2> points = object.points;
  if (points.empty()) points = {{0, 0}, {object.size.x, 0}, object.size, {0, object.size.y}};
  const glm::dvec2 cell = grid.cellPixels;
  const bool isIso = grid.orientation == render::GridOrientation::Isometric;
  const double kept = !isIso && cell.x == cell.y ? object.rotationDegrees : 0;
  glm::dvec2 low(std::numeric_limits<double>::max());
  glm::dvec2 high = -low;
  for (const glm::dvec2 point : points) {
    const glm::dvec2 along = objectCells(grid, point);
    const glm::dvec2 onScreen = isIso ? glm::dvec2(along.x - along.y, along.x + along.y) * cell / 2.0 : point;
    const glm::dvec2 cells = grid.pixelsToCells(turnedClockwise(onScreen, object.rotationDegrees - kept));
    low = glm::min(low, cells);
    high = glm::max(high, cells);
  }
  const glm::dvec2 middle = (low + high) / 2.0;
  const glm::dvec2 shift = objectCells(grid, object.position) + (turnedClockwise(middle, kept) - middle);
  return {.low = low + shift, .high = high + shift, .clockwiseDegrees = kept};
}

sim::Spawn spawnOf(const TiledObject& object, const TiledTile* tile, const CellBox& box,
                   const render::TileGrid& grid) {
  const sim::Obb placed = box.inWorld(grid);
  sim::Spawn spawn{.type = object.type.empty() && tile != nullptr ? tile->type : object.type,
                   .name = object.name,
                   .transform = {placed.center - placed.axes[2] * placed.halfExtents.z, turnOf(box, grid)},
                   .size = box.low == box.high ? glm::vec3(0) : 2.0f * placed.halfExtents};
  for (const TiledProperties* properties :
       {&object.properties, tile != nullptr ? &tile->properties : nullptr}) {
    if (properties == nullptr) continue;
    for (const auto& [key, property] : *properties)
      spawn.properties.emplace(property.name, valueOf(property));
  }
  return spawn;
}

}  // namespace relief::game
