#include "passes/light_buffers.hpp"

#include "lighting/cell_mask.hpp"
#include "lighting/sky_light.hpp"
#include "passes/shaft_pass.hpp"
#include "passes/shared_layouts.hpp"
#include "plan/decal_bins.hpp"
#include "plan/war_fog_rows.hpp"
#include "scene/colors.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

void describeCascades(const SunFit& fit, const ViewConstants& view, LightBlock& block) {
  const glm::dvec2 origin(glm::dot(view.origin, fit.frame.x), glm::dot(view.origin, fit.frame.y));
  const double originDepth = glm::dot(view.origin - fit.depthOrigin, fit.depthAxis);
  const double side = fit.resolution;
  block.sunDepth = {1 / fit.reach.length(),
                    (glm::dot(view.origin, fit.frame.z) - fit.reach.low) / fit.reach.length(), 1 / side, 0};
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
    // The cascades' slabs are those of the main view, so a mirror takes the first map that holds a point.
    if (view.mirrorHeight) block.ends.at(i) = {1e30f, 1, block.ends.at(i).z, 0};
  }
}

void describeFog(const Environment& environment, const ViewConstants& view, const Bounds& air,
                 LightBlock& block) {
  const Fog& fog = *environment.fog;
  block.fogColor = {linearOf(fog.color),
                    std::log(double{fog.density}) - (fog.falloff * (view.origin.z - fog.height))};
  block.fogShape = {fog.falloff, view.perspective ? 0 : -fog.start, viewDistanceOf(environment.shadows, view),
                    fog.shade};
  block.shaftColor = block.sunColor * fog.shafts;
  if (air.empty()) return;
  block.airLow = {air.low - view.origin, 0};
  block.airHigh = {air.high - view.origin, 0};
  block.shaftGrid = ShaftPass::gridFor(view);
}

void describeSky(const SkyLight& sky, LightBlock& block) {
  block.ambient = {sky.ambient, 0};
  block.skyZenith = {sky.zenith, 0};
  block.skyHorizon = {sky.horizon, 0};
  block.skyGround = {sky.ground, 0};
  for (std::size_t i = 0; i < sky.fit.size(); ++i) block.skyFit.at(i) = {sky.fit.at(i), 0};
}

// Under perspective the scene may all lie behind the eye, and an empty one reaches nowhere.
float backgroundDepthOf(const Bounds& reach, const ViewConstants& view) {
  const double depth = reach.empty() ? 0 : intervalOf(reach.moved(-view.origin), view.frame.axis).high;
  return static_cast<float>(std::clamp(depth, view.perspective ? 1e-3 : -1e9, 1e9));
}

void describeWarFog(const FogOfWar& fog, const WarFogWindow& window, LightBlock& block) {
  block.warGrid = {window.atOrigin, 1 / fog.cellSize, fog.plane == GridPlane::XZ ? 1 : 0};
  block.warQuads = {window.quads, std::max(fog.softness / 2, 1e-3f), 0};
  block.warUnseen = {linearOf(fog.unseenColor), 0};
  block.warRemembered = {linearOf(fog.rememberedTint), fog.rememberedSaturation};
}

void describeCutaways(std::span<const Cutaway> cutaways, const ViewConstants& view, LightBlock& block) {
  for (std::size_t row = 0; const Cutaway& cutaway : cutaways) {
    std::pair<glm::dvec4, glm::dvec4> rows{{glm::dvec3(cutaway.position) - view.origin, cutaway.strength},
                                           {cutaway.height, cutaway.radius, 0, 0}};
    if (const std::optional<sim::Aabb>& box = cutaway.box) {
      // The shader looks two margins behind a solid's face, which a box with no thickness must still hold.
      const glm::dvec3 margin = glm::max(3 * kCutawayMargin - (box->max - box->min), kCutawayMargin);
      rows = {{glm::dvec3(box->min) - margin - view.origin, cutaway.strength},
              {glm::dvec3(box->max) + margin - view.origin, 1}};
    }
    block.cutaways.at(row++) = rows.first;
    block.cutaways.at(row++) = rows.second;
  }
}

