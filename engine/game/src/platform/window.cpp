#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/core/pixels.hpp>
#include <relief/game/window.hpp>
#include <span>
#include <utility>

#include "content/io/utf8.hpp"
#include "platform/glfw_context.hpp"
#include "platform/glfw_input.hpp"

namespace relief::game {
namespace {

// Returns the monitor that holds most of a window, or null if none tells its video mode.
GLFWmonitor* monitorUnder(PixelRect window) {
  int count = 0;
  GLFWmonitor** const first = glfwGetMonitors(&count);  // The primary one comes first, so it wins a tie.
  GLFWmonitor* best = nullptr;
  std::int64_t most = -1;
  for (GLFWmonitor* monitor : std::span(first, count)) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode == nullptr || mode->width <= 0 || mode->height <= 0) continue;
    glm::ivec2 origin(0);
    glfwGetMonitorPos(monitor, &origin.x, &origin.y);
    const glm::ivec2 end =
        glm::min(window.origin + window.size, origin + glm::ivec2(mode->width, mode->height));
    const glm::ivec2 shared = glm::max(end - glm::max(window.origin, origin), 0);
    if (const std::int64_t area = std::int64_t{shared.x} * shared.y; area > most) {
      most = area;
      best = monitor;
    }
  }
  return best;
}

PixelRect placeOf(GLFWwindow* window) {
  PixelRect place;
  glfwGetWindowPos(window, &place.origin.x, &place.origin.y);
  glfwGetWindowSize(window, &place.size.x, &place.size.y);
  return place;
}

// A display's scale can make a window larger than the desktop. It then shrinks, though not below the size
// that the game asked for.
void fitToDesktop(GLFWwindow* window, glm::ivec2 asked) {
  const PixelRect place = placeOf(window);
  GLFWmonitor* monitor = place.size != asked ? monitorUnder(place) : nullptr;
  if (monitor == nullptr) return;
  PixelRect room;
  glfwGetMonitorWorkarea(monitor, &room.origin.x, &room.origin.y, &room.size.x, &room.size.y);
  glm::ivec2 before(0);
  glm::ivec2 after(0);
  glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
  room = {room.origin + before, room.size - before - after};
  float scale = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  const glm::dvec2 shares = glm::dvec2(room.size) / glm::dvec2(asked);
  const double fitting = std::min(shares.x, shares.y);
  if (scale <= 1 || fitting >= scale) return;
  const glm::ivec2 size = glm::dvec2(asked) * std::max(fitting, 1.0);
  const glm::ivec2 corner = room.origin + glm::max(room.size - size, 0) / 2;
  glfwSetWindowMonitor(window, nullptr, corner.x, corner.y, size.x, size.y, 0);
}

}  // namespace

struct Window::State {
  GLFWwindow* handle = nullptr;
  std::optional<render::Device> device;
  Input input;
  std::optional<PixelRect> windowed;  // where it was, while it fills the screen
  GlfwGamepads pads;
  std::unique_ptr<GLFWcursor, void (*)(GLFWcursor*)> cursor{nullptr, glfwDestroyCursor};
  std::optional<Cursor> shape = Cursor::Arrow;  // There is none while the cursor is `image`.
  std::pair<Pixels, glm::ivec2> image;

  void show(GLFWcursor* made) {
    glfwSetInputMode(handle, GLFW_CURSOR, shape == Cursor::Hidden ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
    glfwSetCursor(handle, made);
    cursor.reset(made);
  }

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (handle == nullptr) return;
    glfwMakeContextCurrent(handle);
    device.reset();
    glfwDestroyWindow(handle);
  }
};

bool Window::hasDisplay() { return startGlfw(); }

