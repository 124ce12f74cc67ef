#include <fmt/format.h>

#include <cstdlib>
#include <relief/render/gpu/renderer.hpp>
#include <relief/render/image_file.hpp>

#include "gpu/target.hpp"
#include "passes/quad_pass.hpp"
#include "passes/scene_buffers.hpp"
#include "plan/planner.hpp"

namespace relief::render {
namespace {

// A capture past this side is drawn in pieces of half of it, which bounds the target's memory.
constexpr int kLargestWholeCapture = 4096;

// RELIEF_CROP=0 or 1 overrides the choice, so that either way can be tested and timed on any driver.
HiddenPixels hiddenPixelsOn(const Device& device) {
  const char* setting = std::getenv("RELIEF_CROP");
  const bool crops = setting != nullptr ? std::string_view(setting) != "0" : device.isSoftware();
  return crops ? HiddenPixels::Cropping : HiddenPixels::DepthTest;
}

}  // namespace

struct Renderer::State {
  State(const Device& device, QuadPass solidPass, QuadPass translucentPass)
      : context(device.context()),
        hiddenPixels(hiddenPixelsOn(device)),
        buffers(context),
        quads(context),
        solid(std::move(solidPass)),
        translucent(std::move(translucentPass)) {}

  // Adds to the stats.
  Result<void> drawFrame(const SceneData& scene, const View& view, bool precise) {
    const Result<Lens> lens = Lens::from(view);
    if (!lens) return fail(lens.error());
    const FramePlan& plan = planner.plan(scene, *lens, hiddenPixels);

    const gpu::ErrorWatch errors(context);
    const Result<std::size_t> uploaded = buffers.update(scene, plan);
    if (!uploaded) return fail(uploaded.error());
    const gpu::TargetFormat format{view.size, scene.settings.blending == Blending::Linear, precise};
    if (target.format() != format) target = gpu::Target(context, format);

    target.begin(scene.settings.background);
    buffers.bindSolidQuads();
    stats.drawCalls += solid.draw(quads, plan);
    buffers.bindTranslucentQuads();
    stats.drawCalls += translucent.draw(quads, plan);
    target.end();

    stats.sprites += plan.sprites;
    stats.tiles += plan.tiles;
    stats.uploadedBytes += *uploaded;
    return errors.check();
  }

  gpu::Context& context;
  HiddenPixels hiddenPixels;
  Planner planner;
  SceneBuffers buffers;
  gpu::Quads quads;
  gpu::Target target;
  QuadPass solid, translucent;
  FrameStats stats;
  bool presentable = false;
};

Result<Renderer> Renderer::create(const Device& device) {
  auto solid = QuadPass::create(device.context(), QuadPass::Texels::Solid);
  if (!solid) return fail(solid.error());
  auto translucent = QuadPass::create(device.context(), QuadPass::Texels::Soft);
  if (!translucent) return fail(translucent.error());
  return Renderer(std::make_unique<State>(device, std::move(*solid), std::move(*translucent)));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::draw(const Scene& scene, const View& view) {
  state_->stats = {};
  state_->presentable = false;
  if (view.size.x <= 0 || view.size.y <= 0) return {};
  if (const int limit = gpu::maxTargetSide(state_->context); std::max(view.size.x, view.size.y) > limit) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a {}x{} view is past this driver's limit of {} a side", view.size.x, view.size.y,
                            limit));
  }
  return state_->drawFrame(scene.data(), view, false).map([this] { state_->presentable = true; });
}

void Renderer::present(unsigned framebuffer) {
  if (!state_->presentable) return;
  const gpu::ErrorWatch errors(state_->context);
  state_->target.copyTo(framebuffer);
  static_cast<void>(errors.check());  // it logs what it finds
}

Result<Pixels> Renderer::capture(const Scene& scene, const View& view) {
  state_->stats = {};
  state_->presentable = false;
  const glm::ivec2 size = glm::max(view.size, 0);
  if (std::max(size.x, size.y) > kMaxImageSide || std::int64_t{size.x} * size.y > kMaxImagePixels) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a picture of {}x{} is past the limit of {} a side and {} pixels", size.x, size.y,
                            kMaxImageSide, kMaxImagePixels));
  }
  const int largest = std::min(kLargestWholeCapture, gpu::maxTargetSide(state_->context));
  const int side = std::max(size.x, size.y) <= largest ? largest : largest / 2;
  Pixels pixels(size);
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side) {
      const PixelRect piece{{x, y}, glm::min(size - glm::ivec2(x, y), side)};
      const auto drawn =
          state_->drawFrame(scene.data(), view.cropped(piece), scene.settings().background.a < 255);
      if (!drawn) return fail(drawn.error());
      state_->target.read(pixels, piece.origin);
    }
  }
  return pixels;
}

const FrameStats& Renderer::stats() const { return state_->stats; }

}  // namespace relief::render
