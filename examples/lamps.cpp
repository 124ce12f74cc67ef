// Three lamps circle among pillars. Each casts shadows and lights the fog, with no tuning.
#include <cmath>
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Lamps", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {12, 14, 28}});
  scene.setEnvironment({.ambient = Color{44, 48, 76}, .fog = render::Fog{{12, 14, 28}, 0.06f, 0.4f}});
  scene.addBrush({{-7, -7, -0.5f}, {7, 7, 0}, {.color = {190, 185, 175}}});
  for (int pillar = 0; pillar < 16; ++pillar) {
    const glm::vec3 foot = (glm::vec3(pillar % 4, pillar >> 2, 0) * 3.0f) - glm::vec3(4.75f, 4.75f, 0);
    scene.addBrush({foot, foot + glm::vec3(0.5f, 0.5f, 1.8f), {.color = {210, 200, 185}}});
  }

  float seconds = 0;
  while (app.frame()) {
    while (app.step()) seconds += 1.0f / 60;
    scene.clearSubmitted();
    for (float angle = seconds / 2;
         const Color color : {Color{255, 160, 70}, Color{90, 170, 255}, Color{120, 255, 150}}) {
      const glm::vec3 place(3.3f * std::cos(angle), 3.3f * std::sin(angle), 1.1f);
      scene.submitLight({.position = place, .color = color, .intensity = 1.4f, .radius = 6, .scatter = 0.6f});
      angle += 2.094f;
    }
    app.draw(scene, {.center = {0, 0, 0.3}, .pixelsPerUnit = 31});
  }
  return app.status();
}
