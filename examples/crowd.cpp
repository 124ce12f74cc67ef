// A thousand slimes chase the pointer round walls and over a bridge, led by one flow field.
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>
#include <relief/sim/crowd.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Crowd", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {150, 190, 220}});
  scene.setEnvironment(
      {.ambient = Color{160, 165, 190}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.7f}});
  sim::Colliders colliders;
  const auto build = [&](glm::vec3 min, glm::vec3 max, Color color) {
    scene.addBrush({min, max, {.color = color}});
    colliders.add({.box = {.center = (min + max) / 2.0f, .halfExtents = (max - min) / 2.0f},
                   .layers = sim::kLevelLayer});
  };
  build({-16, -14, -1}, {-2, 14, 0}, {190, 170, 120});
  build({2, -14, -1}, {16, 14, 0}, {190, 170, 120});
  build({-2, -2, -0.3f}, {2, 2, 0}, {150, 100, 60});
  build({6, -5, 0}, {7, 5, 1}, {150, 150, 160});

  const sim::Character body{.size = {0.5f, 0.5f, 0.5f}};
  std::vector<sim::Agent> agents;
  for (int row = 0; row < 50; ++row) {
    for (int column = 0; column < 20; ++column)
      agents.push_back({.position = glm::vec3(column - 30, row - 25, 0) * 0.52f, .speed = 4});
  }
  sim::FlowField field;
  sim::Crowd crowd;

  const render::SpriteSheet slime = game::orExit(game::loadSheet(game::asset("tactics/slime.json"), scene));
  const render::Camera camera{.pixelsPerUnit = 17};
  glm::vec3 goal(11, 0, 0);
  glm::vec2 pointer = app.input().mouse;
  while (app.frame()) {
    if (std::exchange(pointer, app.input().mouse) != pointer)
      goal = app.view(camera).pixelToWorld(pointer, {sim::kUp, 0}).value_or(goal);
    while (app.step()) {
      field.aim(colliders, body, goal);
      field.steer(colliders, agents);
      crowd.move(colliders, body, agents, 1.0f / 60);
    }
    scene.clearSubmitted();
    for (const sim::Agent& agent : agents)
      scene.submit(slime.sprite(0, {.position = agent.position, .lighting = render::Lighting::Painted}));
    app.draw(scene, camera);
  }
  return app.status();
}
