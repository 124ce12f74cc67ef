#include "passes/frame.hpp"

#include <cstdlib>
#include <relief/core/detail/clock.hpp>
#include <relief/core/log.hpp>
#include <relief/core/trace.hpp>

#include "gpu/timer.hpp"
#include "passes/shared_layouts.hpp"
#include "relief_options.hpp"
#if __has_include("software/occlusion_clipper.hpp")
#include "software/occlusion_clipper.hpp"
#define RELIEF_HAS_OCCLUSION_CLIPPING
#endif

namespace relief::render {
namespace {

// These are the rows of FrameStats::passes, in the order of FrameDrawer::Pass. Programs rely on the places of
// the first nine, so the others follow them, and only in a frame that has any of those.
constexpr std::array kPassNames{"plan",        "particles", "sort",    "shadows", "shafts",  "solid",
                                "translucent", "post",      "overlay", "bounce",  "mirrors", "occlusion"};
constexpr std::size_t kUsualPasses = 9;

constexpr double kObstacleChunkSide = 8;
constexpr bool kHasBounce = RELIEF_WITH_BOUNCE != 0;

// RELIEF_CROP=0 or 1 overrides the driver's choice, so that either way can be tested and timed on any driver.
bool wantsOcclusionClipping(const gpu::Caps& caps) {
  const char* setting = std::getenv("RELIEF_CROP");
  return setting != nullptr ? std::string_view(setting) != "0" : caps.clipsOccluded;
}

// Returns the format of a target that only holds colours like those of this one.
gpu::TargetFormat colorsOf(gpu::TargetFormat format, glm::ivec2 size) {
  format.size = size;
  format.samples = 1;
  format.hasDepth = false;
  return format;
}

// Pixel art is magnified by a whole number that divides the pixels of a texel, so that its texels stay of one
// size. Its last ones may then be cut.
int zoomOfPixelArt(const SceneData& scene, const ViewConstants& view, float share) {
  const long texelPixels = std::lround(view.pixelsPerUnit / scene.settings.pixelsPerUnit);
  int zoom = static_cast<int>(1.001f / share);
  while (texelPixels > zoom && texelPixels % zoom != 0) --zoom;
  return zoom;
}

ViewConstants atResolution(const SceneData& scene, const ViewConstants& view, float share) {
  if (!view.snapsSprites)
    return share < 1 ? view.resized(glm::max(glm::round(view.size * share), 1.0f)) : view;
  const int zoom = zoomOfPixelArt(scene, view, share);
  const glm::ivec2 size = (glm::ivec2(view.size) + zoom - 1) / zoom;
  return zoom > 1 ? view.cropped({{0, 0}, size * zoom}).resized(size) : view;
}

bool fogsBackground(const SceneData& scene, const SurfacePass& surfaces) {
  return surfaces.variant.has(Feature::Fog) && scene.environment.fog->background;
}

}  // namespace

FrameDrawer::SceneState::SceneState(gpu::Context& context, const SceneData& scene,
                                    std::shared_ptr<GpuAssets> shared, [[maybe_unused]] bool clipsOccluded)
    : identity(scene.identity),
      assets(std::move(shared)),
      obstacles(scene, Scenery::Use::Obstacles, kObstacleChunkSide),
      planner(scene, gpu::capsOf(context).subpixelBits, gpu::capsOf(context).computeShaders, &obstacles),
      lightPlanner(scene, planner.drawables()),
      scrollCache(scene) {
#ifdef RELIEF_HAS_OCCLUSION_CLIPPING
  if (clipsOccluded) filter = std::make_unique<OcclusionClipper>(scene);
#endif
}

FrameDrawer::FrameDrawer(gpu::Context& context)
    : context_(context),
      clipsOccluded_(wantsOcclusionClipping(gpu::capsOf(context_))),
      drawContext_(context_, clipsOccluded_ ? "#define OCCLUSION_CLIPPING\n" : ""),
      lightBuffers_(context_),
      shadows_(context_),
      shafts_(context_),
      occlusion_(context_),
      colors_(context_),
      post_(context_),
      overlay_(context_),
      canvases_(context_) {
  clearStats();
}

Result<void> FrameDrawer::useShaders(ShaderTexts texts) {
  // A renderer that has drawn nothing builds the programs of an empty scene, so that it has some to try.
  const SceneData empty({});
  const Result<void> ready =
      drawContext_.programs().count() > 0
          ? Result<void>()
          : Camera{}.view({1, 1}).and_then([&](const View& view) { return warmUp(empty, view, false, {}); });
  return ready.and_then([&] { return drawContext_.useShaders(std::move(texts)); }).map([this] {
    forgetShadows();
    if (scene_) scene_->scrollCache.forget();
  });
}

void FrameDrawer::useShadersOf(FrameDrawer& other) {
  if (!other.programs().texts().isBuiltIn())
    static_cast<void>(drawContext_.useShaders(other.programs().texts()));
}

void FrameDrawer::clearStats() {
  stats = {.cascades = std::move(stats.cascades), .passes = std::move(stats.passes)};
  stats.cascades.clear();
  stats.passes.clear();
  stats.passes.reserve(kPassNames.size());
  for (const char* name : std::span(kPassNames).first(kUsualPasses)) stats.passes.push_back({name});
}

void FrameDrawer::forgetShadows() {
  if (scene_) scene_->lightPlanner.forget();
}

Result<void> FrameDrawer::withFrame(const SceneData& scene, const View& view, FrameWork work) {
  Result<ViewConstants> constants = ViewConstants::from(view);
  if (!constants) return fail(constants.error());
  const gpu::Caps& caps = gpu::capsOf(context_);
  // The quads that fill up a computed list would show as overdraw, and the greys of the depth view are to
  // span just what is seen.
  const bool leavesToGpu = settings.show != Show::Overdraw && settings.show != Show::Depth;
  constants->limits = {.splats = settings.splatBudget,
                       .hasDots = caps.dots,
                       .computesCards = leavesToGpu && caps.computeShaders,
                       .computesTiles = leavesToGpu && caps.computeShaders,
                       .placesCrowds = leavesToGpu && !caps.specialisesShaders};
  const gpu::ErrorWatch errors(context_);
  const gpu::FrameState state(context_);
  if (!scene_ || scene_->identity != scene.identity)
    scene_.emplace(context_, scene, GpuAssets::of(context_, scene), clipsOccluded_);
  drawContext_.beginFrame(scene, *scene_->assets);
  lastPassEnd_ = detail::millisecondsNow();
  work(*constants);
  stats.uploadedBytes += drawContext_.outcome().value_or(0) + scene_->assets->takeSentBytes();
  scene_->assets->count(stats);
  stats.assetMemory = scene.assets.memory();
  Result<void> outcome = drawContext_.outcome().and_then([&](std::size_t) { return errors.check(); });
  if (!outcome) {
    scene_->assets->clear();
    scene_.reset();
    drawContext_.programs().dropUnfinished();
    shadows_.release();
    target_ = {};
    toneMapped_ = {};
    owesCopy_ = false;
    picked_ = {};
    kept_ = {};
    magnified_ = {};
    occlusion_.release();
    colors_.release();
  }
  return outcome;
}

Result<void> FrameDrawer::draw(const SceneData& scene, const View& view, bool precise,
                               std::optional<Piece> piece) {
  const TraceSpan span("draw");
  const auto work = [&](const ViewConstants& constants) { runPasses(scene, constants, precise, piece); };
  return withFrame(scene, view, std::cref(work));
}

Result<void> FrameDrawer::plan(const SceneData& scene, const View& view, GpuStep last) {
  const auto work = [&](const ViewConstants& constants) {
    surveyForObstacles(scene, constants);
    beginPasses(scene, constants, true, last);
  };
  return withFrame(scene, view, std::cref(work));
}

void FrameDrawer::fitTargets(const SceneData& scene, const ViewConstants& view, bool precise) {
  const glm::ivec2 size = view.size;
  const bool picture = settings.show == Show::Picture;
  const bool hasPost = picture && view.showsPost;
  const Post& post = scene.environment.post;
  gpu::TargetFormat drawn{size, picture && scene.settings.blending == Blending::Linear, picture && precise,
                          scene.settings.samples, hasPost && needsHdrTarget(post)};
  // Only the copy to plain bytes may read a wide target. An unlit scene has the scroll cache instead.
  drawn.isWide = gpu::capsOf(context_).encodesSlowly && scene_->hasBlended == false &&
                 !view.limits.isCapture && drawn.isSrgb() && drawn.samples == 1 && scene.isLit() &&
                 !(hasPost && isOn(post)) && !showsOcclusion(scene) && scene.waters.waters.used() == 0;
  if (target_.format() != drawn) target_ = gpu::Target(context_, drawn);
  const gpu::TargetFormat toneMapped{.size = size, .precise = precise, .hasDepth = false};
  if (!(hasPost && isOn(post)) && (!drawn.isSrgb() || gpu::capsOf(context_).srgbSwitch)) {
    toneMapped_ = {};
  } else if (toneMapped_.format() != toneMapped) {
    toneMapped_ = gpu::Target(context_, toneMapped);
  }
}

template <class Work>
void FrameDrawer::run(Pass pass, Work work, bool usesGpu) {
  const auto row = static_cast<std::size_t>(pass);
  const TraceSpan span(kPassNames.at(row));
  while (row >= kUsualPasses && stats.passes.size() < kPassNames.size())
    stats.passes.push_back({kPassNames.at(stats.passes.size())});
  PassStats& counts = stats.passes[row];
  const int drawCalls = counts.drawCalls;
  drawContext_.countInto(counts);
  const std::size_t built = drawContext_.programs().started();
  std::optional<gpu::Timer> timer;
  if (settings.timesGpu && usesGpu) timer.emplace(context_);
  work();
  if (timer) counts.gpuMilliseconds += timer->stopInMilliseconds();
  stats.shadersBuilt += static_cast<int>(drawContext_.programs().started() - built);
  // A page pays for each look at the clock, so a pass counts from the end of the last.
  const double start = std::exchange(lastPassEnd_, detail::millisecondsNow());
  counts.milliseconds += lastPassEnd_ - start;
  stats.drawCalls += counts.drawCalls - drawCalls;
}

void FrameDrawer::upload(GpuStep step) {
  for (const auto& drawable : drawables()) drawable->upload(step, drawContext_);
}

const FramePlan* FrameDrawer::beginPasses(const SceneData& scene, const ViewConstants& view, bool isFiltered,
                                          GpuStep last, ScrollCache* cache) {
  const FramePlan* plan = nullptr;
  run(Pass::Plan, [&] {
    plan = &scene_->planner.plan(view, isFiltered ? scene_->filter.get() : nullptr, cache);
    if (const Result<void> sent = scene_->assets->update(scene, canvases_.painterOf(scene), sendsAllImages_);
        sent) {
      canvases_.apply(scene, drawContext_);
    } else {
      drawContext_.failWith(sent.error());
    }
    drawContext_.describeScene(std::min(static_cast<int>(target_.samplePlaces().size()), kMostSamples),
                               view.limits.isCapture);
    lightBuffers_.setView(scene, *plan, piece_);
    upload(GpuStep::Upload);
  });
  if (last >= GpuStep::Simulate) run(Pass::Particles, [&] { upload(GpuStep::Simulate); });
  if (last >= GpuStep::Sort) run(Pass::Sort, [&] { upload(GpuStep::Sort); });
  if (drawContext_.hasFailed()) return nullptr;
  if (!plan->needsTileItems) return plan;
  ViewConstants again = view;
  again.limits.computesTiles = false;
  return beginPasses(scene, again, isFiltered, last, cache);
}

void FrameDrawer::survey(const SceneData& scene, const ViewConstants& view) {
  isLightReady_ = false;
  mirrors_.clear();
  for (const auto& drawable : drawables()) drawable->askForMirrors(view, mirrors_);
  if (settings.show != Show::Picture) mirrors_.clear();
  const bool needsObstacles = std::ranges::any_of(drawables(), &Drawable::needsObstacles);
  const bool needsFlanks = showsOcclusion(scene) && needForFlanks(view) > 0;
  scene_->lightPlanner.begin(view, mirrors_, needsObstacles || needsFlanks || scene.environment.bounce);
  if (needsObstacles) scene_->obstacles.update(drawables(), scene_->lightPlanner.survey());
}

void FrameDrawer::surveyForObstacles(const SceneData& scene, const ViewConstants& view) {
  if (std::ranges::any_of(drawables(), &Drawable::needsObstacles)) survey(scene, view);
}

ShadowLimits FrameDrawer::shadowLimitsFor(const ViewConstants& view) {
  return {[this](int side, int layers) { return shadows_.fittingSide(side, layers); },
          gpu::capsOf(context_).mergesCopies, !view.limits.isCapture};
}

void FrameDrawer::prepareLight(const SceneData& scene, const ViewConstants& view) {
  if (std::exchange(isLightReady_, true)) return;
  run(Pass::Shadows, [&] {
    const LightPlan& light = scene_->lightPlanner.plan(view, shadowLimitsFor(view));
    upload(GpuStep::UploadCasters);
    stats.shadowTexels += shadows_.draw(light.shadows, drawContext_);
  });
  if (!kHasBounce || !scene.environment.bounce) {
    if (scene.environment.bounce && !std::exchange(scene_->isWarnedOfBounce, true))
      log(LogLevel::Warning, "bounced light is not drawn, since RELIEF_WITH_BOUNCE is off in this build");
    scene_->probes.reset();
    return;
  }
  run(Pass::Bounce, [&] {
    if (!scene_->probes) scene_->probes = std::make_unique<ProbeField>(scene, drawables());
    scene_->probes->update(view, scene_->lightPlanner.survey(), drawContext_, stats);
  });
}

SurfacePass FrameDrawer::lit(const SceneData& scene, const FramePlan& plan, const gpu::Target& target,
                             bool isOccluded) {
  const LightPlan& light = scene_->lightPlanner.binFor(plan.view);
  if (!plan.view.mirrorHeight) count(light);
  const Variant variant = Variant{.show = static_cast<int>(settings.show)}
                              .with(Feature::Hdr, target.format().hdr)
                              .with(Feature::Occlusion, isOccluded);
  return {plan,
          lightBuffers_.update(scene, plan, light, scene_->probes ? &scene_->probes->grid() : nullptr,
                               variant, target.samplePlaces(), drawContext_),
          drawContext_, &colors_};
}

// Each is drawn in the corner of a target of its own, and copied to its place in its layer.
void FrameDrawer::drawMirrors(const SceneData& scene, const ViewConstants& view) {
  for (int layer = kFirstMirrorLayer; const Mirror& mirror : mirrors_) {
    const FramePlan* plan = beginPasses(scene, mirror.view, false);
    if (plan == nullptr) return;
    prepareLight(scene, view);
    run(Pass::Mirrors, [&] {
      gpu::Target& scratch = colors_.scratchLike(target_);
      const SurfacePass surfaces = lit(scene, *plan, scratch, false);
      scratch.beginSmaller(scene.environment.sky ? kTransparent : scene.settings.background,
                           mirror.rect.size);
      surfaces.drawOpaque();
      if (fogsBackground(scene, surfaces)) surfaces.drawBackground();
      surfaces.drawTranslucent(scratch, false);
      colors_.take(scratch, layer++, mirror.rect.origin);
    });
    ++stats.mirrors;
  }
}

void FrameDrawer::drawOcclusion(const SceneData& scene, const ViewConstants& view) {
  const AmbientOcclusion& wanted = *scene.environment.ambientOcclusion;
  ViewConstants widened = occlusion_.widened(view, wanted);
  widened.limits.isOpaqueOnly = true;
  const FramePlan* plan = beginPasses(scene, widened, false);
  if (plan == nullptr) return;
  run(Pass::Occlusion, [&] {
    const FlankMaps& flanks = scene_->lightPlanner.planFlanks(view, wanted.radius);
    if (flanks.strength > 0) upload(GpuStep::UploadCasters);
    occlusion_.draw(idsOf(scene, *plan), flanks, wanted, colors_);
  });
}

void FrameDrawer::drawSurfaces(const SceneData& scene, const SurfacePass& surfaces,
                               const ScrollCache* cache) {
  const bool picture = settings.show == Show::Picture;
  const Post& post = scene.environment.post;
  const bool postReadsDepth =
      picture && surfaces.plan.view.showsPost && isOn(post) && (post.focus || !post.effects.empty());
  run(Pass::Opaque, [&] {
    if (cache != nullptr && cache->reuse().pixels > 0) {
      target_.beginOver(kept_, cache->reuse().shift, cache->reuse().fresh, scene.settings.background);
      stats.reusedPixels += cache->reuse().pixels;
    } else {
      target_.begin(picture ? scene.settings.background : kBlack);
    }
    surfaces.drawOpaque();
    if (picture && fogsBackground(scene, surfaces)) surfaces.drawBackground();
  });
  run(Pass::Translucent, [&] {
    surfaces.drawTranslucent(target_, !surfaces.plan.batches.highlights.empty() || postReadsDepth);
    PostPass::resolve(target_, drawContext_);
    if (cache == nullptr || !cache->reuse().isWanted) return;
    if (kept_.format().size.x == 0)
      kept_ = gpu::Target(context_, colorsOf(target_.format(), surfaces.plan.view.size));
    kept_.take(target_);
  });
}

void FrameDrawer::drawOver(const SceneData& scene, const SurfacePass& surfaces, const ViewConstants& whole,
                           glm::ivec2 corner) {
  stats.resolution = surfaces.plan.view.size.x / whole.size.x;
  overlay_.drawHighlights(surfaces, stats.resolution, finished());
  if (surfaces.plan.view.size == whole.size) {
    magnified_ = {};
  } else {
    const gpu::TargetFormat format = colorsOf(finished().format(), whole.size);
    if (magnified_.format() != format) magnified_ = gpu::Target(context_, format);
    if (whole.snapsSprites) {
      magnified_.take(finished(), zoomOfPixelArt(scene, whole, settings.resolution));
    } else {
      magnified_.takeStretched(finished());
    }
  }
  overlay_.drawOverlay(scene, whole, corner, shown(), drawContext_);
}

std::optional<SurfacePass> FrameDrawer::runPasses(const SceneData& scene, const ViewConstants& whole,
                                                  bool precise, std::optional<Piece> piece) {
  const bool picture = settings.show == Show::Picture;
  ViewConstants view = atResolution(scene, whole, piece ? 1 : settings.resolution);
  piece_ = piece.value_or(Piece{.whole = view.size, .resolution = view.size.x / whole.size.x});
  view.limits.isCapture = piece.has_value();
  // Pieces that chose their levels of detail apart would meet in a seam.
  if (piece && piece->whole != glm::ivec2(whole.size)) view.limits.splats = 0;
  fitTargets(scene, view, precise);
  // A canvas changes with no revision of its image.
  ScrollCache* cache =
      clipsOccluded_ && picture && !piece && canvases_.painterOf(scene) == 0 ? &scene_->scrollCache : nullptr;
  if (cache != nullptr && kept_.format() != colorsOf(target_.format(), view.size)) {
    cache->forget();
    kept_ = {};
  }
  const auto placeLight = [&] {
    survey(scene, view);
    scene_->lightPlanner.fitSun(view, shadowLimitsFor(view));
  };
  run(Pass::Shadows, placeLight, false);
  const int mirrorLayers = mirrors_.empty() ? 0 : kFirstMirrorLayer + static_cast<int>(mirrors_.size());
  colors_.fit(target_, std::max(mirrorLayers, showsOcclusion(scene) ? kOcclusionLayer + 1 : 0));
  drawMirrors(scene, view);
  if (showsOcclusion(scene)) drawOcclusion(scene, view);
  // With MSAA a pixel is shaded at its centre, which may lie off its face and in a shadow.
  if (clipsOccluded_ && gpu::capsOf(context_).skipsOnlyReads && picture && target_.samplePlaces().empty())
    view.limits.footprints = scene_->lightPlanner.footprintsIn(view);
  const FramePlan* plan = beginPasses(scene, view, picture, GpuStep::Sort, cache);
  if (plan == nullptr) return std::nullopt;
  const bool blends = !plan->batches.translucent.empty() || !plan->batches.dividers.empty();
  scene_->hasBlended = blends || scene_->hasBlended.value_or(false);
  if (blends && drawsInFloats()) {
    fitTargets(scene, view, precise);
    colors_.fit(target_, 0);
  }
  prepareLight(scene, view);
  const Post& post = scene.environment.post;
  const bool mapsTones = picture && view.showsPost && isOn(post);
  std::optional<SurfacePass> pass;
  run(Pass::Shadows, [&] { pass.emplace(lit(scene, *plan, target_, showsOcclusion(scene))); }, false);
  const SurfacePass& surfaces = *pass;
  run(Pass::Shafts, [&] { shafts_.draw(view.size, surfaces.variant, drawContext_); });
  drawSurfaces(scene, surfaces, cache);
  owesCopy_ = !piece && !mapsTones && &finished() != &target_ && view.size == whole.size &&
              plan->batches.highlights.empty() && (scene.overlay.quads.empty() || !view.showsOverlay);
  run(Pass::Post, [&] {
    if (mapsTones) {
      post_.draw(post, *plan, piece_, target_, toneMapped_, drawContext_);
    } else if (owesCopy_) {
      PostPass::buildCopy(target_.color().format().texels, drawContext_);
    } else if (&finished() != &target_) {
      toneMapped_.resume();
      PostPass::copyBytes(target_.color(), drawContext_);
    }
  });
  run(Pass::Overlay, [&] { drawOver(scene, surfaces, whole, piece ? piece->corner : glm::ivec2(0)); });
  return pass;
}

void FrameDrawer::count(const LightPlan& light) {
  for (const auto& drawable : drawables()) drawable->count(stats);
  stats.lights += light.lights.any ? static_cast<int>(light.lights.records.size()) : 0;
  stats.shadowedLights += static_cast<int>(light.lights.shadowed().size());
  stats.lightShadowBytes = sizeof(float) * light.shadows.lightLayers * light.shadows.lightResolution *
                           light.shadows.lightResolution;
  const SunFit& fit = light.shadows.fit;
  if (fit.count > 0) stats.cascades.clear();
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count))
    stats.cascades.push_back(
        {cascade.depths.low, cascade.depths.high, std::max(cascade.texel.x, cascade.texel.y)});
}

}  // namespace relief::render
