// Marches the cascades along the view's rays, and stores for each ray and each depth how much of the fog up
// to there is in shadow. The one fog function reads that, so every kind of thing stands in the same shafts.
#pragma once

#include "gpu/layer_target.hpp"
#include "passes/draw_context.hpp"

namespace relief::render {

inline constexpr int kShaftLayers = 8;
inline constexpr int kPixelsPerShaftRay = 4;  // This holds each way.

class ShaftPass {
 public:
  explicit ShaftPass(gpu::Context& context) : context_(context), target_(context) {}

  // Needs the blocks and the sun's maps bound, and leaves its volume bound.
  void draw(glm::ivec2 picture, const Variant& variant, DrawContext& drawContext);

  // Starts to build its general program.
  static void start(DrawContext& drawContext);

  // A place in the volume is pixel * xy + zw. Under an orthographic view its rays keep to the world, so that
  // shafts do not crawl in a pan.
  [[nodiscard]] static glm::vec4 gridFor(const ViewConstants& view);

 private:
  gpu::Context& context_;
  gpu::LayerTarget target_;
  gpu::TextureArray volume_;
};

}  // namespace relief::render
