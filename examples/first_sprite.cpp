// A sprite that the keys or a gamepad move. With --screenshot FILE it needs no display.
#include <relief/game/actions.hpp>
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "First sprite"});
  const game::Actions actions = game::Actions::walking();
  render::Scene scene;
  render::Sprite sprite{game::orExit(game::loadImage(game::asset("platformer/props/cottage.png"), scene))};
  while (app.frame()) {
    while (app.step()) sprite.position += glm::vec3(actions.direction(app.input()) / 10.0f, 0);
    scene.clearSubmitted();
    scene.submit(sprite);
    app.draw(scene, {.mode = render::ProjectionMode::TopDown});
  }
  return app.status();
}
