// The images and textures of scenes that show what a renderer drew, in place of their own pixels.
#pragma once

#include <map>
#include <variant>

#include "gpu/layer_target.hpp"
#include "passes/gpu_assets.hpp"

namespace relief::render {

class Canvases {
 public:
  using Id = std::variant<ImageId, TextureId>;

  explicit Canvases(gpu::Context& context) : context_(context), copier_(context) {}

  void take(const SceneData& scene, Id id, const gpu::TextureArray& picture);
  // In each frame, since the GPU's copy of the scene may have been sent anew.
  void apply(const SceneData& scene, GpuAssets& assets);

 private:
  gpu::Context& context_;
  gpu::LayerTarget copier_;
  std::uint64_t identity_ = 0;
  std::map<Id, gpu::TextureArray> pictures_;  // They belong to the scene with that identity.
};

}  // namespace relief::render
