#include "drawables/tiles/tile_pieces.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <tuple>

namespace relief::render {

bool arePiecesOfOne(const TileLayer& a, const TileLayer& b) {
  return a.piece && b.piece && a.layer == b.layer && a.tieOrder == b.tieOrder;
}

std::optional<glm::ivec2> shiftOnto(const TileGrid& lattice, const TileGrid& grid) {
  constexpr double kRounding = 1e-7;  // This is in units.
  const auto formOf = [](const TileGrid& of) {
    return std::tie(of.orientation, of.cellPixels, of.plane, of.paintOrder, of.artPitchDegrees, of.skew);
  };
  if (formOf(lattice) != formOf(grid)) return std::nullopt;
  const glm::dvec3 apart = grid.position - lattice.position;
  const glm::dvec2 cells =
      glm::round(glm::inverse(lattice.planeSteps()) *
                 glm::dvec2(apart.x, lattice.plane == GridPlane::XY ? -apart.y : -apart.z));
  const bool linesUp = glm::length(cells) <= 2.0 * kMaxCellCoordinate &&
                       glm::distance(lattice.cellToWorld(cells), grid.position) < kRounding;
  return linesUp ? std::optional<glm::ivec2>(cells) : std::nullopt;
}

}  // namespace relief::render
