#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <limits>
#include <relief/render/view.hpp>

#include "view/view_constants.hpp"

namespace relief::render {

glm::vec2 View::pixelToNdc(glm::vec2 pixel) const {
  return (2.0 * glm::dvec2(pixel) / safeSize(size) - 1.0) * glm::dvec2(1, -1);
}

glm::vec2 View::ndcToPixel(glm::vec2 ndc) const {
  return (glm::dvec2(ndc.x, -ndc.y) + 1.0) * 0.5 * safeSize(size);
}

glm::vec2 View::worldToPixel(glm::dvec3 point) const {
  const glm::vec3 relative = point - origin;
  return ndcToPixel(projection.worldToScreen(relative, relative.z));
}

Result<glm::dvec3> View::pixelToWorld(glm::vec2 pixel, Plane plane) const {
  plane.d = static_cast<float>(plane.d - glm::dot(glm::dvec3(plane.normal), origin));
  return projection.screenToWorld(pixelToNdc(pixel), plane).map([this](glm::vec3 relative) {
    return origin + glm::dvec3(relative);
  });
}

Result<glm::ivec2> View::pixelToCell(glm::vec2 pixel, GridPlane plane, glm::dvec3 gridPosition) const {
  const bool level = plane == GridPlane::XY;
  View onGrid = *this;
  onGrid.origin -= gridPosition;
  const auto point = onGrid.pixelToWorld(pixel, {level ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0), 0});
  if (!point) return fail(point.error());
  const glm::dvec2 cell = glm::floor(glm::dvec2(point->x, level ? -point->y : -point->z));
  if (glm::any(glm::greaterThan(glm::abs(cell), glm::dvec2(std::numeric_limits<int>::max())))) {
    return fail(ErrorCode::InvalidArgument, "the view ray meets the grid beyond its last cell");
  }
  return glm::ivec2(cell);
}

glm::vec2 View::groundDirection(glm::vec2 rightAndAway) const {
  const glm::vec2 row(projection.matrix[0][0], projection.matrix[1][0]);
  const glm::vec2 right = row != glm::vec2(0) ? glm::normalize(row) : glm::vec2(1, 0);
  return right * rightAndAway.x + glm::vec2(-right.y, right.x) * rightAndAway.y;
}

View View::cropped(PixelRect part) const {
  const glm::dvec2 scale = safeSize(size) / safeSize(part.size);
  const glm::dvec2 middle = (2.0 * glm::dvec2(part.origin) + glm::dvec2(part.size)) / safeSize(size) - 1.0;
  glm::dmat4 partFromWhole(1.0);
  partFromWhole[0].x = scale.x;
  partFromWhole[1].y = scale.y;
  partFromWhole[3] = glm::dvec4(-middle.x * scale.x, middle.y * scale.y, 0, 1);
  View result = *this;
  result.projection.matrix = partFromWhole * glm::dmat4(projection.matrix);
  result.size = part.size;
  return result;
}

}  // namespace relief::render
