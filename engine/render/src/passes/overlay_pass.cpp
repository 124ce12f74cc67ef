#include "passes/overlay_pass.hpp"

#include "scene/colors.hpp"

namespace relief::render {
namespace {

constexpr Shader kOutlineShader{"passes/outline", Shader::Kind::Screen};
constexpr Shader kOverlayShader{"passes/overlay", Shader::Kind::Plain};

// Only floats hold light as it is. Bytes blend as they are stored, which keeps small text as heavy as it was
// drawn.
Variant variantFor(const gpu::Target& target) {
  return Variant{}.with(Feature::Gamma, !target.format().linear || !target.format().precise);
}

}  // namespace

void OverlayPass::start(DrawContext& drawContext) {
  for (const Shader* shader : {&kOutlineShader, &kOverlayShader}) drawContext.start({shader});
}

// A pixel holds only the nearest mark, so an outlined house would hide the silhouette of one who is behind
// it.
void OverlayPass::drawHighlights(const SurfacePass& surfaces, float resolution, const gpu::Target& target) {
  for (const bool withSilhouettes : {false, true}) drawRound(surfaces, withSilhouettes, resolution, target);
}

void OverlayPass::drawRound(const SurfacePass& surfaces, bool withSilhouettes, float resolution,
                            const gpu::Target& target) {
  const FramePlan& plan = surfaces.plan;
  DrawContext& drawContext = surfaces.drawContext;
  if (std::ranges::count(plan.batches.highlights, withSilhouettes, &HighlightBatches::hasSilhouette) == 0)
    return;
  if (marks_.format().size != target.format().size) marks_ = gpu::Target(context_, {target.format().size});
  marks_.begin(kTransparent);
  surfaces.drawHighlights(withSilhouettes);
  marks_.color().bind(gpu::Unit::Source);
  target.resume();
  const Variant variant = variantFor(target);
  for (int number = 0; const HighlightBatches& batches : plan.batches.highlights) {
    ++number;
    if (batches.hasSilhouette() != withSilhouettes) continue;
    const auto& [highlight, rect, first, end] = batches;
    const float scaled = std::max(highlight.width * resolution, std::min<float>(highlight.width, 1));
    const float width = highlight.outline.a > 0 ? scaled : 0;
    const glm::vec4 pixels(glm::floor(rect.low - width - 1.0f), glm::ceil(rect.high + width + 1.0f));
    drawContext.cover(variant.of(kOutlineShader),
                      std::array{floatsOf(highlight.outline), floatsOf(highlight.silhouette),
                                 glm::vec4(number, width, 0, 0)},
                      true, glm::clamp(pixels / glm::vec4(plan.view.size, plan.view.size), 0.0f, 1.0f));
  }
}

void OverlayPass::drawOverlay(const SceneData& scene, const ViewConstants& view, glm::ivec2 corner,
                              const gpu::Target& target, DrawContext& drawContext) {
  target.resume();
  listOverlay(scene, view, corner, listed_);
  if (listed_.empty()) return;
  drawContext.replace(records_, listed_);
  const DrawBatch batch{.shader = &kOverlayShader,
                        .tables = &tables_,
                        .count = static_cast<std::uint32_t>(listed_.size()),
                        .arguments = {view.size, 0}};
  drawContext.draw({&batch, 1},
                   {.variant = variantFor(target), .depth = gpu::DepthUse::None, .blends = true});
}

}  // namespace relief::render
