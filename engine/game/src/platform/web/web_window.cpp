// In a browser the window is the page's canvas. A game keeps its own loop: Asyncify suspends it once in each
// frame, and the browser resumes it when it is time to draw the next.
#include <emscripten/emscripten.h>

#include <glm/common.hpp>
#include <relief/core/detail/task_local.hpp>
#include <relief/game/detail/sliced_task.hpp>
#include <relief/game/window.hpp>
#include <utility>

#include "platform/web/web_context.hpp"
#include "platform/web/web_input.hpp"

namespace relief::game {
namespace {

constexpr const char* kCanvas = "#canvas";

// clang-format off
EM_ASYNC_JS(void, reliefAwaitFrame, (), { await new Promise(requestAnimationFrame); });

// The page may show what the game is doing. The values are those of PageState.
EM_JS(void, reliefTellPage, (int state), { Module['onReliefState']?.(['playing', 'lost'][state]); });

// A browser grants full screen only soon after a key or a click.
EM_JS(void, reliefSetFullscreen, (bool on), {
  if (on == !!document.fullscreenElement) return;
  (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
});

EM_JS_DEPS(reliefWindow, "$UTF8ToString");
EM_JS(void, reliefSetCursor, (const char* target, const char* name), {
  document.querySelector(UTF8ToString(target)).style.cursor = UTF8ToString(name);
});
EM_JS(void, reliefSetCursorImage, (const char* target, const void* pixels, int width, int height, int x, int y), {
  const canvas = Object.assign(document.createElement('canvas'), {width, height});
  const bytes = new Uint8ClampedArray(HEAPU8.subarray(pixels, pixels + 4 * width * height));
  canvas.getContext('2d').putImageData(new ImageData(bytes, width), 0, 0);
  const cursor = 'url(' + canvas.toDataURL() + ') ' + x + ' ' + y + ', auto';
  document.querySelector(UTF8ToString(target)).style.cursor = cursor;
});
// A browser allows this on a secure page, soon after a key or a click.
EM_JS(void, reliefSetClipboard, (const char* text), {
  navigator.clipboard?.writeText(UTF8ToString(text)).catch(() => {});
});
// clang-format on

enum class PageState : std::uint8_t { Playing, Lost };

}  // namespace

struct Window::State {
  // The game stands still while its context is lost.
  void awaitFrame() {
    constexpr double kLoadSecondsPerFrame = 0.006;
#ifdef RELIEF_SLICES_LOADS
    detail::SlicedTask::runAll(kLoadSecondsPerFrame);
#endif
    reliefAwaitFrame();
    while (context->isLost()) {
      tell(PageState::Lost);
      reliefAwaitFrame();
    }
    context->takeUpIfRestored();
    hasWaited = true;
  }

  void tell(PageState state) {
    if (std::exchange(told, state) != state) reliefTellPage(static_cast<int>(state));
  }

  // The page's style sizes the canvas, and it gets one pixel for each of the display's.
  void fitCanvas() {
    emscripten_get_element_css_size(kCanvas, &cssSize.x, &cssSize.y);
    scale = static_cast<float>(emscripten_get_device_pixel_ratio());
    const glm::ivec2 wanted = glm::round(cssSize * double{scale});
    if (std::exchange(size, wanted) != wanted) emscripten_set_canvas_element_size(kCanvas, size.x, size.y);
  }

  std::unique_ptr<WebContext> context;
  WebInput events{kCanvas};
  Input input;
  glm::dvec2 cssSize{0};
  glm::ivec2 size{0};
  float scale = 1;
  bool hasWaited = true;  // The browser has had a turn since the last poll.
  std::optional<PageState> told;
  std::optional<Cursor> shape = Cursor::Arrow;  // There is none while the cursor is `image`.
  std::pair<Pixels, glm::ivec2> image;
};

bool Window::hasDisplay() { return true; }

Result<Window> Window::create(const WindowSettings& settings) {
  return WebContext::create(kCanvas, settings.glPath).map([&](std::unique_ptr<WebContext>&& context) {
    auto state = std::make_unique<State>();
    state->context = std::move(context);
    state->fitCanvas();
    Window window(std::move(state));
    window.setTitle(settings.title);
    return window;
  });
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

const render::Device& Window::device() const { return state_->context->device(); }

const Input& Window::poll() {
  State& state = *state_;
  if (!state.hasWaited) state.awaitFrame();
  state.hasWaited = false;
  state.fitCanvas();
  state.input = state.events.take(glm::dvec2(state.size) / glm::max(state.cssSize, 1.0));
  return state.input;
}

void Window::swap() {
  if (!state_->context->isLost()) state_->tell(PageState::Playing);
  state_->awaitFrame();
}

bool Window::closeRequested() const { return false; }
glm::ivec2 Window::size() const {
  return state_->size.x > 0 && state_->size.y > 0 ? state_->size : glm::ivec2(0);
}
float Window::scale() const { return state_->scale; }
void Window::setTitle(const std::string& title) { emscripten_set_window_title(title.c_str()); }
void Window::setVsync(bool /*on*/) {}
void Window::setFullscreen(bool on) { reliefSetFullscreen(on); }

void Window::setCursor(Cursor cursor) {
  constexpr std::array kNames{"default", "text", "crosshair", "pointer", "ew-resize", "ns-resize", "none"};
  if (std::exchange(state_->shape, cursor) != cursor)
    reliefSetCursor(kCanvas, kNames.at(static_cast<std::size_t>(cursor)));
}

void Window::setCursor(const Pixels& image, glm::ivec2 hotSpot) {
  if (image.data().empty() ||
      (!state_->shape && state_->image.first == image && state_->image.second == hotSpot))
    return;
  state_->shape.reset();
  state_->image = {image, hotSpot};
  reliefSetCursorImage(kCanvas, image.data().data(), image.width(), image.height(), hotSpot.x, hotSpot.y);
}

void Window::setClipboard(const std::string& text) { reliefSetClipboard(text.c_str()); }
std::string Window::labelOf(Button button) const { return state_->events.labelOf(button); }
Result<void> Window::addGamepadMappings(const std::filesystem::path& /*file*/) { return {}; }
void* Window::handle() const { return nullptr; }

}  // namespace relief::game
