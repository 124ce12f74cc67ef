// Lists, for each square of the picture, the decals that may reach it.
#pragma once

#include "scene/scene_data.hpp"

namespace relief::render {

inline constexpr int kDecalBinShift = 5;

// The table that shaders/decals.glsl reads: the squares in a row; for each square its first and last entry;
// the decals, of five rows each; and the entries, each with a decal's first row. It is empty if none is in
// view.
void binDecals(const SceneData& scene, const Lens& lens, std::vector<glm::uvec4>& table);

}  // namespace relief::render
