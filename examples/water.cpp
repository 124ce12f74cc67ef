// A pond that mirrors a cottage and its trees. A click starts a ripple.
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Water", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {90, 160, 220}});
  scene.setEnvironment(
      {.ambient = Color{170, 175, 195}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.6f}});
  scene.addBrush({{-20, -20, -2}, {20, 20, -1}, {.color = {60, 110, 100}}});
  scene.addBrush({{-4, -2.5f, -1}, {0.6f, 3, 0.15f}, {.color = {110, 150, 80}}});
  scene.addWater(
      {.min = {-20, -20}, .max = {20, 20}, .color = {10, 70, 100}, .reflect = 0.35f, .waves = 0.1f});
  const auto stand = [&](const std::string& name, glm::vec3 foot) {
    const render::ImageId image =
        game::orExit(game::loadImage(game::asset("platformer/props/" + name), scene));
    scene.addSprite({.image = image, .position = foot, .lighting = render::Lighting::Painted});
  };
  stand("cottage.png", {-0.8f, -1.2f, 0.15f});
  stand("birch.png", {0.2f, 2.4f, 0.15f});
  stand("fir.png", {-3.6f, -2.2f, 0.15f});

  const render::Camera camera{.center = {-0.5, 0.5, 0}, .pixelsPerUnit = 32};
  while (app.frame()) {
    const auto point = app.view(camera).pixelToWorld(app.input().mouse, {sim::kUp, 0});
    if (point && app.input().pressed(game::Button::MouseLeft)) scene.startRipple(*point);
    scene.advanceParticles(app.seconds());
    app.draw(scene, camera);
  }
  return app.status();
}
