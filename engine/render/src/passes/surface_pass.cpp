#include "passes/surface_pass.hpp"

#include <relief/render/gpu/renderer.hpp>

namespace relief::render {
namespace {

gpu::Pipeline pipelineOf(const Variant& variant, Painter& painter) {
  const bool soft = variant.has(Feature::Translucent);
  const bool counts = variant.show == static_cast<int>(Show::Overdraw);
  const gpu::DepthUse depth = soft ? gpu::DepthUse::Test : gpu::DepthUse::TestAndWrite;
  return {.program = painter.program(variant),
          .depth = counts ? gpu::DepthUse::None : depth,
          .blends = soft || counts,
          .clips = variant.has(Feature::Full),
          .alphaToCoverage = variant.has(Feature::Cutout) && variant.samples > 0 && !soft && !counts};
}

void drawArt(const SurfacePass& pass, const Variant& look, std::size_t first, std::size_t end) {
  if (first == end) return;
  const Atlas& atlas = pass.scene.atlas;
  const Variant variant = look.with(Feature::NormalMaps, look.has(Feature::Lit) && atlas.hasNormalMaps())
                              .with(Feature::EmissiveMaps, look.has(Feature::Lit) && atlas.hasEmissiveMaps());
  pass.buffers.bindList(look.has(Feature::Translucent) ? SceneBuffers::List::Translucent
                                                       : SceneBuffers::List::Solid);
  pass.painter.drawQuads(pipelineOf(variant, pass.painter), first, end - first);
}

void drawBatch(const SurfacePass& pass, Variant look, const BodyBatch& batch) {
  look.shader = Shader::Body;
  gpu::Pipeline pipeline = pipelineOf(pass.painter.prepare(batch, look), pass.painter);
  if (batch.mesh) {
    const Lens& lens = pass.plan.lens;
    const bool viewMirrors =
        glm::dot(glm::cross(glm::vec3(lens.rowY), glm::vec3(lens.rowX)), lens.frame.axis) < 0;
    pipeline.front = batch.mirrored != viewMirrors ? gpu::Winding::Clockwise : gpu::Winding::Anticlockwise;
    pipeline.cullsBacks = !pass.scene.library.material(batch.material).doubleSided;
  }
  pass.buffers.bindList(SceneBuffers::List::Bodies);
  pass.painter.drawBodies(pipeline, batch);
}

}  // namespace

void SurfacePass::drawSolid() const {
  drawArt(*this, look, 0, plan.solid.size() / plan.wordsPerQuad);
  for (const BodyBatch& batch : plan.solidBodies) drawBatch(*this, look, batch);
}

void SurfacePass::drawTranslucent() const {
  const Variant soft = look.with(Feature::Translucent);
  std::size_t drawn = 0;
  for (const BodyBatch& batch : plan.blendedBodies) {
    drawArt(*this, soft, std::exchange(drawn, batch.quadsBefore), batch.quadsBefore);
    drawBatch(*this, soft, batch);
  }
  drawArt(*this, soft, drawn, plan.translucent.size() / plan.wordsPerQuad);
}

}  // namespace relief::render
