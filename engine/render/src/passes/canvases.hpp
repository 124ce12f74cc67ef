// The images and textures of scenes that show what a renderer drew, in place of their own pixels.
#pragma once

#include <map>
#include <variant>

#include "gpu/layer_target.hpp"
#include "passes/draw_context.hpp"

namespace relief::render {

class Canvases {
 public:
  using Id = std::variant<ImageId, TextureId>;

  explicit Canvases(gpu::Context& context) : context_(context), copier_(context), drawer_(context) {}

  void take(const SceneData& scene, Id id, const gpu::TextureArray& picture);
  // Returns a number that names these canvases, or 0 if the scene has none.
  [[nodiscard]] std::uint64_t painterOf(const SceneData& scene) const {
    return identity_ == scene.identity ? painter_ : 0;
  }
  // Call this in each frame, since the GPU's copy of the assets may have been sent anew.
  void apply(const SceneData& scene, DrawContext& drawContext);

 private:
  struct Picture {
    gpu::TextureArray bytes;
    gpu::TextureArray srgb;  // It has the same bytes, on a driver whose blits would encode them again.
  };
  // Returns whether the asset is still there, with the size that the picture was taken for.
  [[nodiscard]] static bool fits(const SceneData& scene, Id id, const Picture& picture);
  void paintImage(const StoredPiece& piece, Picture& picture, DrawContext& drawContext);
  // Returns the picture in a form that can be copied into a texture of that format.
  const gpu::TextureArray& sourceFor(gpu::TexelFormat format, Picture& picture, DrawContext& drawContext);

  gpu::Context& context_;
  gpu::LayerTarget copier_, drawer_;
  std::uint64_t identity_ = 0, painter_ = 0;
  std::map<Id, Picture> pictures_;  // They belong to the scene with that identity.
};

}  // namespace relief::render
