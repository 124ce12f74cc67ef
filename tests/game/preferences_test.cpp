// Pads, names of buttons, rebinding, and the files of a player.
#include <relief/core/file.hpp>
#include <relief/game/preferences.hpp>
#include <relief/game/save_file.hpp>

#include "content/io/utf8.hpp"
#include "input/script_player.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using game::Button;

TEST_CASE("four pads are read apart, and the first that is connected serves a game for one") {
  game::Input input;
  input.setGamepads(
      {std::nullopt, game::Gamepad{.buttons = 1}, std::nullopt, game::Gamepad{.stick = {1, 0}}});
  CHECK((input.hasGamepad && input.pressed(Button::PadA) && !input.held(Button::StickRight)));
  CHECK((!input.ofPad(0).hasGamepad && input.ofPad(1).pressed(Button::PadA)));
  CHECK(game::Actions::walking().direction(input.ofPad(3)) == glm::vec2(1, 0));
  input.beginFrame();
  input.setGamepads({std::nullopt, std::nullopt, std::nullopt, game::Gamepad{.stick = {1, 0}}});
  CHECK((input.released(Button::PadA) && input.held(Button::StickRight) &&
         !input.ofPad(3).pressed(Button::StickRight)));
}

TEST_CASE("a setting of the wrong kind gives a warning, and the game's value is the one that is saved") {
  Folder folder;
  const auto file = folder.write("a.json", R"({"reliefPreferences": 1, "settings": {"music": "loud"}})");
  const Warnings warnings;
  game::Preferences preferences;
  take(preferences.read(file));
  preferences.number("music", 1) /= 2;
  CHECK(warnings.text == Containing{"\"music\" is of the wrong kind"});
  take(preferences.write(file));
  CHECK(take(readFile(file)) == Containing{"\"music\": 0.5"});
}

TEST_CASE("no number that a game sets makes its preferences unreadable") {
  const Folder folder;
  game::Preferences written;
  written.number("far", 0) = std::numeric_limits<float>::max();
  written.number("broken", 0) = NAN;
  take(written.write(folder.path() / "a.json"));
  game::Preferences read;
  take(read.read(folder.path() / "a.json"));
  CHECK(read.number("far", 0) == std::numeric_limits<float>::max());
  CHECK(read.number("broken", 3) == 3);
}

TEST_CASE("a script plays and records other pads, repeats, pastes and touches") {
  const std::string text =
      "relief-input 1\n0 mouse 0 0\n0 touch on\n0 down Mouse4\n0 down F24\n0 repeat F24\n0 pad3 pad on\n0 "
      "pad3 down PadY\n"
      "0 pad3 stick 0 1\n0 paste \"é\"\n1 end\n";
  game::ScriptPlayer player;
  const game::Input input = player.play(take(game::parseInputScript(text, "a.txt")).events, {});
  CHECK((input.ofPad(2).pressed(Button::PadY) && input.ofPad(2).held(Button::StickUp) &&
         !input.ofPad(0).hasGamepad));
  CHECK((input.isTouch && input.pasted == "é" && input.strength(Button::F24) == 1));
  CHECK(game::inputScriptText({game::ScriptPlayer().eventsFor(input, 0, {}), 1}) == text);
  CHECK(errorOf(game::parseInputScript("relief-input 1\n0 pad2 tap A", "a.txt")) ==
        "a.txt: line 2: only a gamepad's input can follow pad2");
}

TEST_CASE("a key repeats, and every button has a name, a label and a device") {
  game::Input input;
  input.setKey(Button::KeypadEnter, true);
  CHECK((input.pressed(Button::Enter) && input.anyPressed() == Button::KeypadEnter));
  input.beginFrame();
  CHECK_FALSE(input.repeated(Button::Enter));
  input.setKey(Button::KeypadEnter, true);
  CHECK((input.repeated(Button::Enter) && !input.anyPressed()));
  for (int i = 0; i < game::kButtonCount; ++i)
    CHECK(game::buttonNamed(nameOf(static_cast<Button>(i))) == static_cast<Button>(i));
  CHECK(labelOf(Button::LeftShift) + labelOf(Button::Digit7) + labelOf(Button::Slash) +
            labelOf(Button::F13) ==
        "Left Shift7/F13");
  CHECK((deviceOf(Button::Mouse8) == game::InputDevice::Mouse &&
         deviceOf(Button::Menu) == game::InputDevice::Keyboard));
  CHECK(game::keyCapOf("é") + game::keyCapOf("ц") + game::keyCapOf("ß") == "ÉЦß");
  CHECK(game::asOneLine("a\r\nb\t\xff\xc3\xa9") == "a b é");
}

TEST_CASE("rebinding replaces a button of the same kind, and swaps with the action that had it") {
  game::Actions actions = game::Actions::walking();
  actions.bind("jump", {Button::Space});
  actions.rebind("jump", Button::W);
  actions.rebind("jump", Button::PadUp);
  CHECK(actions.buttons("jump") == std::vector{Button::W, Button::PadUp});
  CHECK(actions.buttons("up") == std::vector{Button::Space, Button::Up, Button::StickUp});
  actions.rebind("up", Button::Up);
  CHECK(actions.buttons("up") == std::vector{Button::Up, Button::Space, Button::StickUp});
}

TEST_CASE("preferences come back, keep what a newer game has added, and refuse a bad file whole") {
  Folder folder;
  game::Preferences preferences;
  preferences.actions = game::Actions::walking();
  take(preferences.read(folder.path() / "none.json"));
  take(preferences.read(inRepository("tests/samples/preferences/version-1.json")));
  preferences.number("sound", 0.1f);
  take(preferences.write(folder.path() / "own.json"));
  game::Preferences back;
  take(back.read(folder.path() / "own.json"));
  CHECK(std::tuple(back.number("music", 1), back.number("sound", 1), back.flag("fullscreen", false),
                   back.text("name", "")) == std::tuple(0.25f, 0.1f, true, "Zoë"));
  CHECK(back.actions.buttons("jump") == std::vector{Button::KeypadEnter, Button::PadY});
  CHECK((back.actions.buttons("taunt").empty() && back.actions.buttons("up").size() == 4));
  const auto bad = folder.write(
      "bad.json", R"({"reliefPreferences": 1, "settings": {"music": 1}, "bindings": {"a": ["Hyper"]}})");
  CHECK(errorOf(back.read(bad)) == Containing{"no button is called \"Hyper\""});
  CHECK(back.number("music", 1) == 0.25f);
}

TEST_CASE("a save goes to the user's folder, whose name any title can give") {
  const Folder folder;
  setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
  const std::filesystem::path own = take(game::userFolder("../Quest: Zoë?"));
  unsetenv("XDG_DATA_HOME");
  CHECK(own == folder.path() / ".._Quest_ Zoë_");
  sim::Simulation simulation;
  simulation.spawn();
  take(game::saveGame(own / "a.save", {}, simulation, "Day 3"));
  simulation.entities.set<int>(simulation.spawn());
  CHECK_FALSE(game::saveGame(own / "a.save", {}, simulation).has_value());
  CHECK(take(game::loadGame(own / "a.save", {})).entities.size() == 1);
  CHECK(take(game::noteOfSave(own / "a.save")) == "Day 3");
}

}  // namespace
}  // namespace relief::test
