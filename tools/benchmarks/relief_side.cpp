#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "headless_side.hpp"
#include "passes/frame.hpp"

namespace relief::bench {
namespace {

// It fills the scene as a game would, with actors as cards in an isometric world, and draws as Renderer does.
class ReliefSide : public Side {
 public:
  ReliefSide(const render::Device& device, const Workload& workload)
      : workload_(workload),
        device_(device),
        frames_(device_),
        camera_(grid_.artCamera()),
        scene_({.background = kBackground,
                .blending = render::Blending::Gamma,
                .pixelsPerUnit = camera_.pixelsPerUnit}) {
    std::vector<render::TileTypeId> types;
    for (const Image& image : workload.images) {
      images_.push_back(orThrow(scene_.addImage(workload.sheet, image.whole)));
      types.push_back(scene_.addTileType({.image = images_.back(),
                                          .offset = {(kCell.x - image.whole.size.x) / 2, 0},
                                          .shape = image.tall ? render::Shape::Card : render::Shape::Flat}));
    }
    for (const std::vector<int>& cells : workload.layers) {
      const render::TileLayerId layer = scene_.addTileLayer({.grid = grid_});
      for (int i = 0; i < std::ssize(cells); ++i) {
        if (cells[i] >= 0)
          scene_.setTile(layer, {i % workload.mapSide, i / workload.mapSide}, {types[cells[i]]});
      }
    }
  }

  void prepare() override {
    submit();
    if (workload_.drawsFrame) return;
    // This is all that Renderer::draw does before its first draw call, the upload included.
    orThrow(frames_.plan(scene_.data(), view_, render::GpuStep::Upload));
  }

  void finish() override {
    frames_.clearStats();
    orThrow(frames_.draw(scene_.data(), view_, false));
    device_.finish();
  }

  const render::FrameStats* stats(bool timesGpu) override {
    frames_.settings.timesGpu = timesGpu;
    return workload_.drawsFrame ? &frames_.stats : nullptr;
  }

  // This is the last frame that was timed, and not a capture, which would reuse none of the one before.
  Pixels picture() override {
    if (!workload_.drawsFrame) finish();
    Pixels pixels(kPicture);
    frames_.target().read(pixels, {0, 0});
    return pixels;
  }

 private:
  void submit() {
    const glm::ivec2 scroll = workload_.layers.empty() ? glm::ivec2(0) : workload_.scroll;
    camera_.center = grid_.cellToWorld(grid_.pixelsToCells(scroll + kPicture / 2));
    view_ = orThrow(camera_.view(kPicture));
    scene_.clearSubmitted();
    for (const Actor& actor : workload_.actors)
      scene_.submit({.image = images_[actor.image], .position = actor.position()});
  }

  const Workload& workload_;
  const render::Device& device_;
  render::FrameDrawer frames_;
  render::TileGrid grid_{.cellPixels = kCell};
  render::Camera camera_;
  render::Scene scene_;
  render::View view_;
  std::vector<render::ImageId> images_;
};

class KeptSide : public Side {
 public:
  KeptSide(const render::Device& device, bool holdsAll) : device_(device), frames_(device_) {
    constexpr int kSprites = 1'000'000;
    constexpr float kFieldSide = 980;  // That puts about 2,000 of them in view.
    const Workload art = movingSprites(0, false);
    std::vector<render::ImageId> images;
    images.reserve(art.images.size());
    for (const Image& image : art.images) images.push_back(orThrow(scene_.addImage(art.sheet, image.whole)));
    const render::View view = orThrow(render::Camera{}.view(kPicture));
    const glm::vec2 reach = glm::vec2(kPicture / 2) + glm::vec2(16, 16) + kPanPixels;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> anywhere(-kFieldSide / 2, kFieldSide / 2);
    for (int i = 0; i < kSprites; ++i) {
      const render::Sprite sprite{.image = images[i % images.size()],
                                  .position = {anywhere(random), anywhere(random), 0}};
      const glm::vec2 fromMiddle =
          view.worldToPixel(sprite.position) - glm::vec2(kPicture / 2) - glm::vec2(0, 16);
      if (holdsAll || glm::all(glm::lessThan(glm::abs(fromMiddle), reach))) scene_.addSprite(sprite);
    }
  }

  void prepare() override {
    const double turn = 0.3 * ++frame_;
    const render::Camera camera{.center =
                                    glm::dvec3(std::cos(turn), std::sin(turn), 0) * (kPanPixels / 32.0)};
    view_ = orThrow(camera.view(kPicture));
    frames_.clearStats();
  }

  void finish() override {
    orThrow(frames_.draw(scene_.data(), view_, false));
    device_.finish();
  }

  // The plan is the only pass that the sprites out of view could slow.
  [[nodiscard]] std::string remark() const override {
    return fmt::format("its last plan took {:.3f} ms for {} in view, and uploaded {} bytes",
                       frames_.stats.passes.front().milliseconds, frames_.stats.sprites,
                       frames_.stats.uploadedBytes);
  }

  Pixels picture() override {
    Pixels pixels(kPicture);
    frames_.target().read(pixels, {0, 0});
    return pixels;
  }

 private:
  static constexpr float kPanPixels =
      8;  // The pan runs round a small circle, so that few more come into view.

  const render::Device& device_;
  render::FrameDrawer frames_;
  render::Scene scene_;
  render::View view_;
  int frame_ = 0;
};

}  // namespace

game::Headless gpuProfileContext(std::optional<render::GlPath> path) {
  const char* given = std::getenv("RELIEF_PROFILE");
  const std::string before = given != nullptr ? given : "";
  setenv("RELIEF_PROFILE", "gpu", 1);
  Result<game::Headless> context = game::Headless::create(path);
  setenv("RELIEF_PROFILE", before.c_str(), 1);
  return orThrow(std::move(context));
}

std::unique_ptr<Side> reliefSide(const Workload& workload, std::optional<render::GlPath> path) {
  return headlessSide<ReliefSide>(orThrow(game::Headless::create(path)), workload);
}

std::unique_ptr<Side> gpuProfileSide(const Workload& workload, std::optional<render::GlPath> path) {
  return headlessSide<ReliefSide>(gpuProfileContext(path), workload);
}

std::unique_ptr<Side> keptSide(bool holdsAll, std::optional<render::GlPath> path) {
  return headlessSide<KeptSide>(gpuProfileContext(path), holdsAll);
}

}  // namespace relief::bench
