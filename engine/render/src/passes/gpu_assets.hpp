// The GPU's copy of an asset store's atlas, textures and meshes. It sends only what the GPU lacks, and frees
// what the store has lost.
#pragma once

#include <set>

#include "gpu/geometry.hpp"
#include "passes/gpu_atlas.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {

class GpuAssets {
 public:
  // Returns the copy that the context has for all scenes with this one's store and blending.
  [[nodiscard]] static std::shared_ptr<GpuAssets> of(gpu::Context& context, const SceneData& scene);
  GpuAssets(gpu::Context& context, std::shared_ptr<AssetStore> store, bool isLinear);

  // Call this first in each frame. It leaves the atlas bound. `painter` names the frame's canvases, and what
  // any others have painted over is sent again.
  [[nodiscard]] Result<void> update(const SceneData& scene, std::uint64_t painter, bool sendsAllImages);
  void notePainted(AssetId canvas) { painted_.insert(canvas); }
  // Drops everything, as after a failure that may have lost some of it.
  void clear();

  [[nodiscard]] const GpuAtlas& atlas() const { return *atlas_; }
  [[nodiscard]] bool has(std::optional<TextureId> id) const { return store_->library.has(id); }
  // A texture or a mesh is sent when it is first asked for.
  [[nodiscard]] gpu::Texture& textureOf(TextureId id, gpu::TexelFormat format);
  [[nodiscard]] const gpu::Triangles& trianglesOf(MeshId id);

  // Returns the bytes that were sent since the last call.
  [[nodiscard]] std::size_t takeSentBytes() { return std::exchange(sentBytes_, 0); }
  void count(FrameStats& stats) const;

 private:
  struct SentTexture {
    std::array<gpu::Texture, 2> forms;  // One is read as bytes, and the other as sRGB.
    std::uint64_t revision = 0, patchRevision = 0;
    std::size_t bytes = 0;
    bool hasOldMipmaps = false;
  };
  struct SentMesh {
    std::optional<gpu::Triangles> triangles;
    std::uint64_t identity = 0, revision = 0;
    std::size_t bytes = 0;
  };

  void followEdits();
  void followTexture(std::uint32_t slot, PixelRect patch);
  void dropTexture(std::uint32_t slot);
  void dropMesh(std::uint32_t slot);

  gpu::Context& context_;
  std::shared_ptr<AssetStore> store_;
  bool isLinear_;
  std::optional<GpuAtlas> atlas_;
  // These go by slot. The slot kMaxAssets has what stands for any that was removed.
  std::unordered_map<std::uint32_t, SentTexture> textures_;
  std::unordered_map<std::uint32_t, SentMesh> meshes_;
  std::uint64_t seenEdits_ = 0, painter_ = 0;
  std::set<AssetId> painted_;
  std::size_t sentBytes_ = 0, textureBytes_ = 0, meshBytes_ = 0;
};

}  // namespace relief::render
