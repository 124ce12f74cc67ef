// Which modifier keys came with a frame's presses. One that was let go in that frame still counts.
#pragma once

#include <relief/game/input.hpp>

namespace relief::game {

[[nodiscard]] inline bool isDown(const Input& input, Button key) {
  return input.held(key) || input.released(key);
}

[[nodiscard]] inline bool holdsShift(const Input& input) {
  return isDown(input, Button::LeftShift) || isDown(input, Button::RightShift);
}

// Command counts as Control. AltGr arrives as Control and Alt together, and does not.
[[nodiscard]] inline bool holdsControl(const Input& input) {
  return (isDown(input, Button::LeftControl) || isDown(input, Button::RightControl) ||
          isDown(input, Button::LeftSuper) || isDown(input, Button::RightSuper)) &&
         !isDown(input, Button::RightAlt);
}

}  // namespace relief::game
