// Says which casters one draw into a shadow map wants.
#pragma once

#include <optional>

#include "lighting/cell_mask.hpp"

namespace relief::render {

struct CasterQuery {
  [[nodiscard]] bool wants(const Bounds& box) const {
    return box.touches(around) && region.touches(box) &&
           (cells == nullptr || cells->touches(grid->cellsOf(box)));
  }

  bool kept = true, submitted = true;
  Region region;
  Bounds around;  // Nothing outside this counts either.
  // If these are given, a caster must also touch one of these cells.
  const CellGrid* grid = nullptr;
  const CellMask* cells = nullptr;
  glm::dvec3 origin{0};  // The records count from here. A light that is not the sun stands here.
  std::optional<glm::dvec3> sunDirection;

  // ShadowPlan::addDraw sets the rest.
  glm::mat4 clipFromRecords{1.0f};
  int mapSide = 0;
  double floor = 0, artReach = 0;  // See CasterSurvey.
};

// A light that is nearer to a surface than this counts as lying on it.
inline constexpr double kHair = 1e-3;

}  // namespace relief::render
