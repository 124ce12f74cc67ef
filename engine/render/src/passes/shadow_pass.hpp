// Owns the shadow maps, and carries out a plan's steps on them.
#pragma once

#include <map>

#include "gpu/layer_target.hpp"
#include "lighting/shadow_plan.hpp"
#include "passes/draw_context.hpp"

namespace relief::render {

// Draws a step's batches into the map that is bound.
void drawCasters(const ShadowPlan& plan, const ShadowStep& step, DrawContext& drawContext);

class ShadowPass {
 public:
  explicit ShadowPass(gpu::Context& context) : context_(context), target_(context) {}

  // It needs the atlas bound, and leaves the maps bound. It returns how many texels it cleared to draw anew.
  std::size_t draw(const ShadowPlan& plan, DrawContext& drawContext);
  // Makes no texel of a map the target, for a draw that only warms a program up. It returns false if there is
  // no map.
  [[nodiscard]] bool beginWarmUp();
  // Returns the side that so many maps can have on this driver: the wanted one, halved as often as it takes.
  [[nodiscard]] int fittingSide(int wanted, int layers);
  // Drops the maps, one of which the driver may have had no room for.
  void release() { maps_ = {}; }

 private:
  void resize(ShadowMaps maps, int side, int layers);
  [[nodiscard]] gpu::TextureArray& texture(ShadowMaps maps) {
    return maps_.at(static_cast<std::size_t>(maps));
  }

  gpu::Context& context_;
  std::map<std::pair<int, int>, int> fittingSides_;
  gpu::LayerTarget target_;
  std::array<gpu::TextureArray, 4> maps_;
};

}  // namespace relief::render
