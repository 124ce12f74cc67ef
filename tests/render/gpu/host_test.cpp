// Relief shares a context with the program that hosts it.
#include <dlfcn.h>

#include <relief/game/headless.hpp>

#include "gpu/context.hpp"
#include "gpu/requests.hpp"
#include "gpu/target.hpp"
#include "support/drawing.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("a host's clip control changes no picture") {
  Scene scene;
  scene.addBrush({{-2, -2, -1}, {2, 2, 0}, {.color = kGreen}});
  scene.addSprite({.color = kRed});
  const Shot before = draw(scene, {});
  REQUIRE(gpu::capsOf(device().context()).clipControl);
  device().context().gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  CHECK(difference(before.pixels, draw(scene, {}).pixels) == "");
}

TEST_CASE(
    "the progress bar fills its share of a host's framebuffer, and a new scene is never taken for the last") {
  Pixels pixels({120, 60});
  gpu::Target target(device().context(), {pixels.size()});
  target.resume();
  GLint framebuffer = 0;
  device().context().gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  renderer().presentProgress(0.25f, pixels.size(), framebuffer);
  target.read(pixels, {0, 0});
  CHECK(Shot{{}, pixels}.count(pixels.at(30, 30)) == 15 * 2);
  CHECK(Shot{{}, pixels}.count(pixels.at(89, 30)) == 45 * 2);

  std::optional<Scene> scene;
  const std::uint64_t first = scene.emplace().identity();
  CHECK(scene.emplace().identity() != first);
}

TEST_CASE("a host's debug callback stays in place, and errors are noticed without one of Relief's own") {
  static_cast<void>(device());
  const GladGLContext& gl = device().context().gl;
  const game::Headless context = take(game::Headless::create(testedPath()));
  int heard = 0;
  gl.DebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar*,
                             const void* count) { ++*static_cast<int*>(const_cast<void*>(count)); },
                          &heard);
  void* const egl = dlopen("libEGL.so.1", RTLD_NOW);
  const Device guest =
      take(Device::create(reinterpret_cast<Device::GlLoader>(dlsym(egl, "eglGetProcAddress"))));
  for (int errors = 1; errors <= 2; ++errors) {
    const gpu::ErrorWatch watch(guest.context());
    CHECK(watch.check().has_value());
    gl.Enable(GL_RED);
    CHECK(!watch.check().has_value());
    CHECK(heard == errors);
  }
  dlclose(egl);
}

}  // namespace
}  // namespace relief::test
