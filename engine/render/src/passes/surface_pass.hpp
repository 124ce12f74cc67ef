// The passes over what is in view.
#pragma once

#include "gpu/target.hpp"
#include "passes/draw_context.hpp"
#include "passes/scene_colors.hpp"
#include "plan/planner.hpp"

namespace relief::render {

// The fields of a peeling pass's argument. Its two lowest bits name the layer of the depth copy that bounds
// it from behind, and the next two the layer that does so from the front. Each is 0 if there is none.
struct PeelStep {
  static constexpr std::uint32_t kNearLayerShift = 2;
  static constexpr std::uint32_t kSearches = 16;     // It looks for the next layer.
  static constexpr std::uint32_t kSkipsHidden = 32;  // It does not count what the opaque pass has hidden.
  // With either of these it fills that layer of colour, against a fourth layer of depth. See
  // plan/immersion.hpp.
  static constexpr std::uint32_t kMeasuresSunk = 64, kMeasuresWaterline = 128, kLiquidDepthLayer = 3;
};

struct SurfacePass {
  const FramePlan& plan;
  Variant variant;  // All that is drawn shares this.
  DrawContext& drawContext;
  SceneColors* colors = nullptr;  // Without these, nothing can read what is behind it.

  // Opaque texels go from near to far and write depth, so that what they hide is never shaded.
  void drawOpaque() const;
  // Gives the background its fog, where nothing opaque covers it.
  void drawBackground() const;
  // The rest go from far to near, tested against that depth, and blend. With `showsDepth` it leaves a copy of
  // the depth bound.
  void drawTranslucent(gpu::Target& target, bool showsDepth) const;
  // Draws what is highlighted, hidden or not, as the number of its highlight and whether it is seen. It needs
  // that copy too.
  void drawHighlights(bool withSilhouettes) const;  // It draws those that have one, or those that have none.

  [[nodiscard]] PassState stateFor(DrawPass pass) const;

  // Returns the state that finds where translucent things are, and spends nothing on their light.
  [[nodiscard]] PassState searchState() const;

 private:
  void measureImmersion(gpu::Target& target) const;
  void peel(gpu::Target& target, PassState state, bool skipsHidden) const;
};

}  // namespace relief::render
