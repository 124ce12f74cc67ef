#include "passes/shadow_pass.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>

#include "gpu/requests.hpp"

namespace relief::render {

void drawCasters(const ShadowPlan& plan, const ShadowStep& step, DrawContext& drawContext) {
  drawContext.draw(std::span(plan.batches).subspan(step.firstBatch, step.endBatch - step.firstBatch),
                   {.clipFromRecords = step.clipFromRecords, .origin = step.origin});
}

void ShadowPass::resize(ShadowMaps maps, int side, int layers) {
  const bool compares = maps != ShadowMaps::Lights && !gpu::capsOf(context_).textureGather;
  const gpu::LayersFormat format{{side, side}, layers, gpu::TexelFormat::Depth, compares, 1, compares};
  if (layers > 0 && texture(maps).format() != format) texture(maps) = gpu::TextureArray(context_, format);
}

int ShadowPass::fittingSide(int wanted, int layers) {
  const auto [known, isNew] = fittingSides_.try_emplace({wanted, layers}, wanted);
  int& side = known->second;
  if (!isNew) return side;
  while (side / 2 >= kMinShadowResolution &&
         !gpu::canHold(context_, {{side, side}, layers, gpu::TexelFormat::Depth}))
    side /= 2;
  if (side != wanted) {
    log(LogLevel::Warning,
        fmt::format("this driver cannot hold {} shadow maps of {} texels a side, so they have {}", layers,
                    wanted, side));
  }
  return side;
}

std::size_t ShadowPass::draw(const ShadowPlan& plan, DrawContext& drawContext) {
  if (plan.takesNext) std::swap(texture(ShadowMaps::Still), texture(ShadowMaps::Next));
  resize(ShadowMaps::Still, plan.fit.resolution, plan.fit.count);
  resize(ShadowMaps::Next, plan.fit.resolution, plan.usesNext ? plan.fit.count : 0);
  resize(ShadowMaps::Live, plan.fit.resolution, plan.usesLive ? plan.fit.count : 0);
  resize(ShadowMaps::Lights, plan.lightResolution, plan.lightLayers);
  std::size_t texels = 0;
  std::optional<std::pair<ShadowMaps, int>> begun;
  for (const ShadowStep& step : plan.steps) {
    if (std::exchange(begun, {{step.maps, step.layer}}) != std::pair(step.maps, step.layer))
      target_.beginDepth(texture(step.maps), step.layer);
    target_.limitTo(step.texels, texture(step.maps).format().size);
    if (step.maps == ShadowMaps::Lights) target_.setViewport(step.texels);
    switch (step.kind) {
      case ShadowStep::Kind::Clear:
        target_.clearDepth();
        texels += static_cast<std::size_t>(step.texels.size.x) * step.texels.size.y;
        break;
      case ShadowStep::Kind::CopyStill:
        target_.copyDepth(texture(ShadowMaps::Still), step.layer, step.texels);
        break;
      case ShadowStep::Kind::Draw: drawCasters(plan, step, drawContext); break;
    }
  }
  texture(plan.usesLive ? ShadowMaps::Live : ShadowMaps::Still).bind(gpu::Unit::SunMaps);
  texture(ShadowMaps::Lights).bind(gpu::Unit::LightMaps);
  return texels;
}

bool ShadowPass::beginWarmUp() {
  for (gpu::TextureArray& maps : maps_) {
    if (maps.format().layers == 0) continue;
    target_.beginDepth(maps, 0);
    target_.limitTo({}, maps.format().size);
    return true;
  }
  return false;
}

}  // namespace relief::render
