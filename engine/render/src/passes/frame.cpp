#include "passes/frame.hpp"

#include <chrono>
#include <cstdlib>

#include "passes/surface_pass.hpp"

namespace relief::render {
namespace {

// In the order of FrameDrawer::Pass.
constexpr std::array kPassNames{"plan", "particles", "sort", "shadows", "shafts", "solid", "translucent"};

// RELIEF_CROP=0 or 1 overrides the choice, so that either way can be tested and timed on any driver.
HiddenPixels hiddenPixelsOn(const Device& device) {
  const char* setting = std::getenv("RELIEF_CROP");
  const bool crops = setting != nullptr ? std::string_view(setting) != "0" : device.isSoftware();
  return crops ? HiddenPixels::Cropping : HiddenPixels::DepthTest;
}

}  // namespace

FrameDrawer::FrameDrawer(const Device& device)
    : context_(device.context()),
      hiddenPixels_(hiddenPixelsOn(device)),
      buffers_(context_),
      lightBuffers_(context_),
      painter_(context_),
      motes_(device),
      shadows_(context_),
      shafts_(context_) {
  clearStats();
}

Result<void> FrameDrawer::warmUp() {
  for (const bool soft : {false, true}) {
    for (const bool full : {false, true})
      painter_.program(Variant{}.with(Feature::Translucent, soft).with(Feature::Full, full));
  }
  return painter_.outcome().map([](std::size_t) {});
}

void FrameDrawer::clearStats() {
  stats = {.cascades = std::move(stats.cascades), .passes = std::move(stats.passes)};
  stats.cascades.clear();
  stats.passes.clear();
  for (const char* name : kPassNames) stats.passes.push_back({name});
}

Result<void> FrameDrawer::draw(const SceneData& scene, const View& view, bool precise) {
  const Result<Lens> lens = Lens::from(view);
  if (!lens) return fail(lens.error());
  const bool picture = show == Show::Picture;
  const gpu::ErrorWatch errors(context_);
  Result<void> outcome = runPasses(scene, *lens,
                                   {view.size, picture && scene.settings.blending == Blending::Linear,
                                    picture && precise, scene.settings.samples})
                             .and_then([&] { return errors.check(); });
  if (!outcome) {
    forgetShadows();
    shadows_.release();
    planner_.forgetMotes();
    motes_.release();
    target_ = {};
  }
  return outcome;
}

template <class Work>
void FrameDrawer::run(Pass pass, const gpu::FrameState& state, Work work) {
  PassStats& counts = stats.passes[static_cast<std::size_t>(pass)];
  const auto start = std::chrono::steady_clock::now();
  const int drawCalls = counts.drawCalls;
  painter_.countInto(counts);
  work();
  if (timesGpu) state.finish();
  counts.milliseconds +=
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  stats.drawCalls += counts.drawCalls - drawCalls;
}

Result<void> FrameDrawer::runPasses(const SceneData& scene, const Lens& lens,
                                    const gpu::TargetFormat& format) {
  const gpu::FrameState state(context_);
  const bool picture = show == Show::Picture;
  painter_.beginFrame(scene);
  if (target_.format() != format) target_ = gpu::Target(context_, format);

  const FramePlan* plan = nullptr;
  Result<std::size_t> uploaded;
  run(Pass::Plan, state, [&] {
    plan = &planner_.plan(scene, lens, picture ? hiddenPixels_ : HiddenPixels::DepthTest);
    uploaded = buffers_.update(scene, *plan);
  });
  if (!uploaded) return fail(uploaded.error());

  run(Pass::Particles, state, [&] { motes_.step(scene, plan->motes, painter_); });
  run(Pass::Sort, state, [&] { motes_.sort(scene, plan->motes, painter_); });
  buffers_.bindTables();

  SurfacePass surfaces{scene, *plan, buffers_, motes_, {}, painter_};
  run(Pass::Shadows, state, [&] {
    const LightPlan& light = lightPlanner_.plan(scene, lens);
    stats.shadowTexels += shadows_.draw(light.shadows, painter_);
    surfaces.look = lightBuffers_.update(scene, *plan, light, show, target_.samplePlaces(), painter_);
    count(*plan, light);
  });
  run(Pass::Shafts, state, [&] { shafts_.draw(format.size, surfaces.look, painter_); });
  run(Pass::Solid, state, [&] {
    target_.begin(picture ? scene.settings.background : kBlack);
    surfaces.drawSolid();
  });
  run(Pass::Translucent, state, [&] {
    if (surfaces.readsDepth()) target_.showDepth();
    surfaces.drawTranslucent();
    target_.end();
  });
  return painter_.outcome().map([&](std::size_t bytes) { stats.uploadedBytes += *uploaded + bytes; });
}

void FrameDrawer::count(const FramePlan& plan, const LightPlan& light) {
  stats.sprites += plan.sprites;
  stats.tiles += plan.tiles;
  stats.meshes += plan.bodies;
  motes_.count(plan.motes, stats);
  stats.lights += light.lights.any ? static_cast<int>(light.lights.records.size()) : 0;
  stats.shadowedLights += static_cast<int>(light.lights.shadowed().size());
  const SunFit& fit = light.shadows.fit;
  if (fit.count > 0) stats.cascades.clear();
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count))
    stats.cascades.push_back(
        {cascade.depths.low, cascade.depths.high, std::max(cascade.texel.x, cascade.texel.y)});
}

}  // namespace relief::render
