// The GPU's copy of one scene's atlas, textures and meshes. It sends only what the GPU lacks.
#pragma once

#include "gpu/geometry.hpp"
#include "gpu/textures.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

class GpuAssets {
 public:
  GpuAssets(gpu::Context& context, const SceneData& scene) : context_(context), scene_(scene) {}

  // Call this first in each frame. It leaves the atlas bound.
  [[nodiscard]] Result<void> update();
  [[nodiscard]] const gpu::TextureArray& atlas() const { return atlas_; }
  // A texture or a mesh is sent when it is first asked for.
  [[nodiscard]] gpu::Texture& textureOf(TextureId id, gpu::TexelFormat format);
  [[nodiscard]] const gpu::Triangles& trianglesOf(MeshId id);
  // Returns the bytes that were sent since the last call.
  [[nodiscard]] std::size_t takeSentBytes() { return std::exchange(sentBytes_, 0); }

 private:
  struct SentMesh {
    std::optional<gpu::Triangles> triangles;
    std::uint64_t identity = 0, revision = 0;
  };

  [[nodiscard]] Result<void> fitAtlas();

  gpu::Context& context_;
  const SceneData& scene_;
  gpu::TextureArray atlas_, normalAtlas_, emissiveAtlas_;
  std::size_t sentPieces_ = 0, sentBytes_ = 0;
  std::vector<SentMesh> meshes_;
  std::vector<gpu::Texture> textures_;  // A texture has a place for each of the two ways to read it.
};

}  // namespace relief::render
