#include <fmt/format.h>

#include <relief/core/detail/repair.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <relief/render/image_file.hpp>
#include <utility>

#include "passes/frame.hpp"

namespace relief::render {
namespace {

// A capture past this side is drawn in pieces of half of it, which bounds the target's memory.
constexpr int kLargestWholeCapture = 4096;

// Water, effects, outlines and blur read pixels beside their own, so with those a piece is drawn with some of
// the next.
PixelRect withMargin(PixelRect piece, glm::ivec2 size, const SceneData& scene, const gpu::Context& context) {
  const Post& post = scene.environment.post;
  if (scene.waters.waters.used() == 0 && !scene.hasEffects && scene.highlights.empty() && !post.focus &&
      !post.bloom)
    return piece;
  const int margin = std::min(kLargestWholeCapture, gpu::maxTargetSide(context)) / 8;
  const glm::ivec2 low = glm::max(piece.origin - margin, 0);
  return {low, glm::min(piece.origin + piece.size + margin, size) - low};
}

std::vector<PixelRect> piecesOf(glm::ivec2 size, const gpu::Context& context) {
  const int largest = std::min(kLargestWholeCapture, gpu::maxTargetSide(context));
  const int side = std::max(size.x, size.y) <= largest ? largest : largest / 2;
  std::vector<PixelRect> pieces;
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side)
      pieces.push_back({{x, y}, glm::min(size - glm::ivec2(x, y), side)});
  }
  return pieces;
}

}  // namespace

struct Renderer::State {
  explicit State(gpu::Context& given) : context(given), drawer(std::make_unique<FrameDrawer>(given)) {}

  gpu::Context& context;
  std::unique_ptr<FrameDrawer> drawer;
  int generation = gpu::generationOf(context);
  bool presentable = false;
  detail::WarnedFields warned;

  // A context that was restored is empty, so the drawer starts afresh with the same settings.
  FrameDrawer& frames() {
    if (std::exchange(generation, gpu::generationOf(context)) != generation) {
      const std::unique_ptr<FrameDrawer> old = std::exchange(drawer, std::make_unique<FrameDrawer>(context));
      drawer->settings = old->settings;
      drawer->useShadersOf(*old);
      presentable = false;
    }
    return *drawer;
  }

  // Returns whether the drawer's objects are gone, which explains any failure.
  [[nodiscard]] bool hasLostContext() const {
    return gpu::findsLost(context) || generation != gpu::generationOf(context);
  }

  // Calls `first` before the frame, if there is one to draw.
  template <class First>
  Result<void> draw(const Scene& scene, const View& view, First first) {
    frames().clearStats();
    presentable = false;
    if (view.size.x <= 0 || view.size.y <= 0 || gpu::isLost(context)) return {};
    if (const int limit = gpu::maxTargetSide(context); std::max(view.size.x, view.size.y) > limit) {
      return fail(ErrorCode::Unsupported, "", "",
                  fmt::format("a {}x{} view is past this driver's limit of {} a side", view.size.x,
                              view.size.y, limit));
    }
    const Result<void> drawn = first().and_then([&] { return frames().draw(scene.data(), view, false); });
    presentable = drawn.has_value();
    return drawn || hasLostContext() ? Result<void>() : drawn;
  }
};

