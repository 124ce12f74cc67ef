// The keyboard and mouse, as they stood at one frame.
#pragma once

#include <bitset>
#include <cstdint>
#include <glm/vec2.hpp>

namespace relief::game {

// Keys are named for their place on a US keyboard.
// clang-format off
enum class Button : std::uint8_t {
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, LeftShift, LeftControl,
  MouseLeft, MouseRight, MouseMiddle,
};
// clang-format on

struct Input {
  using Buttons = std::bitset<256>;
  Buttons heldButtons, pressedButtons;

  // In pixels of the window's picture, whatever the display's scale, so a View takes them as they are.
  glm::vec2 mouse{0.0f};
  glm::vec2 mouseMoved{0.0f};  // since the last frame
  float wheel = 0;             // notches since the last frame, away from the user

  [[nodiscard]] bool held(Button button) const { return heldButtons[static_cast<std::size_t>(button)]; }
  // Since the last frame, even if it was let go again.
  [[nodiscard]] bool pressed(Button button) const { return pressedButtons[static_cast<std::size_t>(button)]; }
};

}  // namespace relief::game
