// Turns a scene's overlay into quads of the atlas.
#pragma once

#include "scene/scene_data.hpp"

namespace relief::render {

// Its twin is read in shaders/overlay.vert. Places are in pixels, y down.
struct OverlayRecord {
  glm::vec2 origin, across, down;
  float page;  // and a half more if it is filtered
  Color color;
  glm::vec4 texels;  // the low and high corner on the page
};
static_assert(sizeof(OverlayRecord) == 48);

// `corner` is where the lens's picture lies in the whole one.
void listOverlay(const SceneData& scene, const Lens& lens, glm::vec2 corner,
                 std::vector<OverlayRecord>& records);

}  // namespace relief::render
