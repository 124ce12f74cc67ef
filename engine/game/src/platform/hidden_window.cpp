// Headless where there is no EGL, as on Windows and macOS: the context is that of a window that is never
// shown.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <relief/game/headless.hpp>

#include "platform/glfw_context.hpp"

namespace relief::game {

struct Headless::State {
  GLFWwindow* handle;
  std::optional<render::Device> device;

  explicit State(GLFWwindow* window) : handle(window) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    glfwMakeContextCurrent(handle);
    device.reset();
    glfwDestroyWindow(handle);
  }
};

Result<Headless> Headless::create(std::optional<render::GlPath> path) {
  // The renderer draws into targets of its own, so the window's size does not matter.
  const Result<GLFWwindow*> handle = openGlfwWindow({.size = {16, 16}, .glPath = path}, WindowUse::Hidden);
  if (!handle) return fail(handle.error());
  auto state = std::make_unique<State>(*handle);
  glfwMakeContextCurrent(state->handle);
  auto device = render::Device::create(glfwGetProcAddress, path);
  if (!device) return fail(device.error());
  state->device = std::move(*device);
  return Headless(std::move(state));
}

Headless::Headless(std::unique_ptr<State> state) : state_(std::move(state)) {}
Headless::Headless(Headless&&) noexcept = default;
Headless& Headless::operator=(Headless&&) noexcept = default;
Headless::~Headless() = default;

const render::Device& Headless::device() const { return state_->device.value(); }
void Headless::makeCurrent() const { glfwMakeContextCurrent(state_->handle); }
void Headless::release() const { glfwMakeContextCurrent(nullptr); }

}  // namespace relief::game
