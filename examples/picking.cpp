// The thing under the pointer gets an outline, to the pixel. A hidden barrel shows as a silhouette.
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Picking", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {150, 190, 220}, .pixelsPerUnit = 24});
  scene.setEnvironment(
      {.ambient = Color{170, 175, 195}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.6f}});
  scene.addBrush({{-6, -6, -0.5f}, {6, 6, 0}, {.color = {110, 150, 80}}});
  const auto stand = [&](const std::string& name, glm::vec3 foot) {
    const render::ImageId image =
        game::orExit(game::loadImage(game::asset("platformer/props/" + name), scene));
    return scene.addSprite({.image = image, .position = foot, .lighting = render::Lighting::Painted});
  };
  stand("cottage.png", {-1, -3, 0});
  stand("birch.png", {3, 2, 0});
  stand("boulder.png", {4, -2, 0});
  const render::SpriteId barrel = stand("barrel.png", {-2.5f, -1, 0});

  while (app.frame()) {
    const render::View view = app.view({.center = {0, 0, 1.5}, .pixelsPerUnit = 30});
    scene.clearSubmitted();
    scene.submitHighlight(barrel, {.silhouette = {80, 200, 255, 200}});
    if (const auto pick = app.pick(scene, view)) scene.submitHighlight(pick->thing, {.outline = kWhite});
    app.draw(scene, view);
  }
  return app.status();
}
