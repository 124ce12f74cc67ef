// The names of the buttons.
#include <algorithm>
#include <relief/game/input.hpp>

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
    "StickUp RightStickLeft RightStickRight RightStickDown RightStickUp LeftTrigger RightTrigger "
    "Mouse4 Mouse5 Mouse6 Mouse7 Mouse8 CapsLock ScrollLock NumLock PrintScreen Pause LeftSuper RightSuper "
    "Menu "
    "IntlBackslash IntlRo KeypadDecimal KeypadDivide KeypadMultiply KeypadSubtract KeypadAdd KeypadEnter "
    "KeypadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 ";
static_assert(std::ranges::count(kButtonNames, ' ') == kButtonCount);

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

std::string labelOf(Button button) {
  constexpr std::string_view kSigns = "-=[]\\;'`,./";
  if (button >= Button::Minus && button <= Button::Slash)
    return {kSigns[static_cast<std::size_t>(button) - static_cast<std::size_t>(Button::Minus)]};
  std::string_view name = nameOf(button);
  if (name.starts_with("Digit")) name.remove_prefix(name.size() - 1);
  std::string label;
  for (const char letter : name) {
    if (!label.empty() && label.back() >= 'a' && letter < 'a') label += ' ';
    label += letter;
  }
  return label;
}

InputDevice deviceOf(Button button) {
  if (button < Button::MouseLeft || button > Button::Mouse8) return InputDevice::Keyboard;
  return button < Button::PadA || button > Button::RightTrigger ? InputDevice::Mouse : InputDevice::Gamepad;
}

}  // namespace relief::game
