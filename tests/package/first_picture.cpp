// A game's own golden test: draws a scene with no display, and compares it with expected.png.
#include <iostream>
#include <relief/game/golden.hpp>
#include <relief/game/headless.hpp>
#include <relief/render/image_file.hpp>

using namespace relief;

// The value, or the end of the program with the error's message.
template <class T>
static T need(Result<T> result) {
  if (!result) {
    std::cerr << result.error().message() << '\n';
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

int main() {
  render::Scene scene;
  scene.addSprite({.size = {{1, 2}}, .color = {240, 80, 60}});
  scene.addSprite({.position = {0.2f, -0.8f, 0}, .color = {60, 140, 240}});
  const render::View view = need(render::Camera{}.view({320, 180}));

  const game::Headless context = need(game::Headless::create());
  render::Renderer renderer = need(render::Renderer::create(context.device()));
  const Pixels actual = need(renderer.capture(scene, view));
  need(render::writePng("actual.png", actual));

  const game::Comparison comparison = game::comparePictures(need(render::readImage("expected.png")), actual);
  std::cout << comparison.summary << '\n';
  return comparison.matches ? 0 : 1;
}
