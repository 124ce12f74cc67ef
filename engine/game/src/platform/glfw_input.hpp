// Turns GLFW's keys, mouse and gamepads into an Input.
#pragma once

#include <relief/game/input.hpp>

struct GLFWwindow;

namespace relief::game {

// From now on GLFW's events go to `input`, which must outlive the window.
void listenToGlfw(GLFWwindow* handle, Input& input);

// Returns what the keyboard's layout has on that key, or nothing if it types no character.
[[nodiscard]] std::string characterOnKey(Button button);

// A trigger's axis runs from -1 to 1, but GLFW leaves it at exactly 0 for a pad that has no such trigger.
[[nodiscard]] inline float pullOfTrigger(float axis) { return axis == 0 ? 0 : (axis + 1) / 2; }

// Gives each pad that is plugged in the lowest free number, which it keeps until it is unplugged.
class GlfwGamepads {
 public:
  void read(Input& input, bool hasFocus);

 private:
  std::array<std::optional<int>, kMaxGamepads> joysticks_;
};

}  // namespace relief::game