Result<Renderer> Renderer::create(const Device& device) {
  return Renderer(std::make_unique<State>(device.context()));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::draw(const Scene& scene, const View& view) {
  return state_->draw(scene, view, [] { return Result<void>(); });
}

Result<void> Renderer::prepare(const Scene& scene, const View& view, bool alsoPicks) {
  return prepareWithProgress(scene, view, {}, alsoPicks);
}

Result<void> Renderer::prepareWithProgress(const Scene& scene, const View& view,
                                           const std::function<void(float)>& progress, bool alsoPicks) {
  return state_->draw(scene, view,
                      [&] { return state_->frames().warmUp(scene.data(), view, alsoPicks, progress); });
}

void Renderer::presentProgress(float share, glm::ivec2 size, unsigned framebuffer) {
  const glm::ivec2 whole(size.x / 2, std::max(size.y / 60, 2));
  const PixelRect track{(size - whole) / 2, whole};
  const int done = static_cast<int>(static_cast<float>(whole.x) * (share > 0 ? std::min(share, 1.0f) : 0));
  const gpu::Context& context = state_->context;
  gpu::fill(context, framebuffer, {{0, 0}, size}, {16, 18, 24});
  gpu::fill(context, framebuffer, track, {52, 56, 68});
  gpu::fill(context, framebuffer, {track.origin, {done, whole.y}}, {232, 226, 208});
}

void Renderer::present(unsigned framebuffer) {
  const glm::ivec2 size = state_->frames().size();
  present({size, {{0, 0}, size}}, framebuffer);
}

void Renderer::present(const Viewport& viewport, unsigned framebuffer) {
  FrameDrawer& frames = state_->frames();
  if (!state_->presentable) return;
  const gpu::ErrorWatch errors(state_->context);
  frames.present(viewport, framebuffer);
  static_cast<void>(errors.check());  // It logs what it finds.
}

Result<Pixels> Renderer::capture(const Scene& scene, const View& view) {
  state_->frames().clearStats();
  state_->presentable = false;
  const glm::ivec2 size = glm::max(view.size, 0);
  if (std::max(size.x, size.y) > kMaxImageSide || std::int64_t{size.x} * size.y > kMaxImagePixels) {
    return fail(ErrorCode::Unsupported, "", "",
                fmt::format("a picture of {}x{} is past the limit of {} a side and {} pixels", size.x, size.y,
                            kMaxImageSide, kMaxImagePixels));
  }
  Pixels pixels(size);
  for (const PixelRect piece : piecesOf(size, state_->context)) {
    const PixelRect wider = withMargin(piece, size, scene.data(), state_->context);
    const auto drawn = state_->frames().draw(scene.data(), view.cropped(wider),
                                             scene.settings().background.a < 255, Piece{wider.origin, size});
    if (!drawn) return fail(drawn.error());
    state_->frames().target().read(pixels, piece.origin, PixelRect{piece.origin - wider.origin, piece.size});
  }
  if (state_->hasLostContext()) return fail(ErrorCode::Device, "the OpenGL context was lost");
  return pixels;
}

Result<std::optional<Pick>> Renderer::pick(const Scene& scene, const View& view, glm::vec2 pixel) {
  const bool isInside = pixel.x >= 0 && pixel.y >= 0 && glm::all(glm::lessThan(pixel, glm::vec2(view.size)));
  if (!isInside) return std::nullopt;
  return pick(scene, view, PixelRect{pixel, {1, 1}}).map([](const auto& picks) { return picks.front(); });
}

// In the pieces that a capture has, so that both round alike.
Result<std::vector<std::optional<Pick>>> Renderer::pick(const Scene& scene, const View& view,
                                                        PixelRect area) {
  area.size = glm::max(area.size, 0);
  std::vector<std::optional<Pick>> picks(static_cast<std::size_t>(area.size.x) * area.size.y);
  for (const PixelRect piece : piecesOf(view.size, state_->context)) {
    const glm::ivec2 low = glm::max(piece.origin, area.origin);
    const glm::ivec2 size = glm::min(piece.origin + piece.size, area.origin + area.size) - low;
    if (size.x <= 0 || size.y <= 0) continue;
    const PixelRect wider = withMargin(piece, view.size, scene.data(), state_->context);
    const auto found = state_->frames().pick(scene.data(), view.cropped(wider), {low - wider.origin, size});
    state_->presentable = state_->presentable && found;  // A failure drops the last picture.
    if (!found && state_->hasLostContext()) break;
    if (!found) return fail(found.error());
    for (std::ptrdiff_t y = 0; y < size.y; ++y)
      std::copy_n(found->begin() + (y * size.x), size.x,
                  picks.begin() + ((low.y - area.origin.y + y) * area.size.x) + (low.x - area.origin.x));
  }
  return picks;
}

void Renderer::copyInto(const Scene& scene, std::variant<ImageId, TextureId> canvas, const Renderer& source) {
  if (!source.state_->presentable && source.state_->hasLostContext()) return;
  FrameDrawer& frames = state_->frames();
  expect(source.state_->presentable && &source.state_->context == &state_->context, "NothingDrawn",
         "the source must be of the same device, and its last call a draw()");
  const gpu::TextureArray& picture = source.state_->frames().target().color();
  const gpu::FrameState state(state_->context);
  frames.canvases().take(scene.data(), canvas, picture);
}

Result<void> Renderer::loadShaders(const std::filesystem::path& folder) {
  return builtInShaders().withFilesOf(folder).and_then(
      [this](ShaderTexts&& texts) { return state_->frames().useShaders(std::move(texts)); });
}

void Renderer::setResolution(float share) {
  float& resolution = state_->frames().settings.resolution;
  detail::Repair(state_->warned, "a renderer").clamp(share, "resolution", kLeastResolution, 1, resolution);
  resolution = share;
}

void Renderer::setSplatBudget(std::size_t splats) { state_->frames().settings.splatBudget = splats; }
std::size_t Renderer::splatBudget() const { return state_->drawer->settings.splatBudget; }
void Renderer::setShow(Show show) { state_->frames().settings.show = show; }
void Renderer::setTimesGpu(bool enabled) { state_->frames().settings.timesGpu = enabled; }
const FrameStats& Renderer::stats() const { return state_->drawer->stats; }

}  // namespace relief::render
