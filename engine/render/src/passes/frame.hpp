// One frame, from the scene to the target: the list of passes.
#pragma once

#include "gpu/frame_state.hpp"
#include "gpu/requests.hpp"
#include "gpu/target.hpp"
#include "passes/canvases.hpp"
#include "passes/light_buffers.hpp"
#include "passes/motes/mote_pass.hpp"
#include "passes/overlay_pass.hpp"
#include "passes/post_pass.hpp"
#include "passes/scene_buffers.hpp"
#include "passes/shadow_pass.hpp"
#include "passes/shaft_pass.hpp"
#include "plan/planner.hpp"

namespace relief::render {

// RELIEF_CROP=0 or 1 overrides the choice, so that either way can be tested and timed on any driver.
[[nodiscard]] HiddenPixels hiddenPixelsOn(const Device& device);

class FrameDrawer {
 public:
  explicit FrameDrawer(const Device& device);

  // Builds the shaders of an unlit scene.
  [[nodiscard]] Result<void> warmUp();
  [[nodiscard]] Result<void> useShaders(ShaderTexts texts) {
    return painter_.programs().rebuild(std::move(texts)).map([this] { forgetShadows(); });
  }
  void clearStats();
  // The next frame draws every shadow map anew.
  void forgetShadows() { lightPlanner_.forget(); }
  // Adds to the stats. See TargetFormat for `precise`.
  [[nodiscard]] Result<void> draw(const SceneData& scene, const View& view, bool precise,
                                  std::optional<Piece> piece = {});
  // Of each pixel of `part`, row by row from its top left. The last picture and the stats stay.
  [[nodiscard]] Result<std::vector<std::optional<Pick>>> pick(const SceneData& scene, const View& view,
                                                              PixelRect part);

  // From then on, this scene's frames keep to the shaders that rehearse() builds.
  void survey(const SceneData& scene) { repertoire_ = Repertoire::of(scene); }
  // After that, and a draw() of the same. The picture and the stats stay.
  [[nodiscard]] Result<void> rehearse(const SceneData& scene, const View& view, bool alsoPicks);

  // What holds the last picture.
  [[nodiscard]] const gpu::Target& target() const {
    return developed_.format().size.x > 0 ? developed_ : target_;
  }
  [[nodiscard]] Canvases& canvases() { return canvases_; }
  [[nodiscard]] gpu::Context& context() const { return context_; }

  FrameStats stats;
  Show show = Show::Picture;
  bool timesGpu = false;

 private:
  enum class Pass : std::uint8_t {
    Plan,
    Particles,
    Sort,
    Shadows,
    Shafts,
    Solid,
    Translucent,
    Post,
    Overlay
  };

  // The passes up to the first that draws. After a failure it gives null.
  const FramePlan* beginPasses(const SceneData& scene, const Lens& lens, HiddenPixels hidden);
  void runPasses(const SceneData& scene, const Lens& lens, bool precise, Piece piece);
  void fitTargets(const SceneData& scene, glm::ivec2 size, bool precise);
  // After a failure, it drops all that the GPU may not have got.
  [[nodiscard]] Result<void> settle(const gpu::ErrorWatch& errors);
  template <class Work>
  void run(Pass pass, Work work);
  void count(const FramePlan& plan, const LightPlan& light);

  gpu::Context& context_;
  HiddenPixels hiddenPixels_;
  bool isSoftware_;
  Repertoire repertoire_;
  Variant look_;  // of the last frame
  Planner planner_;
  LightPlanner lightPlanner_;
  SceneBuffers buffers_;
  LightBuffers lightBuffers_;
  Painter painter_;
  MotePass motes_;
  ShadowPass shadows_;
  ShaftPass shafts_;
  PostPass post_;
  OverlayPass overlay_;
  Canvases canvases_;
  gpu::Target target_, developed_, picked_;  // the second only with post effects
};

}  // namespace relief::render
