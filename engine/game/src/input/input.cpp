#include <algorithm>
#include <glm/geometric.hpp>
#include <relief/game/input.hpp>

#include "input/tilts.hpp"

namespace relief::game {
namespace {

constexpr std::string_view kButtonNames =
    "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 "
    "Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up Down Space Enter Escape "
    "Tab Backspace LeftShift LeftControl LeftAlt RightShift RightControl RightAlt Insert Delete Home End "
    "PageUp PageDown Minus Equal LeftBracket RightBracket Backslash Semicolon Apostrophe Grave Comma "
    "Period Slash Keypad0 Keypad1 Keypad2 Keypad3 Keypad4 Keypad5 Keypad6 Keypad7 Keypad8 Keypad9 "
    "MouseLeft MouseRight MouseMiddle PadA PadB PadX PadY PadLeftBumper PadRightBumper PadBack PadStart "
    "PadGuide PadLeftThumb PadRightThumb PadUp PadRight PadDown PadLeft StickLeft StickRight StickDown "
    "StickUp RightStickLeft RightStickRight RightStickDown RightStickUp LeftTrigger RightTrigger ";
constexpr int kButtonCount = static_cast<int>(Button::RightTrigger) + 1;
static_assert(std::ranges::count(kButtonNames, ' ') == kButtonCount);

constexpr float kDeadZone = 0.2f;

Button buttonAfter(Button first, std::size_t steps) {
  return static_cast<Button>(static_cast<std::size_t>(first) + steps);
}

float pastDeadZone(float amount) { return std::clamp((amount - kDeadZone) / (1 - kDeadZone), 0.0f, 1.0f); }

// A round zone keeps the stick's direction.
glm::vec2 pastDeadZone(glm::vec2 stick) {
  const float length = glm::length(stick);
  return length > kDeadZone ? stick * (pastDeadZone(length) / length) : glm::vec2(0);
}

}  // namespace

std::string_view nameOf(Button button) {
  std::string_view rest = kButtonNames;
  for (int i = 0; i < static_cast<int>(button); ++i) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
}

std::optional<Button> buttonNamed(std::string_view name) {
  for (int i = 0; i < kButtonCount; ++i) {
    if (nameOf(static_cast<Button>(i)) == name) return static_cast<Button>(i);
  }
  return std::nullopt;
}

float Input::strength(Button button) const {
  if (button < Button::StickLeft) return held(button) ? 1.0f : 0.0f;
  return tilts.at(static_cast<std::size_t>(button) - static_cast<std::size_t>(Button::StickLeft));
}

void Input::beginFrame() {
  pressedButtons.reset();
  releasedButtons.reset();
  mouseMoved = {0, 0};
  wheel = 0;
  text.clear();
}

void Input::setButton(Button button, bool down) {
  if (held(button) == down) return;
  const auto bit = static_cast<std::size_t>(button);
  heldButtons[bit] = down;
  (down ? pressedButtons : releasedButtons)[bit] = true;
}

void Input::setGamepad(const std::optional<Gamepad>& pad) {
  hasGamepad = pad.has_value();
  const Gamepad now = pad.value_or(Gamepad{});
  for (std::size_t i = 0; i < now.buttons.size(); ++i)
    setButton(buttonAfter(Button::PadA, i), now.buttons[i]);
  const glm::vec2 left = pastDeadZone(now.stick);
  const glm::vec2 right = pastDeadZone(now.rightStick);
  tilts = {-left.x,
           left.x,
           -left.y,
           left.y,
           -right.x,
           right.x,
           -right.y,
           right.y,
           pastDeadZone(now.leftTrigger),
           pastDeadZone(now.rightTrigger)};
  for (float& tilt : tilts) tilt = std::max(tilt, 0.0f);
  pressTiltedButtons(*this);
}

void pressTiltedButtons(Input& input) {
  // A stick that rests near half way does not chatter.
  constexpr float kPressAt = 0.5f;
  constexpr float kReleaseAt = 0.4f;
  for (std::size_t i = 0; i < input.tilts.size(); ++i) {
    const Button button = buttonAfter(Button::StickLeft, i);
    input.setButton(button, input.tilts.at(i) > (input.held(button) ? kReleaseAt : kPressAt));
  }
}

}  // namespace relief::game