// It is a little above the mirror, so that the ground which that lies on hides nothing.
float mirrorHeightOf(const ViewConstants& view) {
  return view.mirrorHeight ? static_cast<float>(*view.mirrorHeight + 2e-3 - view.origin.z) : 0;
}

// `variant` has what does not follow from the scene.
Variant sharedVariantOf(const SceneData& scene, const FramePlan& plan, const LightPlan& light,
                        Variant variant) {
  const Environment& environment = scene.environment;
  const ViewConstants& view = plan.view;
  variant = variant
                .with(Feature::Full, view.perspective || view.nearClip || view.farClip || view.mirrorHeight ||
                                         variant.has(Feature::Msaa))
                .with(Feature::Full, variant.has(Feature::Pick) && scene.settings.samples > 1)
                .with(Feature::Mirror, view.mirrorHeight.has_value())
                .with(Feature::Perspective, view.perspective);
  variant.cutaways = view.mirrorHeight ? 0 : static_cast<int>(scene.cutaways.size());
  if (variant.has(Feature::Pick)) return variant;
  variant.cascades = light.shadows.fit.count;
  variant = variant.with(Feature::Lit, scene.isLit())
                .with(Feature::FogOfWar, scene.warFog.has_value())
                .with(Feature::Fog, environment.fog && environment.fog->density > 0);
  if (!variant.shades()) return variant;
  variant.softness = environment.shadows.softness;
  return variant.with(Feature::Gamma, scene.settings.blending == Blending::Gamma)
      .with(Feature::Sun, environment.sun.has_value())
      .with(Feature::Lights, light.lights.any)
      .with(Feature::Spots, light.lights.anySpots)
      .with(Feature::LightShadows, light.lights.anyShadowed)
      .with(Feature::Scatter, light.lights.anyScatter)
      .with(Feature::Sky, environment.sky.has_value())
      .with(Feature::Shafts, !light.air.empty() && !view.mirrorHeight);
}

}  // namespace

void LightBuffers::setView(const SceneData& scene, const FramePlan& plan, Piece piece) {
  constexpr float kNoClip = 1e30f;
  const ViewConstants& view = plan.view;
  const DepthRange& depths = plan.depths;
  const glm::vec3 originHigh = view.origin;
  const auto number = [](bool isOn) { return isOn ? 1.0f : 0.0f; };
  // Under perspective the range starts in front of the eye, and nothing nearer has a depth.
  const float nearClip = view.nearClip.value_or(view.perspective ? depths.nearDepth : -kNoClip);
  FrameBlock block{.rowX = view.rowX,
                   .rowY = view.rowY,
                   .rowW = view.rowW,
                   .axis = view.frame.axis,
                   .pixelsPerUnit = view.pixelsPerUnit,
                   .originHigh = originHigh,
                   .perspective = number(view.perspective),
                   .originLow = view.origin - glm::dvec3(originHigh),
                   .ySort = number(view.ySort),
                   .depthAxis = plan.cards.depthAxis,
                   .stepPixels = depths.stepPixels,
                   .depths = {depths.nearDepth, depths.farDepth},
                   .clipDepths = {nearClip, view.farClip.value_or(kNoClip)},
                   .size = view.size,
                   .layerSlots = static_cast<float>(depths.layerSlots),
                   .linear = number(scene.settings.blending == Blending::Linear),
                   .biasSlack = depths.biasSlack,
                   .snapsSprites = number(view.snapsSprites),
                   .mirrorHeight = mirrorHeightOf(view),
                   .time = static_cast<float>(std::fmod(scene.seconds, kTimePeriod)),
                   .cornerInWhole = piece.corner,
                   .wholeSize = piece.whole,
                   .resolution = piece.resolution};
  const glm::mat3 pointFromPixel = view.pointFromPixel();
  for (int i = 0; i < 3; ++i) block.pointFromPixel.at(i) = {pointFromPixel[i], 0};
  if (const std::optional<Wind>& wind = scene.environment.wind) {
    block.wind = glm::normalize(wind->direction) * wind->strength;
    block.gusts = wind->gusts;
  }
  pushers_ = scene.pushers;
  const std::size_t count = std::min<std::size_t>(pushers_.size(), kMaxPushers);
  std::ranges::partial_sort(
      pushers_, pushers_.begin() + static_cast<std::ptrdiff_t>(count), {},
      [&](glm::vec4 pusher) { return glm::distance(glm::dvec2(pusher), glm::dvec2(view.center)); });
  std::copy_n(pushers_.begin(), count, block.pushers.begin());
  block.pusherCount = static_cast<float>(count);
  frame_.writeAndBind(std::as_bytes(std::span(&block, 1)));
}

