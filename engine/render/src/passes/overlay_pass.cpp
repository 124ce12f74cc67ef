#include "passes/overlay_pass.hpp"
#include "scene/colors.hpp"

namespace relief::render {

void OverlayPass::draw(const SurfacePass& surfaces, glm::ivec2 corner, const gpu::Target& target) {
  const FramePlan& plan = surfaces.plan;
  Painter& painter = surfaces.painter;
  if (!plan.marks.empty()) {
    if (marks_.format().size != target.format().size) marks_ = gpu::Target(context_, {target.format().size});
    marks_.begin(kTransparent);
    surfaces.drawMarks();
    marks_.color().bind(gpu::Unit::Source);
  }
  target.resume();
  // Only floats hold light as it is. Bytes blend as they are stored, which keeps small text as heavy as it
  // was drawn.
  const Variant look = Variant{}.with(Feature::Gamma, !target.format().linear || !target.format().precise);
  const auto over = [&](Shader shader) {
    Variant variant = look;
    variant.shader = shader;
    return variant;
  };
  for (int number = 1; const Mark& mark : plan.marks) {
    const float width = mark.look.outline.a > 0 ? mark.look.width : 0;
    const glm::vec4 pixels(glm::floor(mark.rect.low - width - 1.0f),
                           glm::ceil(mark.rect.high + width + 1.0f));
    painter.cover(
        over(Shader::Outline),
        {floatsOf(mark.look.outline), floatsOf(mark.look.silhouette), glm::vec4(number++, width, 0, 0)}, true,
        glm::clamp(pixels / glm::vec4(plan.lens.size, plan.lens.size), 0.0f, 1.0f));
  }

  listOverlay(surfaces.scene, plan.lens, corner, listed_);
  if (listed_.empty()) return;
  painter.send(records_, listed_);
  records_.bind(0);
  painter.drawQuads(
      {.program = painter.program(over(Shader::Overlay)), .depth = gpu::DepthUse::None, .blends = true}, 0,
      listed_.size());
}

}  // namespace relief::render
