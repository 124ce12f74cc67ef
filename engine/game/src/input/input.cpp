#include <algorithm>
#include <glm/geometric.hpp>
#include <relief/game/input.hpp>

#include "input/tilts.hpp"

namespace relief::game {
namespace {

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

float Input::strength(Button button) const {
  if (button < Button::StickLeft || button > Button::RightTrigger) return held(button) ? 1.0f : 0.0f;
  return tilts.at(static_cast<std::size_t>(button) - static_cast<std::size_t>(Button::StickLeft));
}

std::optional<Button> Input::anyPressed() const {
  for (int i = kButtonCount; i-- > 0;) {  // KeypadEnter comes before the Enter that it counts as.
    if (pressed(static_cast<Button>(i))) return static_cast<Button>(i);
  }
  return std::nullopt;
}

Input Input::ofPad(std::size_t number) const {
  Input alone;
  alone.pads[0] = pads.at(number);
  const auto placed = [](std::bitset<25> bits) {
    return Buttons(bits.to_ulong()) << static_cast<std::size_t>(Button::PadA);
  };
  alone.heldButtons = placed(alone.pads[0].held);
  alone.pressedButtons = placed(alone.pads[0].pressed);
  alone.releasedButtons = placed(alone.pads[0].released);
  alone.tilts = alone.pads[0].tilts;
  alone.hasGamepad = alone.pads[0].isConnected;
  return alone;
}

void Input::beginFrame() {
  for (Pad& pad : pads) pad.pressed = pad.released = {};
  repeatedButtons.reset();
  pasted.clear();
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

void Input::setKey(Button key, bool down) {
  if (down && held(key)) repeatedButtons.set(static_cast<std::size_t>(key));
  setButton(key, down);
  if (key == Button::KeypadEnter) setKey(Button::Enter, down);
}

void Input::setGamepad(const std::optional<Gamepad>& pad) { setGamepads({pad}); }

void Input::setGamepads(const std::array<std::optional<Gamepad>, kMaxGamepads>& all) {
  for (std::size_t number = 0; number < all.size(); ++number) {
    Input alone = ofPad(number);
    alone.hasGamepad = all.at(number).has_value();
    const Gamepad now = all.at(number).value_or(Gamepad{});
    for (std::size_t i = 0; i < now.buttons.size(); ++i)
      alone.setButton(buttonAfter(Button::PadA, i), now.buttons[i]);
    const glm::vec2 left = pastDeadZone(now.stick);
    const glm::vec2 right = pastDeadZone(now.rightStick);
    alone.tilts = {-left.x,
                   left.x,
                   -left.y,
                   left.y,
                   -right.x,
                   right.x,
                   -right.y,
                   right.y,
                   pastDeadZone(now.leftTrigger),
                   pastDeadZone(now.rightTrigger)};
    for (float& tilt : alone.tilts) tilt = std::max(tilt, 0.0f);
    pressTiltedButtons(alone);
    pads.at(number) = padOf(alone);
  }
  followFirstPad(*this);
}

Input::Pad padOf(const Input& input) {
  Input::Pad pad{.tilts = input.tilts, .isConnected = input.hasGamepad};
  for (std::size_t i = 0; i < pad.held.size(); ++i) {
    pad.held[i] = input.held(buttonAfter(Button::PadA, i));
    pad.pressed[i] = input.pressed(buttonAfter(Button::PadA, i));
    pad.released[i] = input.released(buttonAfter(Button::PadA, i));
  }
  return pad;
}

void followFirstPad(Input& input) {
  const auto connected = std::ranges::find(input.pads, true, &Input::Pad::isConnected);
  const Input first = input.ofPad((connected - input.pads.begin()) % kMaxGamepads);
  for (std::size_t i = 0; i < Input::Pad{}.held.size(); ++i)
    input.setButton(buttonAfter(Button::PadA, i), first.held(buttonAfter(Button::PadA, i)));
  input.pressedButtons |= first.pressedButtons;
  input.releasedButtons |= first.releasedButtons;
  input.tilts = first.tilts;
  input.hasGamepad = first.hasGamepad;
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
