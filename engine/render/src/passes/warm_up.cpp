// Builds a scene's programs before play. A dry run of a frame and of the drawables' sample batches starts
// them all, so that the driver can build them side by side. Then it waits for each in turn.
#include "passes/frame.hpp"

namespace relief::render {

class FrameDrawer::WarmUp {
 public:
  WarmUp(FrameDrawer& frames, const SceneData& scene, const std::function<void(float)>& progress)
      : frames_(frames),
        scene_(scene),
        drawContext_(frames.drawContext_),
        caps_(gpu::capsOf(frames.context_)),
        progress_(progress) {}

  void run(const ViewConstants& view, bool alsoPicks) {
    variants_.limits = view.limits;
    for (const auto& drawable : frames_.drawables()) drawable->listVariants(variants_);
    if (variants_.hasFilteredArt) {
      addFilteredCopies(variants_.opaque);
      addFilteredCopies(variants_.translucent);
    }
    for (const Variant& variant : variants_.compute) drawContext_.start(variant);
    drawContext_.setDraws(false);
    if (const std::optional<SurfacePass> surfaces =
            frames_.runPasses(scene_, view, false, Piece{.whole = view.size})) {
      plan_ = &surfaces->plan;
      addSurfaces(*surfaces, Target::Picture);
      if (plan_->view.limits.footprints != nullptr)
        add(variants_.sunlit, surfaces->stateFor(DrawPass::Opaque), Target::Picture);
      if (caps_.encodesSlowly && scene_.isLit()) PostPass::buildCopy(gpu::TexelFormat::Floats, drawContext_);
      if (scene_.waters.waters.used() > 0 && caps_.specialisesShaders) addMirrored(*surfaces);
      if (variants_.hasLiquids) add(variants_.translucent, surfaces->searchState(), Target::Picture);
      if (alsoPicks || frames_.showsOcclusion(scene_))
        addSurfaces(frames_.beginPicking(scene_, *plan_, {}), Target::Picks);
      if (!caps_.specialisesShaders) addWhatMayCome(*surfaces);
      if (!caps_.specialisesShaders || frames_.shadows_.beginWarmUp())
        add(variants_.casters, {.clipFromRecords = glm::mat4(1)}, Target::Shadows);
    }
    drawContext_.setDraws(true);
    frames_.forgetShadows();
    if (caps_.compilesAtFirstDraw) {
      drawSamples();
      drawSamplesInFloats(view);
    } else {
      awaitPrograms();
    }
  }

 private:
  enum class Target : std::uint8_t { Picture, Picks, Shadows };
  struct Sample {
    const DrawBatch* batch;
    PassState state;
    Target target;
  };

  void add(std::span<const DrawBatch> batches, const PassState& state, Target target) {
    drawContext_.draw(batches, state);
    for (const DrawBatch& batch : batches) samples_.push_back({&batch, state, target});
  }

  // Art is drawn with a leaner program while none that is filtered is in view, so both are built.
  static void addFilteredCopies(std::vector<DrawBatch>& batches) {
    for (std::size_t i = 0, count = batches.size(); i < count; ++i) {
      if (batches[i].readsAtlasMaps && !batches[i].filtersArt && !batches[i].isDots)
        batches.emplace_back(batches[i]).filtersArt = true;
    }
  }

  void addSurfaces(const SurfacePass& surfaces, Target target) {
    add(variants_.opaque, surfaces.stateFor(DrawPass::Opaque), target);
    add(variants_.translucent, surfaces.stateFor(DrawPass::Translucent), target);
  }

  void addMirrored(SurfacePass surfaces) {
    const bool mirrors = [&] {
      bool any = false;
      scene_.waters.forEach([&](std::uint32_t, const Water& water) { any = any || water.mirrors; });
      return any;
    }();
    surfaces.variant = surfaces.variant.with(Feature::Mirror).with(Feature::Full);
    for (const Feature feature : {Feature::Msaa, Feature::Shafts, Feature::Occlusion})
      surfaces.variant = surfaces.variant.without(feature);
    surfaces.variant.samples = surfaces.variant.cutaways = 0;
    if (mirrors) addSurfaces(surfaces, Target::Picture);
  }

