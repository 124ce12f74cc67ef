// Lists, for each square of the picture, the decals that may reach it.
#pragma once

#include "scene/scene_data.hpp"

namespace relief::render {

inline constexpr int kDecalBinShift = 5;

struct DecalRecord {
  glm::vec3 position;  // It is relative to the view origin.
  float reach;
  glm::mat2 texelAxes;  // Each column gives one coordinate of a texel from an offset on the ground.
  glm::vec2 middle;     // This is the texel at `position`, on its atlas page.
  float page, glows;
  glm::vec4 limits;  // These are the first and last texel that may be read.
  glm::vec4 color;
};

// Fills the table that shaders/lighting/decals.glsl reads. It has the number of squares in a row; for each
// square its first and last entry; the records; and the entries, each of which is a record's first row. It is
// empty if no decal is in view.
void binDecals(const SceneData& scene, const ViewConstants& view, std::vector<glm::uvec4>& table);

}  // namespace relief::render
