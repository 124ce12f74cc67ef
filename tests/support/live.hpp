// Frames as Renderer::draw makes them, which unlike a capture may build on the frames before.
#pragma once

#include "passes/frame.hpp"
#include "support/drawing.hpp"
#include "support/test.hpp"

namespace relief::test {

struct LiveFrames : render::FrameDrawer {
  LiveFrames() : FrameDrawer(device()) {}

  Pixels next(const render::Scene& scene, const render::Camera& camera, glm::ivec2 size = kPicture) {
    clearStats();
    take(draw(scene.data(), take(camera.view(size)), false));
    Pixels pixels(size);
    target().read(pixels, {0, 0});
    expectSilentDriver();
    return pixels;
  }
};

}  // namespace relief::test
