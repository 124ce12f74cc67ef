// Packs the part of a fog of war that a view can show into rows of the light table.
#pragma once

#include "plan/planner.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

// A quad lies between the middles of four cells, and is one number with a byte for each. So a pixel needs one
// read.
struct WarFogWindow {
  glm::vec2 atOrigin;  // The view's origin lies at this place, counted in quads.
  glm::ivec2 quads;
};

WarFogWindow appendWarFog(const SceneData& scene, const FramePlan& plan, std::vector<glm::uvec4>& rows);

}  // namespace relief::render
