#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <relief/render/tiles.hpp>

namespace relief::render {

Camera TileGrid::artCamera() const {
  const glm::dvec2 cell = cellPixels;
  const bool hexagonal = orientation == GridOrientation::Hexagonal;
  const double aspect = hexagonal ? 1 : cell.y / cell.x;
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
                   : IsoSteps{{1, -skew.y / cell.x}, {-skew.x / cell.x, aspect}, rise};
  if (hexagonal) camera.pixelsPerUnit = static_cast<float>(std::min(cell.x, cell.y));
  return camera;
}

glm::dmat2 TileGrid::pixelSteps() const {
  if (orientation == GridOrientation::Orthogonal)
    return {glm::dvec2(cellPixels.x, skew.y), glm::dvec2(skew.x, cellPixels.y)};
  const glm::dvec2 half = glm::dvec2(cellPixels) / 2.0;
  return {half, glm::dvec2(-half.x, half.y)};
}

glm::dmat2 TileGrid::planeSteps() const {
  return orientation == GridOrientation::Hexagonal
             ? pixelSteps() / static_cast<double>(std::min(cellPixels.x, cellPixels.y))
             : glm::dmat2(1);
}

glm::dvec3 TileGrid::cellToWorld(glm::dvec2 cell) const {
  if (orientation == GridOrientation::Hexagonal) cell = planeSteps() * cell;
  return position +
         (plane == GridPlane::XY ? glm::dvec3(cell.x, -cell.y, 0) : glm::dvec3(cell.x, 0, -cell.y));
}

glm::dvec2 TileGrid::pixelsToCells(glm::dvec2 pixels) const {
  if (skew != glm::ivec2(0)) return glm::inverse(pixelSteps()) * pixels;
  const glm::dvec2 spans = pixels / glm::dvec2(cellPixels);
  return orientation != GridOrientation::Orthogonal ? glm::dvec2(spans.y + spans.x, spans.y - spans.x)
                                                    : spans;
}

std::uint64_t TileGrid::paintKey(glm::ivec2 cell) const {
  const bool left = paintOrder == PaintOrder::LeftDown || paintOrder == PaintOrder::LeftUp;
  const bool up = paintOrder == PaintOrder::RightUp || paintOrder == PaintOrder::LeftUp;
  const glm::ivec2 place = orientation != GridOrientation::Orthogonal
                               ? glm::ivec2(cell.x, cell.x + cell.y)
                               : cell * glm::ivec2(left ? -1 : 1, up ? -1 : 1);
  const glm::uvec2 biased = place + 0x15555555;
  return (std::uint64_t{biased.y} << 32U) | biased.x;
}

glm::dvec3 TileGrid::lift() const {
  return plane == GridPlane::XY ? glm::dvec3(0, 0, 1) : glm::dvec3(0, -1, 0);
}

}  // namespace relief::render
