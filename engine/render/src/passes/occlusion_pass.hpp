// Screen-space ambient occlusion (SSAO). The opaque surfaces are first drawn as for a pick, which gives each
// pixel its depth and its normal. That picture has a margin, so that what is just outside the view occludes
// too and nothing changes at the edge in a pan.
#pragma once

#include "gpu/layer_target.hpp"
#include "lighting/flank_maps.hpp"
#include "passes/surface_pass.hpp"

namespace relief::render {

class OcclusionPass {
 public:
  explicit OcclusionPass(gpu::Context& context) : context_(context), layers_(context) {}

  // Returns the view with its margin.
  [[nodiscard]] ViewConstants widened(const ViewConstants& view, const AmbientOcclusion& settings);
  // `ids` is a pass of picking over that view. This fills the layer of occlusion.
  void draw(const SurfacePass& ids, const FlankMaps& flanks, const AmbientOcclusion& settings,
            const SceneColors& colors);
  void release() { ids_ = {}; }

 private:
  void drawFlanks(const FlankMaps& flanks, DrawContext& drawContext);

  gpu::Context& context_;
  gpu::LayerTarget layers_;
  gpu::Target ids_;
  gpu::TextureArray noisy_, flanks_;
  int margin_ = 0;
};

}  // namespace relief::render
