#include "passes/light_buffers.hpp"

#include "passes/shaft_pass.hpp"
#include "plan/decal_bins.hpp"
#include "plan/light/cell_mask.hpp"
#include "scene/colors.hpp"

namespace relief::render {
namespace {

void describeCascades(const SunFit& fit, const Lens& lens, LightBlock& block) {
  const glm::dvec2 origin(glm::dot(lens.origin, fit.frame.x), glm::dot(lens.origin, fit.frame.y));
  const double originDepth = lens.perspective ? 0 : glm::dot(lens.origin, glm::dvec3(lens.frame.axis));
  const double side = fit.resolution;
  block.sunDepth = {1 / fit.reach.length(),
                    (glm::dot(lens.origin, fit.frame.z) - fit.reach.low) / fit.reach.length(), 1 / side, 0};
  for (int i = 0; i < fit.count; ++i) {
    const Cascade& cascade = fit.cascades.at(i);
    const CellGrid grid(fit, cascade);
    const SunRect drawn = grid.rectOf(grid.cellsOf(cascade.neededWithRim()));
    const glm::dvec2 rim = cascade.texel * double{kMapRim - 1};
    block.windows.at(i) = {drawn.low + rim - origin, drawn.high - rim - origin};
    block.mappings.at(i) = {1.0 / cascade.texel, glm::mod(origin / cascade.texel, side)};
    block.ends.at(i) = {cascade.depths.high + cascade.fade - originDepth,
                        cascade.fade > 0 ? 1 / cascade.fade : 0, std::max(cascade.texel.x, cascade.texel.y),
                        0};
  }
}

void describeFog(const Environment& environment, const Lens& lens, const Bounds& air, LightBlock& block) {
  const Fog& fog = *environment.fog;
  block.fogColor = {linearOf(fog.color),
                    std::log(double{fog.density}) - (fog.falloff * (lens.origin.z - fog.height))};
  block.fogShape = {fog.falloff, lens.perspective ? 0 : -fog.start, viewDistanceOf(environment.shadows, lens),
                    fog.shade};
  block.shaftColor = block.sunColor * fog.shafts;
  if (air.empty()) return;
  block.airLow = {air.low - lens.origin, 0};
  block.airHigh = {air.high - lens.origin, 0};
  block.shaftGrid = ShaftPass::gridFor(lens);
}

void describeCutaways(std::span<const Cutaway> cutaways, const Lens& lens, LightBlock& block) {
  for (std::size_t row = 0; const Cutaway& cutaway : cutaways) {
    const std::optional<sim::Aabb>& box = cutaway.box;
    block.cutaways.at(row++) = {glm::dvec3(box ? box->min : cutaway.position) - lens.origin,
                                cutaway.strength};
    block.cutaways.at(row++) = box ? glm::vec4(glm::dvec3(box->max) - lens.origin, 1)
                                   : glm::vec4(cutaway.height, cutaway.radius, 0, 0);
  }
}

// `look` has what does not follow from the scene.
Variant lookOf(const SceneData& scene, const FramePlan& plan, const LightPlan& light, Variant look) {
  const Environment& environment = scene.environment;
  look = look.with(Feature::Full, plan.needsFullProgram).with(Feature::Perspective, plan.lens.perspective);
  look.cutaways = static_cast<int>(scene.cutaways.size());
  if (look.show == kShowPick) return look;
  look.cascades = light.shadows.fit.count;
  look = look.with(Feature::Lit, scene.isLit())
             .with(Feature::Fog, environment.fog && environment.fog->density > 0);
  if (!look.shades()) return look;
  look.softness = environment.shadows.softness;
  return look.with(Feature::Gamma, scene.settings.blending == Blending::Gamma)
      .with(Feature::Sun, environment.sun.has_value())
      .with(Feature::Lights, light.lights.any)
      .with(Feature::Spots, light.lights.anySpots)
      .with(Feature::LightShadows, light.lights.anyShadowed)
      .with(Feature::Shafts, !light.air.empty());
}

}  // namespace

LightBuffers::LightBuffers(gpu::Context& context)
    : block_(context, 4, gpu::Stage::Any),
      records_(context, 4, gpu::Stage::Any),
      bins_(context, 2, gpu::Stage::Any),
      entries_(context, 1, gpu::Stage::Any),
      decals_(context, 4, gpu::Stage::Any) {}

Variant LightBuffers::update(const SceneData& scene, const FramePlan& plan, const LightPlan& light, int show,
                             std::span<const glm::vec2> samples, Painter& painter) {
  samples = samples.first(std::min<std::size_t>(samples.size(), kMostSamples));
  binDecals(scene, plan.lens, decalRows_);
  const Variant look = lookOf(scene, plan, light,
                              Variant{.samples = static_cast<int>(samples.size()), .show = show}.with(
                                  Feature::Decals, show == 0 && !decalRows_.empty()));
  if (!look.shades() && samples.empty() && scene.effects.empty() && plan.marks.empty()) return look;
  painter.send(decals_, decalRows_);
  decals_.bind(gpu::Unit::Decals);

  const Environment& environment = scene.environment;
  LightBlock block{.viewAxis = {plan.lens.frame.axis, 0},
                   .ambient = {linearOf(environment.ambient.value_or(kBlack)), 0},
                   .bins = {std::ldexp(1.0f, -light.lights.binShift), light.lights.columns,
                            light.shadows.lightResolution, 0},
                   .seenDepths = {plan.seenDepths, 0, 0}};
  for (std::size_t i = 0; i < samples.size(); ++i) block.samples.at(i) = {samples[i] - 0.5f, 0, 0};
  if (environment.sun) {
    const SunFrame frame = SunFrame::of(environment.sun->direction);
    block.sunColor = {linearOf(environment.sun->color) * environment.sun->intensity, 0};
    block.sunX = {frame.x, 0};
    block.sunY = {frame.y, 0};
    block.sunZ = {frame.z, 0};
  }
  describeCutaways(scene.cutaways, plan.lens, block);
  if (look.cascades > 0) describeCascades(light.shadows.fit, plan.lens, block);
  if (look.has(Feature::Fog)) describeFog(environment, plan.lens, light.air, block);
  painter.sendBytes(block_, std::as_bytes(std::span(&block, 1)));
  block_.bindAsLightBlock();

  if (look.has(Feature::Lights)) {
    painter.send(records_, light.lights.records);
    painter.send(bins_, light.lights.bins);
    painter.send(entries_, light.lights.entries);
    records_.bind(gpu::Unit::LightRecords);
    bins_.bind(gpu::Unit::LightBins);
    entries_.bind(gpu::Unit::LightEntries);
  }
  return look;
}

}  // namespace relief::render
