// What goes over the finished picture: outlines and silhouettes, then the scene's overlay.
#pragma once

#include "gpu/target.hpp"
#include "passes/surface_pass.hpp"
#include "plan/overlay_list.hpp"

namespace relief::render {

class OverlayPass {
 public:
  explicit OverlayPass(gpu::Context& context) : context_(context) { tables_[0] = &records_; }

  // With highlights it needs a copy of the depth bound. `resolution` is the share at which the scene is
  // drawn.
  void drawHighlights(const SurfacePass& surfaces, float resolution, const gpu::Target& target);
  // `corner` is where the picture lies in the whole one.
  void drawOverlay(const SceneData& scene, const ViewConstants& view, glm::ivec2 corner,
                   const gpu::Target& target, DrawContext& drawContext);
  // Starts to build its general programs.
  static void start(DrawContext& drawContext);

 private:
  void drawRound(const SurfacePass& surfaces, bool withSilhouettes, float resolution,
                 const gpu::Target& target);

  gpu::Context& context_;
  gpu::Target marks_;
  Table records_{4};
  TableSet tables_{};
  std::vector<OverlayRecord> listed_;
};

}  // namespace relief::render