Result<Window> Window::create(const WindowSettings& settings) {
  const Result<GLFWwindow*> handle = openGlfwWindow(settings, WindowUse::Shown);
  if (!handle) return fail(handle.error());
  auto state = std::make_unique<State>();
  state->handle = *handle;
  fitToDesktop(state->handle, settings.size);
  glfwMakeContextCurrent(state->handle);
  auto device = render::Device::create(glfwGetProcAddress, settings.glPath);
  if (!device) return fail(device.error());
  state->device = std::move(*device);
  listenToGlfw(state->handle, state->input);
  Window window(std::move(state));
  window.setVsync(settings.vsync);
  window.poll();
  return window;
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

const render::Device& Window::device() const { return state_->device.value(); }

const Input& Window::poll() {
  Input& input = state_->input;
  input.beginFrame();
  if (size() == glm::ivec2(0)) {
    constexpr double kIdleSeconds = 0.1;
    glfwWaitEventsTimeout(kIdleSeconds);
  } else {
    glfwPollEvents();
  }

  state_->pads.read(input, glfwGetWindowAttrib(state_->handle, GLFW_FOCUSED) == GLFW_TRUE);

  // The cursor comes in the window system's units, which on a dense display are not pixels.
  glm::dvec2 cursor;
  glm::ivec2 units;
  glfwGetCursorPos(state_->handle, &cursor.x, &cursor.y);
  glfwGetWindowSize(state_->handle, &units.x, &units.y);
  const glm::vec2 mouse = size() == glm::ivec2(0)
                              ? input.mouse
                              : glm::vec2(cursor * glm::dvec2(size()) / glm::dvec2(glm::max(units, 1)));
  input.mouseMoved = mouse - input.mouse;
  input.mouse = mouse;
  return input;
}

void Window::swap() {
  if (size() != glm::ivec2(0)) glfwSwapBuffers(state_->handle);
}

bool Window::closeRequested() const { return glfwWindowShouldClose(state_->handle) == GLFW_TRUE; }

glm::ivec2 Window::size() const {
  glm::ivec2 pixels(0);
  if (glfwGetWindowAttrib(state_->handle, GLFW_ICONIFIED) == GLFW_FALSE) {
    glfwGetFramebufferSize(state_->handle, &pixels.x, &pixels.y);
  }
  return pixels;
}

float Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(state_->handle, &scale, nullptr);
  return scale > 0 ? scale : 1;
}

void Window::setTitle(const std::string& title) { glfwSetWindowTitle(state_->handle, title.c_str()); }

void Window::setFullscreen(bool on) {
  if (on == state_->windowed.has_value()) return;
  if (const std::optional<PixelRect> was = std::exchange(state_->windowed, std::nullopt)) {
    glfwSetWindowMonitor(state_->handle, nullptr, was->origin.x, was->origin.y, was->size.x, was->size.y, 0);
    return;
  }
  const PixelRect place = placeOf(state_->handle);
  GLFWmonitor* monitor = monitorUnder(place);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) {
    log(LogLevel::Warning, "no monitor tells its video mode, so the window stays as it is");
    return;
  }
  state_->windowed = place;
  glfwSetWindowMonitor(state_->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::setCursor(Cursor cursor) {
  if (std::exchange(state_->shape, cursor) == cursor) return;
  const bool isPlain = cursor == Cursor::Arrow || cursor == Cursor::Hidden;
  state_->show(isPlain ? nullptr : glfwCreateStandardCursor(GLFW_ARROW_CURSOR + static_cast<int>(cursor)));
}

void Window::setCursor(const Pixels& image, glm::ivec2 hotSpot) {
  if (image.data().empty() ||
      (!state_->shape && state_->image.first == image && state_->image.second == hotSpot))
    return;
  state_->shape.reset();
  state_->image = {image, hotSpot};
  const GLFWimage own{image.width(), image.height(), &state_->image.first.data().front().r};
  state_->show(glfwCreateCursor(&own, hotSpot.x, hotSpot.y));
}

void Window::setClipboard(const std::string& text) { glfwSetClipboardString(state_->handle, text.c_str()); }

// GLFW knows the layout only once there is a window.
// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
std::string Window::labelOf(Button button) const {
  const std::string letter = characterOnKey(button);
  return letter.empty() ? game::labelOf(button) : keyCapOf(letter);
}

// GLFW passes over a line that it cannot read, and only keeps the error.
Result<void> Window::addGamepadMappings(const std::filesystem::path& file) {
  return readFile(file).and_then([&](const std::string& text) -> Result<void> {
    if (!startGlfw()) return {};
    glfwGetError(nullptr);
    glfwUpdateGamepadMappings(text.c_str());
    const char* cause = nullptr;
    if (glfwGetError(&cause) == GLFW_NO_ERROR) return {};
    return fail(ErrorCode::Malformed, file, "",
                std::string("a mapping was passed over: ") + (cause != nullptr ? cause : ""));
  });
}

void* Window::handle() const { return state_->handle; }

void Window::setVsync(bool on) {
  glfwMakeContextCurrent(state_->handle);
  glfwSwapInterval(on ? 1 : 0);
}

}  // namespace relief::game
