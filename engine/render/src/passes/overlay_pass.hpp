// What goes over the finished picture: outlines and silhouettes, then the scene's overlay.
#pragma once

#include "gpu/target.hpp"
#include "passes/surface_pass.hpp"
#include "plan/overlay_list.hpp"

namespace relief::render {

class OverlayPass {
 public:
  explicit OverlayPass(gpu::Context& context) : context_(context) { tables_[0] = &records_; }

  // With highlights it needs a copy of the depth bound. `corner` is where the picture lies in the whole one.
  void draw(const SceneData& scene, const SurfacePass& surfaces, glm::ivec2 corner,
            const gpu::Target& target);
  // Starts to build its general programs.
  static void start(DrawContext& drawContext);

 private:
  gpu::Context& context_;
  gpu::Target marks_;
  Table records_{4};
  TableSet tables_{};
  std::vector<OverlayRecord> listed_;
};

}  // namespace relief::render
