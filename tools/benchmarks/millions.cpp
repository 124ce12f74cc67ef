#include "millions.hpp"

#include <fmt/format.h>

#include <random>

#include "headless_side.hpp"
#include "passes/frame.hpp"

namespace relief::bench {
namespace {

constexpr glm::ivec2 kFullHd{1920, 1080};

struct MillionsRules {
  glm::ivec2 size = kPicture;
  std::size_t splatBudget = render::kDefaultSplatBudget;
  bool timesPlanAlone = false;
};

class MillionsSide : public Side {
 public:
  MillionsSide(const render::Device& device, PointWorkload& workload, MillionsRules rules)
      : workload_(workload), rules_(rules), device_(device), frames_(device) {
    frames_.settings.splatBudget = rules.splatBudget;
  }

  void prepare() override { workload_.scene.advanceParticles(1.0 / render::kParticleStepsPerSecond); }
  void finish() override {
    frames_.clearStats();
    orThrow(frames_.draw(workload_.scene.data(), orThrow(workload_.camera.view(rules_.size)), false));
    device_.finish();
  }
  [[nodiscard]] std::optional<double> ownMilliseconds() const override {
    return rules_.timesPlanAlone ? std::optional(frames_.stats.passes.front().milliseconds) : std::nullopt;
  }
  const render::FrameStats* stats(bool timesGpu) override {
    frames_.settings.timesGpu = timesGpu;
    return rules_.timesPlanAlone ? nullptr : &frames_.stats;
  }
  [[nodiscard]] std::string remark() const override {
    const render::FrameStats& last = frames_.stats;
    return fmt::format(
        "{} splats, {} particles, {} sprites and tiles culled by the processor and {} by shaders",
        last.splats, last.particles, last.sprites + last.tiles, last.computeCulled);
  }
  Pixels picture() override {
    Pixels pixels(rules_.size);
    frames_.target().read(pixels, {0, 0});
    return pixels;
  }

 private:
  PointWorkload& workload_;
  MillionsRules rules_;
  const render::Device& device_;
  render::FrameDrawer frames_;
};

// They stand on a square of the ground round the origin, and cast no shadows.
void addCrowd(render::Scene& scene, int count, float side, float height) {
  const Workload art = movingSprites(0, false);
  std::vector<render::ImageId> images;
  images.reserve(art.images.size());
  for (const Image& image : art.images) images.push_back(orThrow(scene.addImage(art.sheet, image.whole)));
  std::mt19937 random(1);
  std::uniform_real_distribution<float> anywhere(-side / 2, side / 2);
  for (int i = 0; i < count; ++i) {
    scene.addSprite({.image = images[i % images.size()],
                     .position = {anywhere(random), anywhere(random), 0},
                     .size = glm::vec2(height),
                     .castsShadows = false});
  }
}

// So many sprites stand on as many tiles, and all are in view.
PointWorkload crowdedMap(int side) {
  const render::TileGrid grid{.cellPixels = {4, 2}, .position = glm::dvec3(-side, side, 0) / 2.0};
  PointWorkload workload{.camera = {.pixelsPerUnit = 0.95f * kFullHd.x / (1.5f * static_cast<float>(side))}};
  const render::TileLayerId layer = workload.scene.addTileLayer({.grid = grid});
  const render::TileTypeId grass =
      workload.scene.addTileType({orThrow(workload.scene.addImage(Pixels({4, 2}, {60, 110, 50})))});
  for (int i = 0; i < side * side; ++i) workload.scene.setTile(layer, {i % side, i / side}, {grass});
  addCrowd(workload.scene, side * side, static_cast<float>(side), 2);
  return workload;
}

}  // namespace

std::vector<std::string> timeSplatLevels(Contest contest, std::optional<render::GlPath> path) {
  PointWorkload large = splatField(10'000'000);
  PointWorkload small = splatField();
  const auto sideOf = [&](PointWorkload& workload, std::size_t budget) {
    return headlessSide<MillionsSide>(orThrow(game::Headless::create(path)), workload,
                                      MillionsRules{.splatBudget = budget});
  };
  contest.advance = [&] {
    large.advance();
    small.advance();
  };
  contest.warmUpFrames = 1;
  contest.showsCosts = true;
  contest.samePicture = {.levels = 16, .pixels = kPicture.x * kPicture.y / 20};
  contest.entrants.push_back({"Relief", sideOf(large, render::kDefaultSplatBudget)});
  contest.entrants.push_back({"no budget", sideOf(large, 0)});
  contest.entrants.push_back({"a million", sideOf(small, 0), "a scan of a tenth as many"});
  return hold(std::move(contest));
}

std::vector<std::string> timeKeptMillion(Contest contest, std::optional<render::GlPath> /*path*/) {
  PointWorkload large = crowdedMap(1024);
  PointWorkload small = crowdedMap(362);
  const auto sideOf = [](PointWorkload& workload, std::optional<render::GlPath> path) {
    return headlessSide<MillionsSide>(gpuProfileContext(path), workload,
                                      MillionsRules{.size = kFullHd, .timesPlanAlone = true});
  };
  contest.advance = [] {};
  contest.warmUpFrames = 1;
  contest.showsCosts = true;
  contest.samePicture = {.levels = 0, .pixels = kFullHd.x * kFullHd.y / 1000};
  contest.entrants.push_back({"Relief", sideOf(large, std::nullopt)});
  contest.entrants.push_back({"OpenGL 4.1", sideOf(large, render::GlPath::Gl41)});
  contest.entrants.push_back({"an eighth", sideOf(small, std::nullopt), "as many sprites and tiles"});
  return hold(std::move(contest));
}

std::vector<std::string> timeThreeMillions(Contest contest, std::optional<render::GlPath> path) {
  PointWorkload workload = fountain();
  workload.camera = {.center = {0, 0, 2}};
  workload.scene.setEnvironment(sunlitTown().environment);
  workload.scene.addCloud(
      {orThrow(workload.scene.addSplatSet(hillSplats(1'000'000))), render::UpAxis::Z, {0, 0, 1.5f}});
  addCrowd(workload.scene, 1'000'000, 28, 0.15f);
  contest.advance = [] {};
  contest.warmUpFrames = 1;
  contest.entrants.push_back({"Relief", headlessSide<MillionsSide>(gpuProfileContext(path), workload,
                                                                   MillionsRules{.size = kFullHd})});
  return hold(std::move(contest));
}

}  // namespace relief::bench
