#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <relief/render/tiles.hpp>

namespace relief::render {

Camera TileGrid::artCamera() const {
  const glm::dvec2 cell = cellPixels;
  const double aspect = cell.y / cell.x;
  if (plane == GridPlane::XZ) {
    return {
        .mode = ProjectionMode::SideView, .center = position, .pixelsPerUnit = static_cast<float>(cell.x)};
  }
  const bool iso = orientation == GridOrientation::Isometric;
  constexpr double kSteepestIso = std::numbers::pi / 3;
  const double natural =
      iso ? std::min(std::asin(std::min(aspect, 1.0)), kSteepestIso) : std::numbers::pi / 2;
  const double pitch = artPitchDegrees ? glm::radians<double>(*artPitchDegrees) : natural;
  // Level ground recedes by `aspect` on the screen, which with the pitch fixes how far height rises.
  const auto rise = static_cast<float>(pitch > std::numbers::pi / 2 - 1e-6 ? 0 : aspect / std::tan(pitch));
  const double diagonal = std::numbers::sqrt2 / 2;
  Camera camera{.center = position, .pixelsPerUnit = static_cast<float>(iso ? cell.x * diagonal : cell.x)};
  camera.iso = iso ? IsoSteps{{diagonal, -aspect * diagonal}, {diagonal, aspect * diagonal}, rise}
                   : IsoSteps{{1, 0}, {0, aspect}, rise};
  return camera;
}

glm::dvec3 TileGrid::cellToWorld(glm::dvec2 cell) const {
  return position +
         (plane == GridPlane::XY ? glm::dvec3(cell.x, -cell.y, 0) : glm::dvec3(cell.x, 0, -cell.y));
}

glm::dvec2 TileGrid::pixelsToCells(glm::dvec2 pixels) const {
  const glm::dvec2 spans = pixels / glm::dvec2(cellPixels);
  return orientation == GridOrientation::Isometric ? glm::dvec2(spans.y + spans.x, spans.y - spans.x) : spans;
}

glm::dvec3 TileGrid::lift() const {
  return plane == GridPlane::XY ? glm::dvec3(0, 0, 1) : glm::dvec3(0, -1, 0);
}

}  // namespace relief::render
