// A pause menu that works by mouse, touch, keyboard and gamepad. Escape, Start or a tap opens it.
#include <relief/game/app.hpp>
#include <relief/game/ui.hpp>
#include <relief/game/world.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Pause menu", .canvas = glm::ivec2(640, 360)});
  game::World world = game::orExit(game::loadWorld(game::asset("hamlet/dusk.json")));
  game::orExit(world.scene.addFont(game::asset("ui/pixel.ttf")));
  game::Ui ui;
  ui.skin.text.size = 20;
  ui.skin.heading.size = 30;

  bool paused = true;
  bool subtitles = true;
  float volume = 0.7f;
  int difficulty = 1;
  std::string name = "Ada";
  while (app.frame()) {
    if (!paused) world.advance(app.seconds());
    world.scene.clearSubmitted();
    ui.begin(app, world.scene);
    for (const auto button : {game::Button::Escape, game::Button::PadStart, game::Button::MouseLeft})
      paused = paused || ui.untaken(app.input()).pressed(button);
    if (paused) {
      ui.modal({.id = "pause"}, [&] {
        ui.heading("Paused");
        if (ui.button("Resume") || ui.cancelled()) paused = false;
        ui.slider("Volume", volume);
        ui.toggle("Subtitles", subtitles);
        ui.dropDown("Difficulty", difficulty, {"Gentle", "Fair", "Cruel"});
        ui.textField("Name", name, 12);
        if (ui.button("Quit")) app.quit();
      });
    }
    ui.end();
    app.draw(world.scene, world.camera);
  }
  return app.status();
}
