#include "passes/frame.hpp"

#include <chrono>
#include <cstdlib>

#include "gpu/timer.hpp"
#include "plan/pick_codes.hpp"

namespace relief::render {
namespace {

// In the order of FrameDrawer::Pass.
constexpr std::array kPassNames{"plan",  "particles",   "sort", "shadows", "shafts",
                                "solid", "translucent", "post", "overlay"};

}  // namespace

HiddenPixels hiddenPixelsOn(const Device& device) {
  const char* setting = std::getenv("RELIEF_CROP");
  const bool crops = setting != nullptr ? std::string_view(setting) != "0" : device.isSoftware();
  return crops ? HiddenPixels::Cropping : HiddenPixels::DepthTest;
}

FrameDrawer::FrameDrawer(const Device& device)
    : context_(device.context()),
      hiddenPixels_(hiddenPixelsOn(device)),
      isSoftware_(device.isSoftware()),
      buffers_(context_),
      lightBuffers_(context_),
      painter_(context_),
      motes_(device),
      shadows_(context_),
      shafts_(context_),
      post_(context_),
      overlay_(context_),
      canvases_(context_) {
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

Result<void> FrameDrawer::draw(const SceneData& scene, const View& view, bool precise,
                               std::optional<Piece> piece) {
  const Result<Lens> lens = Lens::from(view);
  if (!lens) return fail(lens.error());
  const gpu::ErrorWatch errors(context_);
  runPasses(scene, *lens, precise, piece.value_or(Piece{.whole = view.size}));
  stats.uploadedBytes += painter_.outcome().value_or(0);
  return settle(errors);
}

Result<void> FrameDrawer::settle(const gpu::ErrorWatch& errors) {
  Result<void> outcome = painter_.outcome().and_then([&](std::size_t) { return errors.check(); });
  if (!outcome) {
    forgetShadows();
    shadows_.release();
    planner_.forgetMotes();
    motes_.release();
    target_ = {};
    developed_ = {};
    picked_ = {};
  }
  return outcome;
}

void FrameDrawer::fitTargets(const SceneData& scene, glm::ivec2 size, bool precise) {
  const bool picture = show == Show::Picture;
  const Post& post = scene.environment.post;
  const gpu::TargetFormat drawn{size, picture && scene.settings.blending == Blending::Linear,
                                picture && precise, scene.settings.samples,
                                picture && needsBrightTarget(post)};
  if (target_.format() != drawn) target_ = gpu::Target(context_, drawn);
  const gpu::TargetFormat developed{.size = size, .precise = precise, .hasDepth = false};
  if (!picture || !isOn(post)) {
    developed_ = {};
  } else if (developed_.format() != developed) {
    developed_ = gpu::Target(context_, developed);
  }
}

template <class Work>
void FrameDrawer::run(Pass pass, Work work) {
  PassStats& counts = stats.passes[static_cast<std::size_t>(pass)];
  const auto start = std::chrono::steady_clock::now();
  const int drawCalls = counts.drawCalls;
  painter_.countInto(counts);
  const std::size_t built = painter_.programs().count();
  std::optional<gpu::Timer> timer;
  if (timesGpu) timer.emplace(context_);
  work();
  if (timer) counts.gpuMilliseconds += timer->stopInMilliseconds();
  stats.shadersBuilt += static_cast<int>(painter_.programs().count() - built);
  counts.milliseconds +=
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  stats.drawCalls += counts.drawCalls - drawCalls;
}

const FramePlan* FrameDrawer::beginPasses(const SceneData& scene, const Lens& lens, HiddenPixels hidden) {
  painter_.beginFrame(scene);
  if (repertoire_.identity != scene.identity && repertoire_.identity != 0) repertoire_ = {};
  const FramePlan* plan = nullptr;
  run(Pass::Plan, [&] {
    plan = &planner_.plan(scene, lens, hidden);
    painter_.note(buffers_.update(scene, *plan));
    canvases_.apply(scene, buffers_.atlas(), painter_);
  });
  if (!painter_.outcome()) return nullptr;
  run(Pass::Particles, [&] { motes_.step(scene, plan->motes, painter_); });
  if (!painter_.outcome()) return nullptr;
  run(Pass::Sort, [&] { motes_.sort(scene, plan->motes, painter_); });
  buffers_.bindTables();
  return plan;
}

void FrameDrawer::runPasses(const SceneData& scene, const Lens& lens, bool precise, Piece piece) {
  const gpu::FrameState state(context_);
  const bool picture = show == Show::Picture;
  fitTargets(scene, lens.size, precise);
  const FramePlan* plan = beginPasses(scene, lens, picture ? hiddenPixels_ : HiddenPixels::DepthTest);
  if (plan == nullptr) return;

  const bool develops = &target() != &target_;
  SurfacePass surfaces{scene, *plan, buffers_, motes_, repertoire_, {}, painter_};
  run(Pass::Shadows, [&] {
    const LightPlan& light = lightPlanner_.plan(
        scene, lens, [this](int side, int layers) { return shadows_.fittingSide(side, layers); });
    stats.shadowTexels += shadows_.draw(light.shadows, painter_);
    surfaces.look =
        lightBuffers_.update(scene, *plan, light, static_cast<int>(show), target_.samplePlaces(), painter_)
            .with(Feature::Bright, target_.format().bright);
    count(*plan, light);
    look_ = surfaces.look;
  });
  run(Pass::Shafts, [&] { shafts_.draw(lens.size, surfaces.look, painter_); });
  run(Pass::Solid, [&] {
    target_.begin(picture ? scene.settings.background : kBlack);
    surfaces.drawSolid();
  });
  run(Pass::Translucent, [&] {
    if (surfaces.readsDepth() || !plan->marks.empty() || (develops && scene.environment.post.focus))
      target_.showDepth();
    surfaces.drawTranslucent();
    target_.end();
  });
  run(Pass::Post, [&] {
    if (develops) post_.draw(scene.environment.post, *plan, piece, target_, developed_, painter_);
  });
  run(Pass::Overlay, [&] { overlay_.draw(surfaces, piece.corner, target()); });
}

Result<std::vector<std::optional<Pick>>> FrameDrawer::pick(const SceneData& scene, const View& view,
                                                           PixelRect part) {
  const Result<Lens> lens = Lens::from(view);
  if (!lens) return fail(lens.error());
  const gpu::ErrorWatch errors(context_);
  const gpu::FrameState state(context_);
  const FrameStats kept = stats;
  std::vector<std::optional<Pick>> picks;
  if (const FramePlan* plan = beginPasses(scene, *lens, HiddenPixels::DepthTest)) {
    if (picked_.format().size != view.size)
      picked_ = gpu::Target(context_, {.size = view.size, .precise = true});
    const PixelRect fromBottom{{part.origin.x, view.size.y - part.origin.y - part.size.y}, part.size};
    const SurfacePass surfaces{scene,       *plan,
                               buffers_,    motes_,
                               repertoire_, lightBuffers_.update(scene, *plan, {}, kShowPick, {}, painter_),
                               painter_};
    picked_.begin(kTransparent, fromBottom);
    surfaces.drawSolid();
    surfaces.drawTranslucent();
    const std::vector<glm::vec4> codes = picked_.readFloats(fromBottom);
    for (int y = part.size.y - 1; y >= 0 && painter_.outcome(); --y) {
      for (int x = 0; x < part.size.x; ++x)
        picks.push_back(
            pickOf(codes[(y * part.size.x) + x], fromBottom.origin + glm::ivec2(x, y), scene, *plan));
    }
  }
  stats = kept;
  return settle(errors).map([&] { return std::move(picks); });
}

// Nothing that it draws reaches a pixel.
Result<void> FrameDrawer::rehearse(const SceneData& scene, const View& view, bool alsoPicks) {
  const Result<Lens> lens = Lens::from(view);
  if (!lens) return fail(lens.error());
  const gpu::ErrorWatch errors(context_);
  const gpu::FrameState state(context_);
  const FrameStats kept = stats;
  if (const FramePlan* plan = beginPasses(scene, *lens, HiddenPixels::DepthTest)) {
    // A software driver makes its code at the first draw, and no record that it reads there can harm it.
    painter_.setDraws(isSoftware_);
    motes_.rehearse(repertoire_, painter_);
    shadows_.rehearse(repertoire_, painter_);
    target_.begin(kBlack, PixelRect{});
    if (repertoire_.readsDepth()) target_.showDepth();
    SurfacePass surfaces{scene, *plan, buffers_, motes_, repertoire_, look_, painter_};
    surfaces.rehearse();
    if (alsoPicks) {
      if (picked_.format().size != view.size)
        picked_ = gpu::Target(context_, {.size = view.size, .precise = true});
      picked_.begin(kTransparent, PixelRect{});
      surfaces.look = lightBuffers_.update(scene, *plan, {}, kShowPick, {}, painter_);
      surfaces.rehearse();
    }
    painter_.setDraws(true);
  }
  stats = kept;
  return settle(errors);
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
