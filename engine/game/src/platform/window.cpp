#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <glm/common.hpp>
#include <relief/game/window.hpp>

namespace relief::game {
namespace {

std::optional<Button> buttonOfKey(int key) {
  const auto after = [key](Button first, int firstKey) {
    return static_cast<Button>(static_cast<int>(first) + key - firstKey);
  };
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return after(Button::A, GLFW_KEY_A);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return after(Button::Digit0, GLFW_KEY_0);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return after(Button::F1, GLFW_KEY_F1);
  switch (key) {
    case GLFW_KEY_LEFT: return Button::Left;
    case GLFW_KEY_RIGHT: return Button::Right;
    case GLFW_KEY_UP: return Button::Up;
    case GLFW_KEY_DOWN: return Button::Down;
    case GLFW_KEY_SPACE: return Button::Space;
    case GLFW_KEY_ENTER: return Button::Enter;
    case GLFW_KEY_ESCAPE: return Button::Escape;
    case GLFW_KEY_TAB: return Button::Tab;
    case GLFW_KEY_BACKSPACE: return Button::Backspace;
    case GLFW_KEY_LEFT_SHIFT: return Button::LeftShift;
    case GLFW_KEY_LEFT_CONTROL: return Button::LeftControl;
    default: return std::nullopt;
  }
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
  if (!button || action == GLFW_REPEAT) return;
  const auto bit = static_cast<std::size_t>(*button);
  inputOf(window).heldButtons[bit] = action == GLFW_PRESS;
  if (action == GLFW_PRESS) inputOf(window).pressedButtons[bit] = true;
}

void listen(GLFWwindow* handle, Input& input) {
  glfwSetWindowUserPointer(handle, &input);
  glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int, int action, int) {
    record(window, buttonOfKey(key), action);
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int) {
    record(window, buttonOfMouse(button), action);
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double, double notches) {
    inputOf(window).wheel += static_cast<float>(notches);
  });
}

// GLFW is never shut down: that would unload the driver, which a headless context may share. Starting it
// again does nothing.
bool startGlfw() { return glfwInit() == GLFW_TRUE; }

std::string lastGlfwError() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

GLFWwindow* openWindow(const WindowSettings& settings, int minorVersion) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minorVersion);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // the renderer draws into a target of its own
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  return glfwCreateWindow(settings.size.x, settings.size.y, settings.title.c_str(), nullptr, nullptr);
}

}  // namespace

struct Window::State {
  GLFWwindow* handle = nullptr;
  std::optional<render::Device> device;
  Input input;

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
  if (!startGlfw()) return fail(ErrorCode::Device, "", "", "cannot open a window: " + lastGlfwError());
  auto state = std::make_unique<State>();
  if (settings.glPath != render::GlPath::Gl41) state->handle = openWindow(settings, 3);
  if (state->handle == nullptr) state->handle = openWindow(settings, 1);
  if (state->handle == nullptr) {
    return fail(
        ErrorCode::Device, "", "",
        fmt::format("no usable OpenGL context: {}. Install a driver with OpenGL 4.1; on Debian or Ubuntu: "
                    "apt install libgl1 libglx-mesa0 libgl1-mesa-dri",
                    lastGlfwError()));
  }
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
  input.pressedButtons.reset();
  input.wheel = 0;
  if (size() == glm::ivec2(0)) {
    constexpr double kIdleSeconds = 0.1;
    glfwWaitEventsTimeout(kIdleSeconds);
  } else {
    glfwPollEvents();
  }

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

void Window::setVsync(bool on) {
  glfwMakeContextCurrent(state_->handle);
  glfwSwapInterval(on ? 1 : 0);
}

}  // namespace relief::game
