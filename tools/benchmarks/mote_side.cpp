// Relief's side of the particle and splat benchmarks, and the standard library's sort.
#include <algorithm>
#include <bit>
#include <relief/game/headless.hpp>

#include "passes/frame.hpp"
#include "plan/motes/mote_sorter.hpp"
#include "side.hpp"

namespace relief::bench {
namespace {

render::Lens lensOf(const MoteWorkload& workload) {
  return orThrow(workload.camera.view(kPicture).and_then(render::Lens::from));
}

// An order of a million, as a picture, so that two can be compared.
Pixels pictureOfOrder(std::span<const std::uint32_t> order) {
  Pixels pixels({1000, 1000});
  std::ranges::transform(order, pixels.data().begin(),
                         [](std::uint32_t ref) { return std::bit_cast<Color>(ref | 0xff000000U); });
  return pixels;
}

// The first passes of a frame, one step inside the renderer, where they can be run alone.
class MoteSide final : public Side {
 public:
  MoteSide(MoteWorkload& workload, std::optional<render::GlPath> path, MoteTiming timing)
      : workload_(workload),
        timing_(timing),
        context_(orThrow(game::Headless::create(path))),
        renderer_(orThrow(render::Renderer::create(context_.device()))),
        painter_(context_.device().context()),
        motes_(context_.device()) {
    context_.release();
  }

  ~MoteSide() override { context_.makeCurrent(); }
  MoteSide(const MoteSide&) = delete;
  MoteSide& operator=(const MoteSide&) = delete;

  void enter() override { context_.makeCurrent(); }
  void leave() override { context_.release(); }
  void prepare() override { workload_.scene.advanceParticles(1.0 / render::kParticleStepsPerSecond); }

  void finish() override {
    if (timing_ == MoteTiming::WholeFrame) {
      orThrow(renderer_.draw(workload_.scene, orThrow(workload_.camera.view(kPicture))));
    } else {
      const render::SceneData& scene = workload_.scene.data();
      plan_ = &planner_.plan(scene, lensOf(workload_), render::HiddenPixels::DepthTest).motes;
      painter_.beginFrame(scene);
      motes_.step(scene, *plan_, painter_);
      if (timing_ == MoteTiming::Sort) motes_.sort(scene, *plan_, painter_);
      orThrow(painter_.outcome());
    }
    context_.device().finish();
  }

  const render::FrameStats* stats(bool timesGpu) override {
    renderer_.setTimesGpu(timesGpu);
    return timing_ == MoteTiming::WholeFrame ? &renderer_.stats() : nullptr;
  }

  Pixels picture() override {
    if (timing_ != MoteTiming::Sort)
      return blurred(orThrow(renderer_.capture(workload_.scene, orThrow(workload_.camera.view(kPicture)))));
    render::MoteSorter sorter;
    sorter.sort(*plan_, {}, workload_.scene.data().clouds);
    return pictureOfOrder(sorter.list());
  }

  std::string driver() override { return context_.device().rendererName(); }

 private:
  MoteWorkload& workload_;
  MoteTiming timing_;
  game::Headless context_;
  render::Renderer renderer_;
  render::Planner planner_;
  const render::MotePlan* plan_ = nullptr;
  render::Painter painter_;
  render::MotePass motes_;
};

// It sorts the same keys, each packed with its index into one number.
class StdSortSide final : public Side {
 public:
  explicit StdSortSide(const MoteWorkload& workload) : workload_(workload) {}

  void enter() override {}
  void leave() override {}
  void prepare() override {}

  void finish() override {
    const render::SceneData& scene = workload_.scene.data();
    const render::MoteGroup group =
        planner_.plan(scene, lensOf(workload_), render::HiddenPixels::DepthTest).motes.groups.front();
    const std::span<const render::SplatRecord> splats = scene.clouds.sets().front().records;
    entries_.resize(splats.size());
    for (std::size_t i = 0; i < splats.size(); ++i) {
      const glm::vec3 parts = splats[i].position * glm::vec3(group.keyWeights);
      const std::uint64_t key =
          static_cast<int>(parts.x + parts.y + parts.z + group.keyWeights.w) + group.keyOffset;
      entries_[i] = (key << 32U) | i;
    }
    std::sort(entries_.begin(), entries_.end());  // NOLINT(modernize-use-ranges): it is the peer
    order_.assign(entries_.begin(), entries_.end());
  }

  Pixels picture() override { return pictureOfOrder(order_); }
  std::string driver() override { return ""; }

 private:
  const MoteWorkload& workload_;
  render::Planner planner_;
  std::vector<std::uint64_t> entries_;
  std::vector<std::uint32_t> order_;
};

}  // namespace

std::unique_ptr<Side> moteReliefSide(MoteWorkload& workload, std::optional<render::GlPath> path,
                                     MoteTiming timing) {
  return std::make_unique<MoteSide>(workload, path, timing);
}

std::unique_ptr<Side> stdSortSide(const MoteWorkload& workload) {
  return std::make_unique<StdSortSide>(workload);
}

}  // namespace relief::bench
