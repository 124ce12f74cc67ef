// One frame, from the scene to the target: the list of passes.
#pragma once

#include <functional>
#include <relief/render/gpu/renderer.hpp>

#include "bounce/probe_field.hpp"
#include "gpu/frame_state.hpp"
#include "gpu/requests.hpp"
#include "gpu/target.hpp"
#include "passes/canvases.hpp"
#include "passes/light_buffers.hpp"
#include "passes/occlusion_pass.hpp"
#include "passes/overlay_pass.hpp"
#include "passes/post_pass.hpp"
#include "passes/shadow_pass.hpp"
#include "passes/shaft_pass.hpp"

namespace relief::render {

// What a game has chosen for a renderer.
struct FrameSettings {
  Show show = Show::Picture;
  bool timesGpu = false;
  float resolution = 1;
  std::size_t splatBudget = kDefaultSplatBudget;
};

class FrameDrawer {
 public:
  explicit FrameDrawer(const Device& device) : FrameDrawer(device.context()) {}
  explicit FrameDrawer(gpu::Context& context);

  [[nodiscard]] Result<void> useShaders(ShaderTexts texts);
  // This is for a drawer that has built no program yet.
  void useShadersOf(FrameDrawer& other);
  void clearStats();
  // The next frame draws every shadow map anew.
  void forgetShadows();

  // Adds to the stats. See TargetFormat for `precise`. A `piece` is one of a capture, which is drawn at full
  // resolution and takes no short cut by way of earlier frames.
  [[nodiscard]] Result<void> draw(const SceneData& scene, const View& view, bool precise,
                                  std::optional<Piece> piece = {});
  // Does what draw() does before its first draw call, up to and including that step.
  [[nodiscard]] Result<void> plan(const SceneData& scene, const View& view, GpuStep last);
  // Returns what each pixel of `part` shows, row by row from its top left. The last picture and the stats
  // stay.
  [[nodiscard]] Result<std::vector<std::optional<Pick>>> pick(const SceneData& scene, const View& view,
                                                              PixelRect part);
  // Builds the programs for all that is in the scene, and tells `progress` the share that is done. It draws
  // no picture.
  [[nodiscard]] Result<void> warmUp(const SceneData& scene, const View& view, bool alsoPicks,
                                    const std::function<void(float)>& progress);

  // The target holds the last picture, as plain bytes.
  [[nodiscard]] const gpu::Target& target();
  [[nodiscard]] glm::ivec2 size() const { return shown().format().size; }
  // Returns whether the last picture was drawn into a wide target. See gpu::TargetFormat.
  [[nodiscard]] bool drawsInFloats() const { return target_.format().isWide; }
  // Copies the last picture to a framebuffer.
  void present(const Viewport& viewport, unsigned framebuffer);
  [[nodiscard]] Canvases& canvases() { return canvases_; }
  [[nodiscard]] const Programs& programs() { return drawContext_.programs(); }
  // Returns the drawables of the last frame.
  [[nodiscard]] const DrawableList& drawables() const { return scene_->planner.drawables(); }

  FrameStats stats;
  FrameSettings settings;

 private:
  class WarmUp;
  // A frame passes its work by std::cref, so that this allocates nothing.
  using FrameWork = const std::function<void(const ViewConstants&)>&;
  enum class Pass : std::uint8_t {
    Plan,
    Particles,
    Sort,
    Shadows,
    Shafts,
    Opaque,
    Translucent,
    Post,
    Overlay,
    Bounce,
    Mirrors,
    Occlusion
  };

  // All that the renderer holds of one scene. Another scene starts afresh, so that its picture does not
  // depend on what was drawn before.
  struct SceneState {
    SceneState(gpu::Context& context, const SceneData& scene, std::shared_ptr<GpuAssets> shared,
               bool clipsOccluded);

    std::uint64_t identity;
    std::shared_ptr<GpuAssets> assets;
    Scenery obstacles;
    Planner planner;
    LightPlanner lightPlanner;
    std::unique_ptr<ProbeField> probes;
    bool isWarnedOfBounce = false;
    // This is whether any frame has blended something, or nothing before the first.
    std::optional<bool> hasBlended;
    std::unique_ptr<ItemFilter> filter;
    ScrollCache scrollCache;
  };