  // A few more general programs serve every light, decal, cutaway, highlight and pick that a game can add.
  void addWhatMayCome(SurfacePass surfaces) {
    add(variants_.whenTurned, surfaces.stateFor(DrawPass::Opaque), Target::Picture);
    // What the scene has submitted may go, as well as come.
    const Environment& environment = scene_.environment;
    surfaces.variant = surfaces.variant.without(Feature::Decals)
                           .without(Feature::Lit)
                           .with(Feature::Lit, environment.ambient || environment.sun);
    surfaces.variant.cutaways = 0;
    addSurfaces(surfaces, Target::Picture);
    // With no clip distances, a view that has clip planes needs programs that discard.
    if (!caps_.clipDistances) {
      for (const Variant& variant :
           {surfaces.variant.without(Feature::Full), surfaces.variant.with(Feature::Full)})
        addSurfaces({surfaces.plan, variant, drawContext_}, Target::Picture);
      surfaces.variant = surfaces.variant.without(Feature::Full);
    }
    surfaces.variant = surfaces.variant.with(Feature::Lit);
    addSurfaces(surfaces, Target::Picture);
    surfaces.variant.cutaways = 1;
    addSurfaces(surfaces, Target::Picture);
    // A highlight is drawn without its thing's effect.
    for (const auto* batches : {&variants_.opaque, &variants_.translucent})
      add(*batches, surfaces.stateFor(DrawPass::Highlight), Target::Picture);
    OverlayPass::start(drawContext_);
    if (const std::optional<Fog>& fog = scene_.environment.fog; fog && (fog->shafts > 0 || fog->shade > 0))
      ShaftPass::start(drawContext_);
  }

  void report(std::size_t done, std::size_t all) const {
    if (progress_) progress_(static_cast<float>(done) / static_cast<float>(all));
  }

  void awaitPrograms() {
    const std::vector<Variant> all = drawContext_.programs().all();
    for (std::size_t i = 0; i < all.size() && !drawContext_.hasFailed(); ++i) {
      report(i, all.size());
      if (const auto built = drawContext_.programs().get(all[i]); !built)
        drawContext_.failWith(built.error());
    }
  }

  // Nothing that this draws reaches a pixel.
  void drawSamples() {
    if (plan_ != nullptr && std::ranges::any_of(variants_.translucent, &DrawBatch::readsDepth))
      frames_.target_.showDepth();
    for (std::size_t i = 0; i < samples_.size() && !drawContext_.hasFailed(); ++i) {
      report(i, samples_.size());
      const auto& [batch, state, target] = samples_[i];
      if (target == Target::Shadows) {
        static_cast<void>(frames_.shadows_.beginWarmUp());
      } else {
        (target == Target::Picks ? frames_.picked_ : frames_.target_).begin(kBlack, PixelRect{});
      }
      drawContext_.draw({batch, 1}, state);
    }
  }

  // The driver's machine code depends on the target's format.
  void drawSamplesInFloats(const ViewConstants& view) {
    if (plan_ == nullptr) return;
    frames_.fitTargets(scene_, view, false);
    if (!frames_.drawsInFloats()) return;
    frames_.target_.begin(kBlack, PixelRect{});
    for (const auto& [batch, state, target] : samples_) {
      if (target == Target::Picture && !state.blends) drawContext_.draw({batch, 1}, state);
    }
  }

  FrameDrawer& frames_;
  const SceneData& scene_;
  DrawContext& drawContext_;
  const gpu::Caps& caps_;
  const std::function<void(float)>& progress_;
  const FramePlan* plan_ = nullptr;
  VariantSet variants_;
  std::vector<Sample> samples_;
};

Result<void> FrameDrawer::warmUp(const SceneData& scene, const View& view, bool alsoPicks,
                                 const std::function<void(float)>& progress) {
  FrameStats kept = stats;
  const std::size_t built = drawContext_.programs().started();
  sendsAllImages_ = true;
  Result<void> outcome = withFrame(scene, view, [&](const ViewConstants& constants) {
    WarmUp(*this, scene, progress).run(constants, alsoPicks);
  });
  sendsAllImages_ = false;
  // What was built and sent counts for the frame that follows.
  kept.shadersBuilt += static_cast<int>(drawContext_.programs().started() - built);
  kept.uploadedBytes = stats.uploadedBytes;
  stats = kept;
  return outcome;
}

}  // namespace relief::render
