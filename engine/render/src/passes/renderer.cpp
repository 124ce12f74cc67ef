#include <fmt/format.h>

#include <relief/render/gpu/renderer.hpp>
#include <relief/render/image_file.hpp>

#include "passes/frame.hpp"

namespace relief::render {
namespace {

// A capture past this side is drawn in pieces of half of it, which bounds the target's memory.
constexpr int kLargestWholeCapture = 4096;

}  // namespace

struct Renderer::State {
  explicit State(const Device& device) : frames(device) {}

  FrameDrawer frames;
  bool presentable = false;
};

Result<Renderer> Renderer::create(const Device& device) {
  auto state = std::make_unique<State>(device);
  return state->frames.warmUp().map([&] { return Renderer(std::move(state)); });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::draw(const Scene& scene, const View& view) {
  state_->frames.clearStats();
  state_->presentable = false;
  if (view.size.x <= 0 || view.size.y <= 0) return {};
  if (const int limit = gpu::maxTargetSide(state_->frames.context());
      std::max(view.size.x, view.size.y) > limit) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a {}x{} view is past this driver's limit of {} a side", view.size.x, view.size.y,
                            limit));
  }
  return state_->frames.draw(scene.data(), view, false).map([this] { state_->presentable = true; });
}

void Renderer::present(unsigned framebuffer) {
  if (!state_->presentable) return;
  const gpu::ErrorWatch errors(state_->frames.context());
  state_->frames.target().copyTo(framebuffer);
  static_cast<void>(errors.check());  // it logs what it finds
}

Result<Pixels> Renderer::capture(const Scene& scene, const View& view) {
  state_->frames.clearStats();
  state_->presentable = false;
  const glm::ivec2 size = glm::max(view.size, 0);
  if (std::max(size.x, size.y) > kMaxImageSide || std::int64_t{size.x} * size.y > kMaxImagePixels) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a picture of {}x{} is past the limit of {} a side and {} pixels", size.x, size.y,
                            kMaxImageSide, kMaxImagePixels));
  }
  const int largest = std::min(kLargestWholeCapture, gpu::maxTargetSide(state_->frames.context()));
  const int side = std::max(size.x, size.y) <= largest ? largest : largest / 2;
  Pixels pixels(size);
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side) {
      const PixelRect piece{{x, y}, glm::min(size - glm::ivec2(x, y), side)};
      const auto drawn =
          state_->frames.draw(scene.data(), view.cropped(piece), scene.settings().background.a < 255);
      if (!drawn) return fail(drawn.error());
      state_->frames.target().read(pixels, piece.origin);
    }
  }
  return pixels;
}

Result<void> Renderer::loadShaders(const std::filesystem::path& folder) {
  return ShaderTexts::read(folder).and_then(
      [this](ShaderTexts&& texts) { return state_->frames.useShaders(std::move(texts)); });
}

void Renderer::setShow(Show show) { state_->frames.show = show; }
void Renderer::setTimesGpu(bool enabled) { state_->frames.timesGpu = enabled; }
const FrameStats& Renderer::stats() const { return state_->frames.stats; }

}  // namespace relief::render
