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

// It has so many draw calls, each with another texture.
Scene texturedRow(int count) {
  Scene scene;
  for (int i = 0; i < count; ++i) {
    const auto x = static_cast<float>(i) / 4;
    const TextureId texture =
        take(scene.addTexture(Pixels({2, 2}, {static_cast<std::uint8_t>(15 * i), 200, 0})));
    scene.addBrush({{x - 2, 0, 0}, {x - 1.8f, 1, 1}, {.material = scene.addMaterial({.texture = texture})}});
  }
  scene.addSprite({.position = {0, -1, 0}, .color = {255, 0, 0, 128}});
  return scene;
}

TEST_CASE("what a host sets between two frames changes no picture") {
  const Scene scene = texturedRow(1);
  const Shot before = draw(scene, {});
  const GladGLContext& gl = device().context().gl;
  GLuint sampler = 0;  // It asks for mipmaps, which most of the textures lack.
  gl.GenSamplers(1, &sampler);
  for (GLuint unit = 0; unit < 32; ++unit) {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.BindTexture(GL_TEXTURE_2D, 0);
    gl.BindSampler(unit, sampler);
  }
  for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD})
    gl.Enable(capability);
  gl.BlendFunc(GL_ZERO, GL_ZERO);
  gl.DepthFunc(GL_NEVER);
  gl.DepthMask(GL_FALSE);
  gl.FrontFace(GL_CW);
  gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
  CHECK(difference(before.pixels, draw(scene, {}).pixels) == "");
  gl.DeleteSamplers(1, &sampler);
}

TEST_CASE("more draw calls of one kind repeat no setting") {
  static int calls = 0;
  static GladGLContext real;
  GladGLContext& gl = device().context().gl;
  const auto callsFor = [&](int count) {
    const Scene scene = texturedRow(count);
    draw(scene, {});
    real = gl;
    gl.Enable = [](GLenum capability) { ++calls, real.Enable(capability); };
    gl.Disable = [](GLenum capability) { ++calls, real.Disable(capability); };
    gl.UseProgram = [](GLuint program) { ++calls, real.UseProgram(program); };
    gl.BindVertexArray = [](GLuint array) { ++calls, real.BindVertexArray(array); };
    gl.BindSampler = [](GLuint unit, GLuint sampler) { ++calls, real.BindSampler(unit, sampler); };
    calls = 0;
    draw(scene, {});
    gl = real;
    CHECK(renderer().stats().drawCalls > count);
    return calls;
  };
  CHECK(callsFor(16) == callsFor(2));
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
