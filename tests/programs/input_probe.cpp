// A game for input_test.py. A click on its title screen's button starts it, and at the end it prints its
// state.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <relief/core/file.hpp>
#include <relief/game/actions.hpp>
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::AppSettings settings{.title = "Probe", .size = {320, 180}};
  if (std::getenv("PROBE_CANVAS") != nullptr) settings.canvas = settings.size;
  game::App app(argc, argv, settings);
  render::Scene scene;
  if (const char* art = std::getenv("PROBE_ART")) game::orExit(game::loadImage(art, scene));
  const render::Camera camera{.mode = render::ProjectionMode::TopDown, .pixelsPerUnit = 20};
  scene.addBrush({.min = {2, 1, 0}, .max = {4, 2, 1}});
  const game::Actions actions = game::Actions::walking();
  // With this it shows a map, which it draws in its first frame alone.
  const bool hasMap = std::getenv("PROBE_MAP") != nullptr;
  const render::ImageId map = game::orExit(scene.addImage(Pixels({160, 90}, kBlack)));
  bool isMapDrawn = false;
  // With this every other frame has no step, as on a fast display.
  const bool skipsSteps = std::getenv("PROBE_SKIP") != nullptr;
  bool hasSteps = true;
  if (std::getenv("PROBE_SAVE") != nullptr) game::orExit(writeFile(app.userFolder() / "probe.save", ""));

  std::uint64_t startedAt = 0;
  std::string name;
  glm::vec2 place(0);
  glm::vec2 follower(0);  // It moves in frames and not in steps, as a camera does.
  float wheel = 0;
  while (app.frame()) {
    if (app.input().pressed(game::Button::Escape)) app.quit();
    hasSteps = !(skipsSteps && hasSteps);
    while (hasSteps && app.step()) {
      const game::Input& input = app.input();
      if (input.pressed(game::Button::MouseLeft) && app.pick(scene, app.view(camera)))
        startedAt = app.ticks();
      if (startedAt == 0) continue;
      name += input.text;
      place += actions.direction(input);
      wheel += input.wheel;
    }
    follower += (place - follower) * static_cast<float>(app.seconds());
    if (hasMap && !std::exchange(isMapDrawn, true)) {
      app.drawInto(map, scene, game::orExit(camera.view({160, 90})));
      scene.addSprite({.image = map, .position = {-4, -4, 0}});
    }
    app.draw(scene, camera);
    if (game::Window* window = app.window(); window != nullptr && app.isSeen())
      window->setTitle(fmt::format("Probe {} '{}' {} {}", startedAt > 0, name, place.x > 5, wheel));
  }
  fmt::print("ticks {} started {} name '{}' place {} {} wheel {} follower {}\n", app.ticks(), startedAt, name,
             place.x, place.y, wheel, follower.x);
  return app.status();
}
