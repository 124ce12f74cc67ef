#include "passes/surface_pass.hpp"

#include <relief/render/gpu/renderer.hpp>

namespace relief::render {
namespace {

PixelRect pixelsRound(ScreenRect rect) {
  const glm::ivec2 first = glm::ivec2(rect.low) - 1;
  return {first, glm::ivec2(rect.high) + 2 - first};
}

}  // namespace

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
  // A program that shades can always peel, since a second one would take as long again to build.
  state.variant =
      variant.with(Feature::Translucent, pass == DrawPass::Translucent)
          .with(Feature::Peels, pass == DrawPass::Translucent && variant.shades() && !variant.outputsIds());
  // The occlusion is that of the opaque surfaces.
  if (pass == DrawPass::Translucent) state.variant = state.variant.without(Feature::Occlusion);
  state.depth = pass == DrawPass::Opaque ? gpu::DepthUse::TestAndWrite : gpu::DepthUse::Test;
  state.blends = pass == DrawPass::Translucent && !variant.has(Feature::Pick);
  if (variant.show == static_cast<int>(Show::Overdraw)) {
    state.depth = gpu::DepthUse::None;
    state.blends = true;
  }
  return state;
}

PassState SurfacePass::searchState() const {
  PassState state = stateFor(DrawPass::Translucent);
  state.variant = state.variant.with(Feature::Peels)
                      .without(Feature::Scatter)
                      .unlit()
                      .without(Feature::Fog)
                      .without(Feature::Shafts)
                      .without(Feature::Decals);
  state.depth = gpu::DepthUse::KeepFarthest;
  return state;
}

void SurfacePass::drawOpaque() const {
  drawContext.draw(plan.batches.opaque, stateFor(DrawPass::Opaque));
  drawContext.draw(plan.batches.repainted, stateFor(DrawPass::Repaint));
}

void SurfacePass::drawBackground() const {
  static constexpr Shader kBackgroundShader{"passes/background", Shader::Kind::Surface};
  const DrawBatch batch{.shader = &kBackgroundShader, .count = 1, .takesLight = false};
  Variant own = variant.without(Feature::Full).without(Feature::Msaa).without(Feature::Decals);
  own.cutaways = own.samples = 0;
  drawContext.draw({&batch, 1}, {.variant = own, .depth = gpu::DepthUse::Test});
}

// Each round finds the farthest layer of dividers that is left, and draws what lies between the last one and
// that. The last round takes all that is nearer. The first draws all there is at a pixel that has no divider.
void SurfacePass::peel(gpu::Target& target, PassState state, bool skipsHidden) const {
  const DrawList& batches = plan.batches;
  state.variant = state.variant.with(Feature::Peels);
  PassState search = searchState();
  const auto limitTo = [&](std::size_t round) {
    target.limitTo(round == 0 ? std::nullopt : std::optional(pixelsRound(batches.dividerLayers[round - 1])));
  };
  std::uint32_t behind = 0;
  for (std::size_t round = 0; round <= batches.dividerLayers.size(); ++round) {
    const std::uint32_t before = round < batches.dividerLayers.size() ? 1 + (round % 2) : 0;
    limitTo(round);
    if (before != 0) {
      search.argument = behind | PeelStep::kSearches | (skipsHidden ? PeelStep::kSkipsHidden : 0);
      target.beginDepthSearch();
      // Outside the next round's rectangle no layer is found, so there this round takes all that is left.
      limitTo(round + 1);
      drawContext.draw(batches.dividers, search);
      limitTo(round);
      target.endDepthSearch(static_cast<int>(before));
    }
    state.argument = std::exchange(behind, before) | (before << PeelStep::kNearLayerShift);
    // The search has one sample to a pixel, and so misses the edges of some dividers.
    if (round > 0 || variant.has(Feature::Msaa)) drawContext.draw(batches.dividers, state);
    drawContext.draw(batches.translucent, state);
  }
  limitTo(0);
}

// Outside the rectangle no surface is found, so there the stale parts of the layers are never read.
void SurfacePass::measureImmersion(gpu::Target& target) const {
  const glm::vec2 last = plan.view.size - 2.0f;
  const ScreenRect wanted = *plan.batches.immersion;
  const PixelRect rect = pixelsRound({glm::max(wanted.low, 1.0f), glm::min(wanted.high, last)});
  PassState state = searchState();
  const auto draw = [&](bool liquids, std::uint32_t argument) {
    state.argument = argument;
    for (const std::vector<DrawBatch>* batches : {&plan.batches.dividers, &plan.batches.translucent}) {
      for (const DrawBatch& batch : *batches) {
        if (batch.isLiquid == liquids) drawContext.draw({&batch, 1}, state);
      }
    }
  };
  target.beginDepthSearch();
  target.limitTo(rect);
  draw(true, PeelStep::kSearches | PeelStep::kSkipsHidden);
  target.limitTo({});
  target.endDepthSearch(PeelStep::kLiquidDepthLayer);

  state.depth = gpu::DepthUse::None;
  gpu::Target& scratch = colors->scratchLike(target);
  for (const int layer : {kWaterlineLayer, kSunkLayer}) {
    scratch.begin(kTransparent, rect);
    draw(false, layer == kSunkLayer ? PeelStep::kMeasuresSunk : PeelStep::kMeasuresWaterline);
    colors->take(scratch, layer, rect.origin);
  }
  colors->take(target, kOpaqueLayer);
}

void SurfacePass::drawTranslucent(gpu::Target& target, bool showsDepth) const {
  const DrawList& batches = plan.batches;
  const bool peels = !batches.dividerLayers.empty() && variant.show != static_cast<int>(Show::Overdraw);
  // Hidden layers matter only if they can use up the rounds.
  const bool skipsHidden = peels && batches.dividerLayers.size() == kMaxExactLayers;
  const bool measures = batches.immersion && colors != nullptr && variant.show == 0;
  if (peels || measures) target.prepareDepthSearch(PeelStep::kLiquidDepthLayer + (measures ? 1 : 0));
  const bool readsDepth = std::ranges::any_of(batches.translucent, &DrawBatch::readsDepth) ||
                          std::ranges::any_of(batches.dividers, &DrawBatch::readsDepth);
  if (showsDepth || skipsHidden || (readsDepth && !variant.has(Feature::Pick))) target.showDepth();
  if (measures) measureImmersion(target);
  PassState state = stateFor(DrawPass::Translucent);
  if (colors != nullptr) state.showBehind = [this, &target] { colors->take(target, kBehindLayer); };
  if (peels) {
    peel(target, state, skipsHidden);
  } else {
    drawContext.draw(batches.dividers, state);
    drawContext.draw(batches.translucent, state);
  }
}

void SurfacePass::drawHighlights(bool withSilhouettes) const {
  PassState state = stateFor(DrawPass::Highlight);
  for (const HighlightBatches& highlight : plan.batches.highlights) {
    ++state.argument;
    if (highlight.hasSilhouette() != withSilhouettes) continue;
    drawContext.draw(
        std::span(plan.batches.highlighted).subspan(highlight.first, highlight.end - highlight.first), state);
  }
}

}  // namespace relief::render