Variant LightBuffers::update(const SceneData& scene, const FramePlan& plan, const LightPlan& light,
                             const ProbeGrid* probes, Variant variant, std::span<const glm::vec2> samples,
                             DrawContext& drawContext) {
  samples = samples.first(std::min<std::size_t>(samples.size(), kMostSamples));
  binDecals(scene, plan.view, decalRows_);
  variant.samples = static_cast<int>(samples.size());
  variant = sharedVariantOf(
      scene, plan, light,
      variant.with(Feature::Msaa, !samples.empty())
          .with(Feature::Bounce, probes != nullptr)
          .with(Feature::Decals, variant.show == 0 && !variant.has(Feature::Pick) && !decalRows_.empty()));
  // A program that declares the block needs a buffer there, even if it reads nothing.
  drawContext.reserve(block_, sizeof(LightBlock), Slack::Quarter);
  drawContext.bufferOf(block_).bindAsLightBlock();
  if (!variant.shades() && samples.empty() && !scene.hasEffects && plan.batches.highlights.empty() &&
      scene.waters.waters.used() == 0)
    return variant;

  const Environment& environment = scene.environment;
  LightBlock block{
      .viewAxis = {plan.view.frame.axis, 0},
      .bins = {std::ldexp(1.0f, -light.lights.binShift), light.lights.columns, light.shadows.lightResolution,
               0},
      .seenDepths = {plan.depths.seen, backgroundDepthOf(light.reach, plan.view), mirrorHeightOf(plan.view)},
      .background = floatsOf(scene.settings.background, true),
      .worldPixel = {64.0f - plan.view.worldPixel(64), 0, 0}};
  describeSky(SkyLight(environment), block);
  if (probes != nullptr) {
    block.probeGrid = {(plan.view.origin - probes->origin) / probes->spacing, 1 / probes->spacing};
    block.probeChunks = {probes->chunks, 0};
    drawContext.bind(*probes->table, gpu::Unit::Probes);
  }
  rows_.clear();
  if (variant.has(Feature::Lights)) {
    appendRows(rows_, light.lights.records);
    block.tableRows.x = static_cast<float>(rows_.size());
    appendRows(rows_, light.lights.bins);
    block.tableRows.y = static_cast<float>(rows_.size());
    appendRowBytes(rows_, std::as_bytes(std::span(light.lights.entries)));
  }
  block.tableRows.z = static_cast<float>(rows_.size());
  appendRows(rows_, decalRows_);
  block.tableRows.w = static_cast<float>(rows_.size());
  if (variant.has(Feature::FogOfWar))
    describeWarFog(scene.warFog->fog, appendWarFog(scene, plan, rows_), block);
  drawContext.replace(table_, rows_);
  drawContext.bind(table_, gpu::Unit::LightTable);
  for (std::size_t i = 0; i < samples.size(); ++i) block.samples.at(i) = {samples[i] - 0.5f, 0, 0};
  if (environment.sun) {
    const SunFit& fit = light.shadows.fit;
    const SunFrame frame = fit.count > 0 ? fit.frame : SunFrame::of(environment.sun->direction);
    block.sunColor = {linearOf(environment.sun->color) * environment.sun->intensity, 0};
    block.sunX = {frame.x, 0};
    block.sunY = {frame.y, 0};
    block.sunZ = {frame.z, 0};
  }
  describeCutaways(scene.cutaways, plan.view, block);
  if (variant.cascades > 0) describeCascades(light.shadows.fit, plan.view, block);
  if (variant.has(Feature::Fog)) describeFog(environment, plan.view, light.air, block);
  drawContext.replace(block_, std::span(&block, 1));
  drawContext.bufferOf(block_).bindAsLightBlock();
  return variant;
}

}  // namespace relief::render
