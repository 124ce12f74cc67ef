// Backdrops and foregrounds that scroll at another speed than the world. A Tiled map's layers have their own.
#pragma once

#include <relief/render/scene.hpp>

namespace relief::render {

struct ParallaxLayer {
  Sprite sprite;           // where it is when the view's centre is at `origin`
  glm::vec2 factor{0.5f};  // across and up the screen: 0 stays on the screen, and 1 in the world
  glm::bvec2 repeats{true, false};
  glm::dvec3 origin{0.0};
};

// Submits as many copies as cover an orthographic view. They cast no shadows.
void submitParallax(Scene& scene, const View& view, const ParallaxLayer& layer);

}  // namespace relief::render
