// Relief shares a context with the program that hosts it.
#include <dlfcn.h>

#include <relief/game/headless.hpp>

#include "gpu/context.hpp"
#include "gpu/requests.hpp"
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
