// Marches the cascades along the view's rays, and stores for each ray and each depth how much of the fog up
// to there is in shadow. The one fog function reads that, so every kind of thing stands in the same shafts.
#pragma once

#include "gpu/layer_target.hpp"
#include "passes/painter.hpp"

namespace relief::render {

inline constexpr int kShaftLayers = 8;        // its twin is in shaders/fog.glsl
inline constexpr int kPixelsPerShaftRay = 4;  // each way

class ShaftPass {
 public:
  explicit ShaftPass(gpu::Context& context) : context_(context), target_(context) {}

  // Needs the blocks and the sun's maps bound, and leaves its volume bound.
  void draw(glm::ivec2 picture, const Variant& look, Painter& painter);

  // A place in the volume is pixel * xy + zw. Under an orthographic view its rays keep to the world, so that
  // shafts do not crawl in a pan.
  [[nodiscard]] static glm::vec4 gridFor(const Lens& lens);

 private:
  gpu::Context& context_;
  gpu::LayerTarget target_;
  gpu::TextureArray volume_;
};

}  // namespace relief::render
