// The keyboard, mouse and gamepads, as they stood at one frame.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace relief::game {

// Keys are named for their place on a US keyboard, and a gamepad's buttons for theirs on an Xbox one. Each
// way of a stick counts as a button.
// clang-format off
enum class Button : std::uint8_t {
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, LeftShift, LeftControl,
  LeftAlt, RightShift, RightControl, RightAlt, Insert, Delete, Home, End, PageUp, PageDown,
  Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Grave, Comma, Period, Slash,
  Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
  MouseLeft, MouseRight, MouseMiddle,
  PadA, PadB, PadX, PadY, PadLeftBumper, PadRightBumper, PadBack, PadStart, PadGuide, PadLeftThumb, PadRightThumb,
  PadUp, PadRight, PadDown, PadLeft,
  StickLeft, StickRight, StickDown, StickUp, RightStickLeft, RightStickRight, RightStickDown, RightStickUp,
  LeftTrigger, RightTrigger,
  Mouse4, Mouse5, Mouse6, Mouse7, Mouse8,
  CapsLock, ScrollLock, NumLock, PrintScreen, Pause, LeftSuper, RightSuper, Menu, IntlBackslash, IntlRo,
  KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter, KeypadEqual,
  F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, F25,
};
// clang-format on
inline constexpr int kButtonCount = static_cast<int>(Button::F25) + 1;
inline constexpr std::size_t kMaxGamepads = 4;

enum class InputDevice : std::uint8_t { Keyboard, Mouse, Gamepad };
[[nodiscard]] InputDevice deviceOf(Button button);

// As it is spelled above, for a game's settings.
[[nodiscard]] std::string_view nameOf(Button button);
[[nodiscard]] std::optional<Button> buttonNamed(std::string_view name);
// Returns a name to show, such as "Left Shift", for a US keyboard. App::labelOf knows the player's layout.
[[nodiscard]] std::string labelOf(Button button);

struct Gamepad {
  std::bitset<15> buttons;                  // from Button::PadA
  glm::vec2 stick{0.0f}, rightStick{0.0f};  // y up
  float leftTrigger = 0, rightTrigger = 0;
};

struct Input {
  using Buttons = std::bitset<256>;
  Buttons heldButtons, pressedButtons, releasedButtons;
  std::array<float, 10> tilts{};  // from Button::StickLeft

  // In pixels of the window's picture, whatever the display's scale, so a View takes them as they are.
  glm::vec2 mouse{0.0f};
  glm::vec2 mouseMoved{0.0f};  // since the last frame
  float wheel = 0;             // notches since the last frame, away from the user
  bool hasGamepad = false;
  // This is what was typed since the last frame, in UTF-8, by the keyboard's own layout. It has no control
  // characters, so read Enter and Backspace as buttons.
  std::string text;
  // This is what the player has pasted since the last frame, with a space for each control character.
  std::string pasted;
  Buttons repeatedButtons;
  bool isTouch = false;  // The mouse is a finger, which cannot hover.

  // The pad's buttons above are those of the first of these that is connected. ofPad() reads any of them.
  struct Pad {
    std::bitset<25> held, pressed, released;  // They count from Button::PadA.
    std::array<float, 10> tilts{};
    bool isConnected = false;
  };
  std::array<Pad, kMaxGamepads> pads{};

  [[nodiscard]] bool held(Button button) const { return heldButtons[static_cast<std::size_t>(button)]; }
  // Since the last frame, even if it was let go again.
  [[nodiscard]] bool pressed(Button button) const { return pressedButtons[static_cast<std::size_t>(button)]; }
  [[nodiscard]] bool released(Button button) const {
    return releasedButtons[static_cast<std::size_t>(button)];
  }
  // Returns whether it was pressed, or is a key that the system has repeated, since the last frame.
  [[nodiscard]] bool repeated(Button button) const {
    return pressed(button) || repeatedButtons[static_cast<std::size_t>(button)];
  }
  // Returns a button that was pressed since the last frame, for a screen where the player chooses one.
  [[nodiscard]] std::optional<Button> anyPressed() const;
  // Returns the input of that pad alone, from 0 to 3, so that each player can use the same Actions.
  [[nodiscard]] Input ofPad(std::size_t number) const;
  // From 0 to 1. A stick or trigger has values between, and is held past half way.
  [[nodiscard]] float strength(Button button) const;

  // For what fills it: a Window, a game's own, or a test.
  void beginFrame();
  void setButton(Button button, bool down);
  // Does the same, but a key that is down already repeats, and KeypadEnter also counts as Enter.
  void setKey(Button key, bool down);
  // These take away the dead zones. The first is for a system with one pad.
  void setGamepad(const std::optional<Gamepad>& pad);
  void setGamepads(const std::array<std::optional<Gamepad>, kMaxGamepads>& all);
};

}  // namespace relief::game
