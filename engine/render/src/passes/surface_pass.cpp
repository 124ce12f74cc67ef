#include "passes/surface_pass.hpp"

#include <relief/render/gpu/renderer.hpp>

#include "plan/planner.hpp"

namespace relief::render {
namespace {

gpu::Pipeline pipelineOf(const Variant& variant, Painter& painter) {
  const bool soft = variant.has(Feature::Translucent);
  const bool counts = variant.show == static_cast<int>(Show::Overdraw);
  const gpu::DepthUse depth =
      soft && variant.show != kShowMark ? gpu::DepthUse::Test : gpu::DepthUse::TestAndWrite;
  return {.program = painter.program(variant),
          .depth = counts ? gpu::DepthUse::None : depth,
          .blends = (soft && variant.show < kShowPick) || counts,
          .clips = variant.has(Feature::Full),
          .alphaToCoverage = variant.has(Feature::Cutout) && variant.samples > 0 && !soft && !counts};
}

Variant withMaps(const Variant& look, const Atlas& atlas) {
  return look.with(Feature::NormalMaps, look.has(Feature::Lit) && atlas.hasNormalMaps())
      .with(Feature::EmissiveMaps, look.has(Feature::Lit) && atlas.hasEmissiveMaps());
}

void drawArt(const SurfacePass& pass, const Variant& look, const Stretch& stretch) {
  if (stretch.first == stretch.end) return;
  const Variant variant = pass.painter.withEffect(withMaps(look, pass.scene.atlas), stretch.effect);
  pass.buffers.bindList(look.has(Feature::Translucent) ? SceneBuffers::List::Translucent
                                                       : SceneBuffers::List::Solid);
  pass.painter.drawQuads(pipelineOf(variant, pass.painter), stretch.first, stretch.end - stretch.first);
}

// `mark` is for kShowMark.
void drawBatch(const SurfacePass& pass, Variant look, const BodyBatch& batch, std::uint32_t mark = 0) {
  look.shader = Shader::Body;
  look = pass.painter.withEffect(pass.painter.prepare(batch, look),
                                 pass.scene.library.material(batch.material).effect);
  gpu::Pipeline pipeline = pipelineOf(look, pass.painter);
  if (mark != 0 && pipeline.program != nullptr) pipeline.program->setArguments(glm::uvec4(mark));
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

void drawSwarm(const SurfacePass& pass, const Variant& look, const Swarm& swarm) {
  drawBatch(pass, look.with(Feature::Motes),
            {.mesh = swarm.mesh.mesh,
             .material = swarm.mesh.material,
             .first = swarm.group,
             .count = pass.plan.motes.groups[swarm.group].count});
}

gpu::Pipeline motePipelineOf(const SurfacePass& pass, Variant look, std::uint8_t allNeeds) {
  const auto needs = [&](unsigned any) { return (allNeeds & any) != 0; };
  if (!needs(MoteNeeds::kArt | MoteNeeds::kLit)) look = look.unlit();
  if (needs(MoteNeeds::kArt | MoteNeeds::kParticles)) look = withMaps(look, pass.scene.atlas);
  pass.buffers.bindList(SceneBuffers::List::Translucent);
  return pipelineOf(look.with(Feature::Motes)
                        .with(Feature::Art, needs(MoteNeeds::kArt))
                        .with(Feature::Particles, needs(MoteNeeds::kParticles))
                        .with(Feature::Splats, needs(MoteNeeds::kSplats))
                        .with(Feature::Harmonics, needs(MoteNeeds::kHarmonics))
                        .with(Feature::Soft, needs(MoteNeeds::kSoft) && look.show != kShowPick),
                    pass.painter);
}

void drawMotes(const SurfacePass& pass, const Variant& look, std::size_t index) {
  const MotePlan& plan = pass.plan.motes;
  pass.painter.drawQuads(motePipelineOf(pass, look, pass.repertoire.covering(plan.runs[index].needs)),
                         pass.motes.runs(), index,
                         index == 0 ? plan.header.artQuads + plan.sortedAlive + plan.splats : 0);
}

void rehearseLook(const SurfacePass& pass, const Variant& look) {
  const Repertoire& repertoire = pass.repertoire;
  const Variant soft = look.with(Feature::Translucent);
  for (const EffectId effect : repertoire.artEffects) {
    for (const Variant& either : {look, soft}) drawArt(pass, either, {Stretch::Kind::Art, 0, 1, effect});
  }
  for (const Repertoire::BodyKind& kind : repertoire.bodies)
    drawBatch(pass, (kind.blends ? soft : look).with(Feature::Motes, kind.isSwarm), kind.batch);
  for (const std::uint8_t needs : repertoire.moteNeeds)
    pass.painter.drawQuads(motePipelineOf(pass, soft, needs), 0, 1);
}

}  // namespace

bool SurfacePass::readsDepth() const {
  return std::ranges::any_of(plan.motes.runs,
                             [](const MoteRun& run) { return (run.needs & MoteNeeds::kSoft) != 0; });
}

void SurfacePass::drawSolid() const {
  for (const Stretch& stretch : plan.solidStretches) drawArt(*this, look, stretch);
  for (const Swarm& swarm : plan.motes.swarms) {
    if (!swarm.blends) drawSwarm(*this, look, swarm);
  }
  for (const BodyBatch& batch : plan.solidBodies) drawBatch(*this, look, batch);
}

void SurfacePass::drawTranslucent() const {
  const Variant soft = look.with(Feature::Translucent);
  for (const Stretch& stretch : plan.stretches) {
    switch (stretch.kind) {
      case Stretch::Kind::Art: drawArt(*this, soft, stretch); break;
      case Stretch::Kind::Bodies: drawBatch(*this, soft, plan.blendedBodies[stretch.first]); break;
      case Stretch::Kind::Swarm: drawSwarm(*this, soft, plan.motes.swarms[stretch.first]); break;
      case Stretch::Kind::Motes: drawMotes(*this, soft, stretch.first); break;
    }
  }
}

void SurfacePass::rehearse() const {
  Variant plain = look;
  if (repertoire.hasFiltered && !needsFullProgram(scene, plan.lens)) {
    rehearseLook(*this, look.with(Feature::Full));
    plain = look.without(Feature::Full);
  }
  rehearseLook(*this, plain);
}

void SurfacePass::drawMarks() const {
  const Variant marking = Variant{.show = kShowMark}
                              .with(Feature::Translucent)
                              .with(Feature::Full, look.has(Feature::Full))
                              .with(Feature::Perspective, look.has(Feature::Perspective));
  for (std::uint32_t number = 1; const Mark& mark : plan.marks) {
    if (const gpu::Program* program = mark.firstQuad < mark.endQuad ? painter.program(marking) : nullptr) {
      program->setArguments(glm::uvec4(number));
      buffers.bindList(SceneBuffers::List::Marked);
      painter.drawQuads(pipelineOf(marking, painter), mark.firstQuad, mark.endQuad - mark.firstQuad);
    }
    for (std::uint32_t i = mark.firstBatch; i < mark.endBatch; ++i)
      drawBatch(*this, marking, plan.markedBodies[i], number);
    ++number;
  }
}

}  // namespace relief::render
