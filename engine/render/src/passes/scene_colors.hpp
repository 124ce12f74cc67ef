// Holds the layers of order/color_layers.hpp, in the format of the frame's target. They share one array,
// since WebGL 2 promises a shader only 16 samplers. A frame that needs none has none.
#pragma once

#include "gpu/target.hpp"
#include "order/color_layers.hpp"

namespace relief::render {

class SceneColors {
 public:
  explicit SceneColors(gpu::Context& context) : context_(context) {}

  // Call this before any layer is filled, with the number that will be but for the one behind.
  void fit(const gpu::Target& target, int layers) {
    format_ = target.color().format();
    format_.layers = layers_.format().layers;
    if (layers_.format() != format_) layers_ = {};
    need(layers);
  }
  // Copies what the target has so far into a layer, with its bottom left at `corner`.
  void take(gpu::Target& target, int layer, glm::ivec2 corner = {0, 0}) {
    need(layer + 1);
    target.copyInto(layers_, layer, corner);
  }
  [[nodiscard]] const gpu::TextureArray& layers() const { return layers_; }
  // Returns a target with one sample, in which a layer can be drawn before it is taken.
  [[nodiscard]] gpu::Target& scratchLike(const gpu::Target& target) {
    gpu::TargetFormat format = target.format();
    format.samples = 1;
    if (scratch_.format() != format) scratch_ = gpu::Target(context_, format);
    return scratch_;
  }
  void release() {
    layers_ = {};
    scratch_ = {};
  }

 private:
  void need(int layers) {
    format_.layers = layers;
    if (layers > layers_.format().layers) layers_ = gpu::TextureArray(context_, format_);
    layers_.bind(gpu::Unit::SceneColors);
  }

  gpu::Context& context_;
  gpu::LayersFormat format_;
  gpu::TextureArray layers_;
  gpu::Target scratch_;
};

}  // namespace relief::render
