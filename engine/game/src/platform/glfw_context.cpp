#include "platform/glfw_context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cstdlib>

namespace relief::game {
namespace {

#if defined(__linux__)
constexpr const char* kDriverAdvice =
    "; on Debian or Ubuntu: apt install libgl1 libglx-mesa0 libgl1-mesa-dri";
#elif defined(_WIN32)
constexpr const char* kDriverAdvice = ", from the maker of the graphics card";
#else
constexpr const char* kDriverAdvice = "";
#endif

std::string lastGlfwError() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

GLFWwindow* openWindow(const WindowSettings& settings, WindowUse use, render::GlPath path) {
  glfwDefaultWindowHints();
  if (path == render::GlPath::Es30) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  } else {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, path == render::GlPath::Gl43 ? 3 : 1);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  }
  // A debug context logs the driver's messages, at the cost of its threads.
  glfwWindowHint(
      GLFW_OPENGL_DEBUG_CONTEXT,
      use == WindowUse::Hidden || std::getenv("RELIEF_GL_DEBUG") != nullptr ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_VISIBLE, use == WindowUse::Shown ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // the renderer draws into a target of its own
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  return glfwCreateWindow(settings.size.x, settings.size.y, settings.title.c_str(), nullptr, nullptr);
}

}  // namespace

bool startGlfw() {
#ifdef __APPLE__
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);  // Paths in the arguments keep their meaning.
#endif
  return glfwInit() == GLFW_TRUE;
}

Result<GLFWwindow*> openGlfwWindow(const WindowSettings& settings, WindowUse use) {
  if (!startGlfw()) return fail(ErrorCode::Device, "", "", "cannot open a window: " + lastGlfwError());
  const render::GlPath path = settings.glPath.value_or(render::GlPath::Gl43);
  GLFWwindow* handle = openWindow(settings, use, path);
  if (handle == nullptr && path == render::GlPath::Gl43)
    handle = openWindow(settings, use, render::GlPath::Gl41);
  if (handle != nullptr) return handle;
  return fail(ErrorCode::Device, "", "",
              fmt::format("no usable OpenGL context: {}. Install a driver with OpenGL {}{}", lastGlfwError(),
                          path == render::GlPath::Es30 ? "ES 3.0" : "4.1", kDriverAdvice));
}

}  // namespace relief::game