  // Sets OpenGL's state, and calls work(constants). After a failure it drops all that the GPU may not have
  // got.
  [[nodiscard]] Result<void> withFrame(const SceneData& scene, const View& view, FrameWork work);
  // Runs the passes up to the first that draws. After a failure it returns null.
  const FramePlan* beginPasses(const SceneData& scene, const ViewConstants& view, bool isFiltered,
                               GpuStep last = GpuStep::Sort, ScrollCache* cache = nullptr);
  // Returns the pass over its surfaces, unless it failed before that.
  std::optional<SurfacePass> runPasses(const SceneData& scene, const ViewConstants& whole, bool precise,
                                       std::optional<Piece> piece);
  void drawSurfaces(const SceneData& scene, const SurfacePass& surfaces, const ScrollCache* cache);
  void drawOver(const SceneData& scene, const SurfacePass& surfaces, const ViewConstants& whole,
                glm::ivec2 corner);
  // Returns the target that holds the scene after the post effects.
  [[nodiscard]] const gpu::Target& finished() const {
    return toneMapped_.format().size.x > 0 ? toneMapped_ : target_;
  }
  [[nodiscard]] const gpu::Target& shown() const {
    return magnified_.format().size.x > 0 ? magnified_ : finished();
  }
  // Draws the bytes of `target_` over what is bound, after the frame.
  void copyBytesLate();
  // Finds the frame's mirrors and lights, and brings its scenery up to date.
  void survey(const SceneData& scene, const ViewConstants& view);
  // Does that for a call that draws no shadows, if its particles need it.
  void surveyForObstacles(const SceneData& scene, const ViewConstants& view);
  [[nodiscard]] ShadowLimits shadowLimitsFor(const ViewConstants& view);
  // Draws the shadow maps and updates the probes, once in a frame. A view must have been planned.
  void prepareLight(const SceneData& scene, const ViewConstants& view);
  // Returns the pass over a view that has been planned.
  [[nodiscard]] SurfacePass lit(const SceneData& scene, const FramePlan& plan, const gpu::Target& target,
                                bool isOccluded);
  void drawMirrors(const SceneData& scene, const ViewConstants& view);
  void drawOcclusion(const SceneData& scene, const ViewConstants& view);
  [[nodiscard]] SurfacePass idsOf(const SceneData& scene, const FramePlan& plan);
  [[nodiscard]] SurfacePass beginPicking(const SceneData& scene, const FramePlan& plan, PixelRect part);
  void fitTargets(const SceneData& scene, const ViewConstants& view, bool precise);
  void upload(GpuStep step);
  template <class Work>
  void run(Pass pass, Work work, bool usesGpu = true);  // Only work that draws is worth a wait for the GPU.
  void count(const LightPlan& light);
  [[nodiscard]] bool showsOcclusion(const SceneData& scene) const {
    return settings.show == Show::Picture && scene.environment.ambientOcclusion && scene.isLit();
  }

  gpu::Context& context_;
  bool clipsOccluded_;
  bool sendsAllImages_ = false;  // It does while it warms up.
  DrawContext drawContext_;
  std::optional<SceneState> scene_;
  LightBuffers lightBuffers_;
  ShadowPass shadows_;
  ShaftPass shafts_;
  OcclusionPass occlusion_;
  SceneColors colors_;
  PostPass post_;
  OverlayPass overlay_;
  Canvases canvases_;
  // The second exists only with post effects, or on a driver that cannot treat an sRGB target as plain bytes.
  gpu::Target target_, toneMapped_, picked_;
  gpu::Target kept_;       // It has the last frame's surfaces, for the scroll cache.
  gpu::Target magnified_;  // It exists only while the scene is drawn at a lower resolution.
  Piece piece_;            // A frame that is no capture is one piece.
  std::vector<Mirror> mirrors_;
  double lastPassEnd_ = 0;
  bool isLightReady_ = false;
  // Nothing was drawn over the scene, so its bytes are not in `toneMapped_` yet. They can then go straight to
  // a window, which saves a pass.
  bool owesCopy_ = false;
};

}  // namespace relief::render
