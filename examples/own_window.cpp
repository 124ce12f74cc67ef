// Relief::render alone, in a window and a loop that the game owns. Any library that makes an OpenGL 4.1 core
// context will do in place of GLFW.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cmath>
#include <cstdio>
#include <relief/render/gpu/renderer.hpp>

using namespace relief;

namespace {

render::Scene yard() {
  render::Scene scene({.background = {22, 38, 43}});
  scene.setEnvironment({.ambient = Color{110, 120, 160}, .sun = render::Sun{.intensity = 0.8f}});
  scene.addBrush({{-5, -5, -0.5f}, {5, 5, 0}, {.color = {110, 160, 90}}});
  scene.addBrush({{-2, -0.25f, 0}, {2, 0.25f, 1.5f}, {.color = {190, 180, 165}}});
  return scene;
}

// The device and the renderer go before the window's context does.
Result<void> runIn(GLFWwindow* window) {
  const Result<render::Device> device = render::Device::create(glfwGetProcAddress);
  if (!device) return fail(device.error());
  Result<render::Renderer> renderer = render::Renderer::create(*device);
  if (!renderer) return fail(renderer.error());
  render::Scene scene = yard();

  while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
    const double angle = glfwGetTime();
    scene.clearSubmitted();
    scene.submit({.position = {3 * std::cos(angle), std::sin(angle), 0},
                  .size = {{0.7f, 1.2f}},
                  .color = {230, 90, 70}});

    glm::ivec2 size;
    glfwGetFramebufferSize(window, &size.x, &size.y);
    Result<void> drawn = render::Camera{.pixelsPerUnit = 48}.view(size).and_then(
        [&](const render::View& view) { return renderer->draw(scene, view); });
    if (!drawn) return drawn;
    renderer->present();
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
  return {};
}

}  // namespace

int main() {
  glfwSetErrorCallback([](int /*code*/, const char* cause) { std::fprintf(stderr, "%s\n", cause); });
  if (glfwInit() == GLFW_FALSE) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(800, 500, "Own window", nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwMakeContextCurrent(window);
  const Result<void> outcome = runIn(window);
  if (!outcome) std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
  glfwTerminate();
  return outcome ? 0 : 1;
}
