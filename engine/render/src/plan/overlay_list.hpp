// Turns a scene's overlay into quads of the atlas.
#pragma once

#include "scene/scene_data.hpp"

namespace relief::render {

// Places are in pixels, y down.
struct OverlayRecord {
  glm::vec2 origin, across, down;
  float page;  // It is a half more if the image is filtered.
  Color color;
  glm::vec4 texels;  // These are the low and high corner on the page.
  // The four corners of what clips have left of it lie at these shares of `across` and `down`.
  glm::vec4 cornersAcross{0, 1, 1, 0}, cornersDown{0, 0, 1, 1};
};
static_assert(sizeof(OverlayRecord) == 80);

// `corner` is where the view's picture lies in the whole one.
void listOverlay(const SceneData& scene, const ViewConstants& view, glm::vec2 corner,
                 std::vector<OverlayRecord>& records);

}  // namespace relief::render
