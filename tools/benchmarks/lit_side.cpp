#include <algorithm>

#include "headless_side.hpp"
#include "passes/frame.hpp"

namespace relief::bench {
namespace {

// It draws as Renderer does, one step inside, where the shadow cache can be emptied.
class LitSide : public Side {
 public:
  LitSide(const render::Device& device, const LitWorkload& workload, LitTiming timing)
      : workload_(workload), timing_(timing), device_(device), frames_(device_) {
    workload.addTo(scene_);
    frames_.settings.timesGpu = timing != LitTiming::WholeFrame;
  }

  void prepare() override {
    scene_.clearSubmitted();
    if (workload_.sunDegreesPerFrame != 0) scene_.setEnvironment(workload_.environment);
    scene_.advanceParticles(1.0 / 60);
    for (const render::Brush& brush : workload_.moving) scene_.submitBrush(brush);
  }

  void finish() override {
    if (timing_ == LitTiming::RedrawnShadows) frames_.forgetShadows();
    frames_.clearStats();
    orThrow(frames_.draw(scene_.data(), orThrow(workload_.camera.view(kPicture)), false));
    device_.finish();
  }

  [[nodiscard]] std::optional<double> ownMilliseconds() const override {
    if (timing_ == LitTiming::WholeFrame) return std::nullopt;
    return std::ranges::find(frames_.stats.passes, "shadows", &render::PassStats::name)->milliseconds;
  }

  const render::FrameStats* stats(bool timesGpu) override {
    frames_.settings.timesGpu = frames_.settings.timesGpu || timesGpu;
    return &frames_.stats;
  }

  Pixels picture() override {
    Pixels pixels(kPicture);
    frames_.target().read(pixels, {0, 0});
    return pixels;
  }

 private:
  const LitWorkload& workload_;
  LitTiming timing_;
  const render::Device& device_;
  render::FrameDrawer frames_;
  render::Scene scene_;
};

}  // namespace

std::unique_ptr<Side> litReliefSide(const LitWorkload& workload, std::optional<render::GlPath> path,
                                    LitTiming timing) {
  return headlessSide<LitSide>(orThrow(game::Headless::create(path)), workload, timing);
}

}  // namespace relief::bench
