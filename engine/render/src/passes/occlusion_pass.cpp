#include "passes/occlusion_pass.hpp"

#include "gpu/requests.hpp"
#include "passes/shadow_pass.hpp"

namespace relief::render {
namespace {

constexpr std::array kOcclusionOptions{"FLANKS"};
constexpr Shader kOcclusionShader{"passes/occlusion", Shader::Kind::Screen, kOcclusionOptions};

}  // namespace

ViewConstants OcclusionPass::widened(const ViewConstants& view, const AmbientOcclusion& settings) {
  // The margin grows in steps, so that a zoom seldom needs a new target.
  constexpr int kStep = 32;
  constexpr double kWidest = 256;
  const glm::ivec2 size = view.size;
  const double depth = view.perspective ? std::max(glm::distance(view.center, view.origin), 1.0) : 1;
  const auto pixels = static_cast<int>(std::min(settings.radius * view.pixelsPerUnit / depth + 2, kWidest));
  const int room = (gpu::maxTargetSide(context_) - std::max(size.x, size.y)) / 2;
  margin_ = std::min(pixels + kStep - 1, room) / kStep * kStep;
  return view.cropped({glm::ivec2(-margin_), size + (2 * margin_)});
}

void OcclusionPass::drawFlanks(const FlankMaps& flanks, DrawContext& drawContext) {
  const ShadowPlan& plan = flanks.shadows;
  const gpu::LayersFormat format{glm::ivec2(plan.fit.resolution), kFlanks, gpu::TexelFormat::Depth};
  if (flanks_.format() != format) flanks_ = gpu::TextureArray(context_, format);
  for (int layer = 0; layer < kFlanks; ++layer) {
    layers_.beginDepth(flanks_, layer);
    layers_.limitTo({{0, 0}, format.size}, format.size);
    layers_.clearDepth();
    if (const auto step = std::ranges::find(plan.steps, layer, &ShadowStep::layer); step != plan.steps.end())
      drawCasters(plan, *step, drawContext);
  }
  flanks_.bind(gpu::Unit::Flanks);
}

void OcclusionPass::draw(const SurfacePass& ids, const FlankMaps& flanks, const AmbientOcclusion& settings,
                         const SceneColors& colors) {
  const Variant variant{.shader = &kOcclusionShader, .options = flanks.strength > 0 ? 1U : 0U};
  if (flanks.strength > 0) drawFlanks(flanks, ids.drawContext);
  const ViewConstants& view = ids.plan.view;
  const glm::ivec2 size = view.size;
  if (ids_.format().size != size) {
    ids_ = gpu::Target(context_, {.size = size, .precise = true, .holdsIds = true});
    noisy_ = gpu::TextureArray(context_, {size, 1, gpu::TexelFormat::Bytes});
  }
  ids_.begin(kTransparent);
  ids.drawOpaque();

  layers_.beginColors(noisy_);
  // WebGL refuses a draw whose target is bound to any sampler of its program, so both get the ids here.
  ids_.color().bind(gpu::Unit::Source);
  ids_.color().bind(gpu::Unit::Blurred);
  const glm::vec2 unseen = glm::vec2(static_cast<float>(std::max(margin_ - 2, 0))) / view.size;
  std::array<glm::vec4, 2 + std::tuple_size_v<decltype(flanks.rows)>> values{
      glm::vec4(settings.radius, 4.0f - view.worldPixel(4), 0),
      glm::vec4(flanks.strength, flanks.depthUnits, flanks.texel, 0)};
  std::ranges::copy(flanks.rows, values.begin() + 2);
  ids.drawContext.cover(variant, values, false, {unseen, 1.0f - unseen});
  layers_.beginColors(colors.layers(), kOcclusionLayer);
  noisy_.bind(gpu::Unit::Blurred);
  ids.drawContext.cover(variant, std::array{glm::vec4(settings.radius, margin_, settings.strength, 1)});
}

}  // namespace relief::render
