#include <relief/game/actions.hpp>

#include "input/modifiers.hpp"
#include "platform/glfw_input.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

TEST_CASE("an action is pressed by its first button and released by its last") {
  Actions actions;
  actions.bind("jump", {Button::Space, Button::MouseLeft, Button::PadA});
  Input input;
  const auto after = [&](Button button, bool down) {
    input.beginFrame();
    input.setButton(button, down);
    return std::array{actions.pressed(input, "jump"), actions.held(input, "jump"),
                      actions.released(input, "jump")};
  };
  CHECK(after(Button::Space, true) == std::array{true, true, false});
  CHECK(after(Button::MouseLeft, true) == std::array{false, true, false});
  CHECK(after(Button::Space, false) == std::array{false, true, false});
  CHECK(after(Button::MouseLeft, false) == std::array{false, false, true});
  CHECK(after(Button::Z, true) == std::array{false, false, false});
  input.setGamepad(Gamepad{.buttons = 1});
  input.setGamepad(std::nullopt);  // a tap within one frame, by a pad that is then pulled out
  CHECK((actions.pressed(input, "jump") && !actions.held(input, "jump") && !input.hasGamepad));
  CHECK(misuseOf([&] { return actions.held(input, "jmup"); }) == "UnknownAction");
}

TEST_CASE("a direction is no faster on a diagonal, and a stick keeps its angle past a dead zone") {
  const Actions actions = Actions::walking();
  Input input;
  input.setButton(Button::W, true);
  input.setButton(Button::Right, true);
  CHECK(actions.direction(input) == Near(glm::vec2(0.70711f)));
  input = {};
  input.setGamepad(Gamepad{.stick = {0.1f, -0.15f}});
  CHECK(actions.direction(input) == glm::vec2(0));
  input.setGamepad(Gamepad{.stick = {0.36f, -0.48f}});
  CHECK(actions.direction(input) == Near(glm::vec2(0.3f, -0.4f)));
  for (const auto& [tilt, isHeld] : {std::pair(0.58f, false), {0.62f, true}, {0.58f, true}, {0.5f, false}}) {
    input.setGamepad(Gamepad{.rightTrigger = tilt});
    CHECK(input.held(Button::RightTrigger) == isHeld);
  }
}

TEST_CASE("each button has a name that leads back to it") {
  for (int i = 0; i <= static_cast<int>(Button::RightTrigger); ++i)
    CHECK(buttonNamed(nameOf(static_cast<Button>(i))) == static_cast<Button>(i));
  CHECK(nameOf(Button::PadLeftBumper) == "PadLeftBumper");
  CHECK(nameOf(Button::Slash) == "Slash");
  CHECK(!buttonNamed("Any"));
}

TEST_CASE("a trigger that a pad lacks is not pulled") {
  CHECK((game::pullOfTrigger(0) == 0 && game::pullOfTrigger(-1) == 0));
  CHECK((game::pullOfTrigger(0.5f) == 0.75f && game::pullOfTrigger(1) == 1));
}

TEST_CASE("a modifier counts in the frame that lets it go, Command is Control, and AltGr is not") {
  Input input;
  for (const bool down : {true, false}) {
    input.beginFrame();
    for (const Button key : {Button::RightShift, Button::LeftSuper}) input.setButton(key, down);
    CHECK((holdsShift(input) && holdsControl(input)));
  }
  input.beginFrame();
  CHECK(!(holdsShift(input) || holdsControl(input)));
  for (const Button key : {Button::LeftControl, Button::RightAlt}) input.setButton(key, true);
  CHECK(!holdsControl(input));
}

}  // namespace
}  // namespace relief::test
