// Relief's side of the particle and splat benchmarks, and the standard library's sort.
#include <algorithm>
#include <bit>

#include "drawables/points/point_drawable.hpp"
#include "drawables/points/point_sorter.hpp"
#include "headless_side.hpp"
#include "passes/frame.hpp"

namespace relief::bench {
namespace {

render::ViewConstants constantsOf(const PointWorkload& workload) {
  return orThrow(workload.camera.view(kPicture).and_then(render::ViewConstants::from));
}

// An order of a million, as a picture, so that two can be compared.
Pixels pictureOfOrder(std::span<const std::uint32_t> order) {
  Pixels pixels({1000, 1000});
  std::ranges::transform(order, pixels.data().begin(),
                         [](std::uint32_t ref) { return std::bit_cast<Color>(ref | 0xff000000U); });
  return pixels;
}

// The first passes of a frame, one step inside the renderer, where they can be run alone.
class PointSide : public Side {
 public:
  PointSide(const render::Device& device, PointWorkload& workload, PointTiming timing)
      : workload_(workload),
        timing_(timing),
        device_(device),
        renderer_(orThrow(render::Renderer::create(device_))),
        frames_(device_) {}

  void prepare() override { workload_.scene.advanceParticles(1.0 / render::kParticleStepsPerSecond); }

  void finish() override {
    if (timing_ == PointTiming::WholeFrame) {
      orThrow(renderer_.draw(workload_.scene, orThrow(workload_.camera.view(kPicture))));
    } else {
      orThrow(frames_.plan(workload_.scene.data(), orThrow(workload_.camera.view(kPicture)),
                           timing_ == PointTiming::Sort ? render::GpuStep::Sort : render::GpuStep::Simulate));
    }
    device_.finish();
  }

  const render::FrameStats* stats(bool timesGpu) override {
    renderer_.setTimesGpu(timesGpu);
    return timing_ == PointTiming::WholeFrame ? &renderer_.stats() : nullptr;
  }

  Pixels picture() override {
    if (timing_ != PointTiming::Sort)
      return blurred(orThrow(renderer_.capture(workload_.scene, orThrow(workload_.camera.view(kPicture)))));
    render::PointSorter sorter;
    sorter.sort(frames_.drawables().get<render::PointDrawable>().plan(), {}, workload_.scene.data().clouds);
    return pictureOfOrder(sorter.list());
  }

 private:
  PointWorkload& workload_;
  PointTiming timing_;
  const render::Device& device_;
  render::Renderer renderer_;
  render::FrameDrawer frames_;
};

// It sorts the same keys, each packed with its index into one number.
class StdSortSide final : public Side {
 public:
  explicit StdSortSide(const PointWorkload& workload)
      : workload_(workload), planner_(workload.scene.data(), 8, false) {}

  void enter() override {}
  void leave() override {}
  void prepare() override {}

  void finish() override {
    const render::SceneData& scene = workload_.scene.data();
    static_cast<void>(planner_.plan(constantsOf(workload_)));
    const render::PointGroup group = planner_.drawables().get<render::PointDrawable>().plan().groups.front();
    const std::span<const render::SplatRecord> splats = scene.store->splatSets.at(0).records;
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
  const PointWorkload& workload_;
  render::Planner planner_;
  std::vector<std::uint64_t> entries_;
  std::vector<std::uint32_t> order_;
};

}  // namespace

std::unique_ptr<Side> pointReliefSide(PointWorkload& workload, std::optional<render::GlPath> path,
                                      PointTiming timing) {
  return headlessSide<PointSide>(orThrow(game::Headless::create(path)), workload, timing);
}

std::unique_ptr<Side> stdSortSide(const PointWorkload& workload) {
  return std::make_unique<StdSortSide>(workload);
}

}  // namespace relief::bench
