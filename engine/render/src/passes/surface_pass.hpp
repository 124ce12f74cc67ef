// The passes over what is in view.
#pragma once

#include "passes/draw_context.hpp"
#include "plan/planner.hpp"

namespace relief::render {

struct SurfacePass {
  const FramePlan& plan;
  Variant variant;  // All that is drawn shares this.
  DrawContext& drawContext;

  // Opaque texels go from near to far and write depth, so that what they hide is never shaded.
  void drawOpaque() const;
  // The rest go from far to near, tested against that depth, and blend.
  void drawTranslucent() const;
  // Returns whether that needs a copy of the depth bound.
  [[nodiscard]] bool readsDepth() const {
    return std::ranges::any_of(plan.batches.translucent, &DrawBatch::readsDepth);
  }
  // Draws what is highlighted, hidden or not, as the number of its highlight and whether it is seen. It needs
  // that copy too.
  void drawHighlights() const;

  [[nodiscard]] PassState stateFor(DrawPass pass) const;
};

}  // namespace relief::render
