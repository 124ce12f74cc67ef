// A fountain of sparks that bounce down a flight of steps, and glow.
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Sparks", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {12, 14, 28}});
  scene.setEnvironment({.ambient = Color{60, 64, 96}, .post = {.bloom = render::Bloom{}}});
  scene.addLight({.position = {-2, 0, 3.2f}, .color = {255, 170, 90}, .intensity = 0.8f});
  scene.addBrush({{-5, -5, -0.5f}, {6, 5, 0}, {.color = {150, 150, 160}}});
  for (const float step : {1.0f, 2.0f, 3.0f, 4.0f})
    scene.addBrush({{-4, -2, (step - 1) * 0.4f}, {3 - step, 2, step * 0.4f}, {.color = {170, 160, 150}}});
  scene.addEmitter({.position = {-2, 0, 1.7f},
                    .rate = 900,
                    .life = {1.5f, 2.5f},
                    .velocity = {1.6f, 0, 5.5f},
                    .spreadDegrees = 14,
                    .gravity = {0, 0, -9.8f},
                    .facing = render::Facing::Velocity,
                    .stretch = 0.03f,
                    .size = 0.04f,
                    .colorOverLife = {{0, {255, 240, 180}}, {0.5f, {255, 140, 40}}, {1, {160, 30, 0, 0}}},
                    .blend = render::Blend::Add,
                    .collide = render::Collide::Bounce});
  while (app.frame()) {
    scene.advanceParticles(app.seconds());
    app.draw(scene, {.center = {0.5, 0, 1}, .pixelsPerUnit = 46});
  }
  return app.status();
}
