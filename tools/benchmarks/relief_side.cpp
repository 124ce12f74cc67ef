#include <relief/game/headless.hpp>
#include <relief/render/gpu/renderer.hpp>

#include "passes/frame.hpp"
#include "side.hpp"

namespace relief::bench {
namespace {

// It uses the calls that a game would, with actors as cards in an isometric world.
class ReliefSide final : public Side {
 public:
  ReliefSide(const Workload& workload, std::optional<render::GlPath> path, bool mayCrop)
      : workload_(workload),
        context_(orThrow(game::Headless::create(path))),
        hidden_(mayCrop ? render::hiddenPixelsOn(context_.device()) : render::HiddenPixels::DepthTest),
        renderer_(orThrow(render::Renderer::create(context_.device()))),
        buffers_(context_.device().context()),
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
    context_.release();
  }

  ~ReliefSide() override { context_.makeCurrent(); }
  ReliefSide(const ReliefSide&) = delete;
  ReliefSide& operator=(const ReliefSide&) = delete;

  void enter() override { context_.makeCurrent(); }
  void leave() override { context_.release(); }

  void prepare() override {
    submit();
    if (workload_.drawsFrame) return;
    // All that Renderer::draw does before its first draw call, the upload included.
    orThrow(buffers_.update(scene_.data(),
                            planner_.plan(scene_.data(), orThrow(render::Lens::from(view_)), hidden_)));
  }

  void finish() override {
    orThrow(renderer_.draw(scene_, view_));
    context_.device().finish();
  }

  const render::FrameStats* stats(bool timesGpu) override {
    renderer_.setTimesGpu(timesGpu);
    return workload_.drawsFrame ? &renderer_.stats() : nullptr;
  }

  Pixels picture() override {
    submit();
    return orThrow(renderer_.capture(scene_, view_));
  }

  std::string driver() override { return context_.device().rendererName(); }

 private:
  void submit() {
    const glm::ivec2 scroll = workload_.layers.empty() ? glm::ivec2(0) : workload_.scroll;
    camera_.center = grid_.cellToWorld(grid_.pixelsToCells(scroll + kPicture / 2));
    view_ = orThrow(camera_.view(kPicture));
    scene_.clearSubmitted();
    for (const Actor& actor : workload_.actors) {
      const glm::vec2 spans = glm::vec2(actor.foot) / glm::vec2(kCell);
      scene_.submit({.image = images_[actor.image], .position = {spans.x + spans.y, spans.x - spans.y, 0}});
    }
  }

  const Workload& workload_;
  game::Headless context_;
  render::HiddenPixels hidden_;
  render::Renderer renderer_;
  render::Planner planner_;
  render::SceneBuffers buffers_;
  render::TileGrid grid_{.cellPixels = kCell};
  render::Camera camera_;
  render::Scene scene_;
  render::View view_;
  std::vector<render::ImageId> images_;
};

}  // namespace

std::unique_ptr<Side> reliefSide(const Workload& workload, std::optional<render::GlPath> path) {
  return std::make_unique<ReliefSide>(workload, path, true);
}

std::unique_ptr<Side> uncroppedReliefSide(const Workload& workload, std::optional<render::GlPath> path) {
  return std::make_unique<ReliefSide>(workload, path, false);
}

}  // namespace relief::bench
