// Owns the shadow maps, and carries out a plan's steps on them.
#pragma once

#include <map>

#include "gpu/layer_target.hpp"
#include "passes/painter.hpp"
#include "passes/repertoire.hpp"
#include "plan/light/shadow_plan.hpp"

namespace relief::render {

class ShadowPass {
 public:
  explicit ShadowPass(gpu::Context& context);

  // Needs the atlas and the splats bound, and leaves the maps bound. Returns how many texels it cleared to
  // draw anew.
  std::size_t draw(const ShadowPlan& plan, Painter& painter);
  // Draws one caster of each kind into no texel, if there are maps.
  void rehearse(const Repertoire& repertoire, Painter& painter);
  // The side that so many maps can have on this driver: the wanted one, halved as often as it takes.
  [[nodiscard]] int fittingSide(int wanted, int layers);
  // Drops the maps, one of which the driver may have had no room for.
  void release() { maps_ = {}; }

 private:
  void resize(ShadowMaps maps, int side, int layers);
  void drawCasters(const ShadowPlan& plan, const ShadowStep& step, Painter& painter);
  [[nodiscard]] gpu::TextureArray& texture(ShadowMaps maps) {
    return maps_.at(static_cast<std::size_t>(maps));
  }

  gpu::Context& context_;
  std::map<std::pair<int, int>, int> fittingSides_;
  gpu::LayerTarget target_;
  gpu::Table quads_, bodies_;
  std::array<gpu::TextureArray, 3> maps_;
};

}  // namespace relief::render
