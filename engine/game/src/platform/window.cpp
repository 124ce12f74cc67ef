#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <relief/core/log.hpp>
#include <relief/core/pixels.hpp>
#include <relief/game/window.hpp>
#include <span>
#include <utility>

#include "input/utf8.hpp"
#include "platform/glfw_context.hpp"

namespace relief::game {
namespace {

std::optional<Button> buttonOfKey(int key) {
  const auto after = [key](Button first, int firstKey) {
    return static_cast<Button>(static_cast<int>(first) + key - firstKey);
  };
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return after(Button::A, GLFW_KEY_A);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return after(Button::Digit0, GLFW_KEY_0);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return after(Button::F1, GLFW_KEY_F1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return after(Button::Keypad0, GLFW_KEY_KP_0);
  // clang-format off
  constexpr std::array kFromLeft{
      GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_SPACE, GLFW_KEY_ENTER,
      GLFW_KEY_ESCAPE, GLFW_KEY_TAB, GLFW_KEY_BACKSPACE, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_LEFT_CONTROL,
      GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_SHIFT, GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_RIGHT_ALT, GLFW_KEY_INSERT,
      GLFW_KEY_DELETE, GLFW_KEY_HOME, GLFW_KEY_END, GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN, GLFW_KEY_MINUS,
      GLFW_KEY_EQUAL, GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, GLFW_KEY_BACKSLASH, GLFW_KEY_SEMICOLON,
      GLFW_KEY_APOSTROPHE, GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_COMMA, GLFW_KEY_PERIOD, GLFW_KEY_SLASH};
  // clang-format on
  static_assert(kFromLeft.size() == static_cast<int>(Button::Keypad0) - static_cast<int>(Button::Left));
  const auto found = std::ranges::find(kFromLeft, key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key);
  if (found == kFromLeft.end()) return std::nullopt;
  return static_cast<Button>(static_cast<int>(Button::Left) + (found - kFromLeft.begin()));
}

// The first that is plugged in.
std::optional<Gamepad> readGamepad() {
  GLFWgamepadstate state{};
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    if (glfwGetGamepadState(id, &state) == GLFW_FALSE) continue;
    const auto& axes = state.axes;
    Gamepad pad{.stick = {axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                .rightStick = {axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
                .leftTrigger = (axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2,
                .rightTrigger = (axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2};
    for (std::size_t i = 0; i < pad.buttons.size(); ++i) pad.buttons[i] = state.buttons[i] == GLFW_PRESS;
    return pad;
  }
  return std::nullopt;
}

std::optional<Button> buttonOfMouse(int button) {
  switch (button) {
    case GLFW_MOUSE_BUTTON_LEFT: return Button::MouseLeft;
    case GLFW_MOUSE_BUTTON_RIGHT: return Button::MouseRight;
    case GLFW_MOUSE_BUTTON_MIDDLE: return Button::MouseMiddle;
    default: return std::nullopt;
  }
}

Input& inputOf(GLFWwindow* window) { return *static_cast<Input*>(glfwGetWindowUserPointer(window)); }

void record(GLFWwindow* window, std::optional<Button> button, int action) {
  if (button) inputOf(window).setButton(*button, action != GLFW_RELEASE);
}

void listen(GLFWwindow* handle, Input& input) {
  glfwSetWindowUserPointer(handle, &input);
  glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int, int action, int) {
    record(window, buttonOfKey(key), action);
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int) {
    record(window, buttonOfMouse(button), action);
  });
  glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned point) {
    if (const std::string letter = utf8Of(point); point >= ' ' && utf8Length(letter) > 0)
      inputOf(window).text += letter;
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double, double notches) {
    inputOf(window).wheel += static_cast<float>(notches);
  });
}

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

}  // namespace

struct Window::State {
  GLFWwindow* handle = nullptr;
  std::optional<render::Device> device;
  Input input;
  std::optional<PixelRect> windowed;  // where it was, while it fills the screen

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
  glfwMakeContextCurrent(state->handle);
  auto device = render::Device::create(glfwGetProcAddress, settings.glPath);
  if (!device) return fail(device.error());
  state->device = std::move(*device);
  listen(state->handle, state->input);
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

  input.setGamepad(readGamepad());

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
  PixelRect place;
  glfwGetWindowPos(state_->handle, &place.origin.x, &place.origin.y);
  glfwGetWindowSize(state_->handle, &place.size.x, &place.size.y);
  GLFWmonitor* monitor = monitorUnder(place);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) {
    log(LogLevel::Warning, "no monitor tells its video mode, so the window stays as it is");
    return;
  }
  state_->windowed = place;
  glfwSetWindowMonitor(state_->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void* Window::handle() const { return state_->handle; }

void Window::setVsync(bool on) {
  glfwMakeContextCurrent(state_->handle);
  glfwSwapInterval(on ? 1 : 0);
}

}  // namespace relief::game
