// A game for input_test.py, with a text field. Its title shows the field, and the label of the key that is W
// on a US keyboard. It also names the pads that hold Y. F2 and F3 set cursors. F4 asks for a frame rate that
// no machine reaches, and the title then tells of a lowered resolution. Its arguments are a file of gamepad
// mappings and a name. Named Ear, it also tells whether it is silent, and whether D and Shift are held.
#include <relief/game/app.hpp>
#include <relief/game/ui.hpp>

using namespace relief;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  game::App app(1, argv, {.size = {320, 180}});
  game::orExit(game::Window::addGamepadMappings(argv[1]));
  render::Scene scene;
  game::orExit(scene.addFont(game::asset("ui/pixel.ttf")));
  game::Ui ui;
  std::string text;
  bool wasLowered = false;
  while (app.frame()) {
    if (app.input().pressed(game::Button::F2)) app.setCursor(Pixels({23, 11}, kWhite), {7, 5});
    if (app.input().pressed(game::Button::F3)) app.setCursor(game::Cursor::Crosshair);
    if (app.input().pressed(game::Button::F4)) app.setTargetFrameRate(1e6);
    scene.clearSubmitted();
    ui.begin(app, scene);
    ui.modal({}, [&] { ui.textField("", text); });
    ui.end();
    app.draw(scene);
    std::string title = argv[2];
    title.append(" ").append(app.labelOf(game::Button::W)).append(" <").append(text).append(">");
    for (std::size_t pad = 0; pad < game::kMaxGamepads; ++pad) {
      if (app.input().ofPad(pad).held(game::Button::PadY)) title += " pad " + std::to_string(pad);
    }
    if (std::string_view(argv[2]) == "Ear") {
      title += app.audio().isSilent() ? " silent" : " heard";
      if (app.input().held(game::Button::D)) title += " D";
      if (app.input().held(game::Button::LeftShift)) title += " Shift";
    }
    wasLowered = wasLowered || app.renderer().stats().resolution < 1;
    app.window()->setTitle(wasLowered ? title + " lowered" : title);
  }
  return app.status();
}
