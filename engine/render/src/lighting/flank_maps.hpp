// A wall that a view sees edge-on has no pixels, so ambient occlusion cannot tell it from a beam high
// overhead. The flank maps are depth maps of the casters from three directions round the view's own, which do
// see it.
#pragma once

#include "lighting/shadow_plan.hpp"

namespace relief::render {

inline constexpr int kFlanks = 3;

struct FlankMaps {
  // Each map has a Draw step unless it is empty. They are `shadows.fit.resolution` texels a side.
  void plan(const ViewConstants& view, float radius, const CasterSurvey& survey, CasterCollector& collector);

  ShadowPlan shadows;
  // For each map, three rows take a point from the view origin to its texel and its depth.
  std::array<glm::vec4, std::size_t{3} * kFlanks> rows{};
  float strength = 0;  // It fades to 0, and then there are no maps, as the view turns from the world's axes.
  float texel = 0, depthUnits = 0;
};

// Returns FlankMaps::strength.
[[nodiscard]] float needForFlanks(const ViewConstants& view);

}  // namespace relief::render
