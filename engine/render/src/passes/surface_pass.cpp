#include "passes/surface_pass.hpp"

#include <relief/render/gpu/renderer.hpp>

namespace relief::render {

PassState SurfacePass::stateFor(DrawPass pass) const {
  const ViewConstants& view = plan.view;
  PassState state{.variant = variant,
                  .isViewMirrored =
                      glm::dot(glm::cross(glm::vec3(view.rowY), glm::vec3(view.rowX)), view.frame.axis) < 0};
  if (pass == DrawPass::Highlight) {
    state.variant = Variant{}
                        .with(Feature::Mark)
                        .with(Feature::Translucent)
                        .with(Feature::Full, variant.has(Feature::Full))
                        .with(Feature::Perspective, view.perspective);
    return state;
  }
  state.variant = variant.with(Feature::Translucent, pass == DrawPass::Translucent);
  state.depth = pass == DrawPass::Opaque ? gpu::DepthUse::TestAndWrite : gpu::DepthUse::Test;
  state.blends = pass == DrawPass::Translucent && !variant.has(Feature::Pick);
  if (variant.show == static_cast<int>(Show::Overdraw)) {
    state.depth = gpu::DepthUse::None;
    state.blends = true;
  }
  return state;
}

void SurfacePass::drawOpaque() const {
  drawContext.draw(plan.batches.opaque, stateFor(DrawPass::Opaque));
  drawContext.draw(plan.batches.repainted, stateFor(DrawPass::Repaint));
}

void SurfacePass::drawTranslucent() const {
  drawContext.draw(plan.batches.translucent, stateFor(DrawPass::Translucent));
}

void SurfacePass::drawHighlights() const {
  PassState state = stateFor(DrawPass::Highlight);
  for (const HighlightBatches& highlight : plan.batches.highlights) {
    ++state.argument;
    drawContext.draw(
        std::span(plan.batches.highlighted).subspan(highlight.first, highlight.end - highlight.first), state);
  }
}

}  // namespace relief::render
