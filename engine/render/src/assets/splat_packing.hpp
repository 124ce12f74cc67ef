// A set of splats as the asset store keeps it.
#pragma once

#include "assets/splat_levels.hpp"
#include "scene/bounds.hpp"

namespace relief::render {

struct PackedSplats : SplatRecords {
  int shDegree = 0;
  bool antialiased = false;

  glm::dvec3 middle{0};
  // From the middle: of the splats' centres, of all that they draw, and of the bulk without its strays.
  Bounds centers, drawn, bulk;
  SplatLevels levels;  // A small set has none.
};

// It leaves out the splats that have a number which is not finite.
[[nodiscard]] PackedSplats packSplats(const SplatSet& set);

}  // namespace relief::render
