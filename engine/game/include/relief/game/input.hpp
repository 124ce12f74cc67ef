// The keyboard, mouse and gamepad, as they stood at one frame.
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
};
// clang-format on

// As it is spelled above, for a game's settings.
[[nodiscard]] std::string_view nameOf(Button button);
[[nodiscard]] std::optional<Button> buttonNamed(std::string_view name);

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

  [[nodiscard]] bool held(Button button) const { return heldButtons[static_cast<std::size_t>(button)]; }
  // Since the last frame, even if it was let go again.
  [[nodiscard]] bool pressed(Button button) const { return pressedButtons[static_cast<std::size_t>(button)]; }
  [[nodiscard]] bool released(Button button) const {
    return releasedButtons[static_cast<std::size_t>(button)];
  }
  // From 0 to 1. A stick or trigger has values between, and is held past half way.
  [[nodiscard]] float strength(Button button) const;

  // For what fills it: a Window, a game's own, or a test.
  void beginFrame();
  void setButton(Button button, bool down);
  // It takes away the dead zones.
  void setGamepad(const std::optional<Gamepad>& pad);
};

}  // namespace relief::game
