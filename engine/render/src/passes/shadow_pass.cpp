#include "passes/shadow_pass.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>

namespace relief::render {

ShadowPass::ShadowPass(gpu::Context& context)
    : context_(context), target_(context), quads_(context, 4), bodies_(context, 4) {}

void ShadowPass::resize(ShadowMaps maps, int side, int layers) {
  const gpu::LayersFormat format{{side, side}, layers, gpu::TexelFormat::Depth};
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

std::size_t ShadowPass::draw(const ShadowPlan& plan, Painter& painter) {
  resize(ShadowMaps::Still, plan.fit.resolution, plan.fit.count);
  resize(ShadowMaps::Live, plan.fit.resolution, plan.usesLive ? plan.fit.count : 0);
  resize(ShadowMaps::Lights, plan.lightResolution, plan.lightLayers);
  painter.send(quads_, plan.quads);
  painter.send(bodies_, plan.bodyRecords);

  std::size_t texels = 0;
  for (const ShadowStep& step : plan.steps) {
    target_.beginDepth(texture(step.maps), step.layer, step.texels);
    switch (step.kind) {
      case ShadowStep::Kind::Clear:
        target_.clearDepth();
        texels += static_cast<std::size_t>(step.texels.size.x) * step.texels.size.y;
        break;
      case ShadowStep::Kind::CopyStill:
        target_.copyDepth(texture(ShadowMaps::Still), step.layer, step.texels);
        break;
      case ShadowStep::Kind::Draw: drawCasters(plan, step, painter); break;
    }
  }
  texture(plan.usesLive ? ShadowMaps::Live : ShadowMaps::Still).bind(gpu::Unit::SunMaps);
  texture(ShadowMaps::Lights).bind(gpu::Unit::LightMaps);
  return texels;
}

void ShadowPass::rehearse(const Repertoire& repertoire, Painter& painter) {
  const ShadowMaps maps =
      texture(ShadowMaps::Still).format().size.x > 0 ? ShadowMaps::Still : ShadowMaps::Lights;
  if (texture(maps).format().size.x == 0) return;
  ShadowPlan plan;
  for (const Repertoire::BodyKind& kind : repertoire.bodies) {
    if (kind.casts) plan.batches.push_back(kind.casterBatch);
  }
  if (repertoire.hasCastingSplats) plan.clouds.push_back({glm::mat4(1), 0, 1});
  ShadowStep step{ShadowStep::Kind::Draw, maps};
  step.quadCount = 1;
  step.batchCount = plan.batches.size();
  step.cloudCount = plan.clouds.size();
  target_.beginDepth(texture(maps), 0, {});
  drawCasters(plan, step, painter);
}

void ShadowPass::drawCasters(const ShadowPlan& plan, const ShadowStep& step, Painter& painter) {
  const auto pipelineOf = [&](const Variant& variant) {
    const gpu::Program* program = painter.program(variant);
    if (program != nullptr) program->setClipFromRecords(step.clipFromRecords);
    return gpu::Pipeline{.program = program};
  };
  if (step.quadCount > 0) {
    quads_.bind(0);
    painter.drawQuads(pipelineOf({Shader::ArtCaster}), step.firstQuad, step.quadCount);
  }
  bodies_.bind(0);
  for (const BodyBatch& batch : std::span(plan.batches).subspan(step.firstBatch, step.batchCount))
    painter.drawBodies(pipelineOf(painter.prepare(batch, {Shader::BodyCaster})), batch);
  for (const CloudCaster& cloud : std::span(plan.clouds).subspan(step.firstCloud, step.cloudCount)) {
    const gpu::Program* program = painter.program({Shader::SplatCaster});
    if (program == nullptr) return;
    const auto run = gpu::QuadRun::of(cloud.firstRecord, cloud.firstRecord + cloud.count);
    program->setClipFromRecords(cloud.clipFromSplats);
    program->setArguments({run.first, run.end, texture(step.maps).format().size.x, 0});
    painter.drawQuads({.program = program}, run);
  }
}

}  // namespace relief::render
