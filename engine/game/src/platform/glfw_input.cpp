#include "platform/glfw_input.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "content/io/utf8.hpp"

namespace relief::game {
namespace {

std::optional<Button> buttonOfKey(int key) {
  const auto after = [key](Button first, int firstKey) {
    return static_cast<Button>(static_cast<int>(first) + key - firstKey);
  };
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return after(Button::A, GLFW_KEY_A);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return after(Button::Digit0, GLFW_KEY_0);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return after(Button::F1, GLFW_KEY_F1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return after(Button::Keypad0, GLFW_KEY_KP_0);
  if (key >= GLFW_KEY_F13 && key <= GLFW_KEY_F25) return after(Button::F13, GLFW_KEY_F13);
  if (key >= GLFW_KEY_CAPS_LOCK && key <= GLFW_KEY_PAUSE) return after(Button::CapsLock, GLFW_KEY_CAPS_LOCK);
  if (key >= GLFW_KEY_KP_DECIMAL && key <= GLFW_KEY_KP_EQUAL)
    return after(Button::KeypadDecimal, GLFW_KEY_KP_DECIMAL);
  if (key == GLFW_KEY_LEFT_SUPER) return Button::LeftSuper;
  if (key == GLFW_KEY_RIGHT_SUPER) return Button::RightSuper;
  if (key == GLFW_KEY_MENU) return Button::Menu;
  if (key == GLFW_KEY_WORLD_1 || key == GLFW_KEY_WORLD_2)
    return Button::IntlBackslash;  // Systems differ in which.
  // clang-format off
  constexpr std::array kFromLeft{
      GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_SPACE, GLFW_KEY_ENTER,
      GLFW_KEY_ESCAPE, GLFW_KEY_TAB, GLFW_KEY_BACKSPACE, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_LEFT_CONTROL,
      GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_SHIFT, GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_RIGHT_ALT, GLFW_KEY_INSERT,
      GLFW_KEY_DELETE, GLFW_KEY_HOME, GLFW_KEY_END, GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN, GLFW_KEY_MINUS,
      GLFW_KEY_EQUAL, GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, GLFW_KEY_BACKSLASH, GLFW_KEY_SEMICOLON,
      GLFW_KEY_APOSTROPHE, GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_COMMA, GLFW_KEY_PERIOD, GLFW_KEY_SLASH};
  // clang-format on
  static_assert(kFromLeft.size() == static_cast<int>(Button::Keypad0) - static_cast<int>(Button::Left));
  const auto found = std::ranges::find(kFromLeft, key);
  if (found == kFromLeft.end()) return std::nullopt;
  return static_cast<Button>(static_cast<int>(Button::Left) + (found - kFromLeft.begin()));
}

std::optional<Gamepad> readGamepad(int joystick) {
  GLFWgamepadstate state{};
  if (glfwGetGamepadState(joystick, &state) == GLFW_FALSE) return std::nullopt;
  const auto& axes = state.axes;
  Gamepad pad{.stick = {axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
              .rightStick = {axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
              .leftTrigger = pullOfTrigger(axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]),
              .rightTrigger = pullOfTrigger(axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER])};
  for (std::size_t i = 0; i < pad.buttons.size(); ++i) pad.buttons[i] = state.buttons[i] == GLFW_PRESS;
  return pad;
}

Input& inputOf(GLFWwindow* window) { return *static_cast<Input*>(glfwGetWindowUserPointer(window)); }

// The shortcut goes by the letter on the key, and by the key's place in a layout that has no Latin letters.
bool asksToPaste(int key, int modifiers) {
  if (key == GLFW_KEY_INSERT) return modifiers == GLFW_MOD_SHIFT;
  if (key == GLFW_KEY_UNKNOWN || (modifiers != GLFW_MOD_CONTROL && modifiers != GLFW_MOD_SUPER)) return false;
  const char* name = glfwGetKeyName(key, 0);
  const std::string_view letter = name != nullptr ? name : "";
  return letter.size() == 1 ? letter == "v" : key == GLFW_KEY_V;
}

void onGlfwKey(GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
  Input& input = inputOf(window);
  if (const std::optional<Button> button = buttonOfKey(key)) input.setKey(*button, action != GLFW_RELEASE);
  if (action == GLFW_RELEASE || !asksToPaste(key, modifiers)) return;
  if (const char* text = glfwGetClipboardString(window)) input.pasted += asOneLine(text);
}

}  // namespace

void listenToGlfw(GLFWwindow* handle, Input& input) {
  glfwSetWindowUserPointer(handle, &input);
  glfwSetKeyCallback(handle, onGlfwKey);
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int number, int action, int) {
    const int first = number <= GLFW_MOUSE_BUTTON_MIDDLE
                          ? static_cast<int>(Button::MouseLeft)
                          : static_cast<int>(Button::Mouse4) - GLFW_MOUSE_BUTTON_4;
    if (number <= GLFW_MOUSE_BUTTON_8)
      inputOf(window).setButton(static_cast<Button>(first + number), action != GLFW_RELEASE);
  });
  glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned point) {
    if (const std::string letter = utf8Of(point); point >= ' ' && utf8Length(letter) > 0)
      inputOf(window).text += letter;
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double, double notches) {
    inputOf(window).wheel += static_cast<float>(notches);
  });
}

std::string characterOnKey(Button button) {
  if (deviceOf(button) != InputDevice::Keyboard || nameOf(button).starts_with("Keypad")) return {};
  for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; ++key) {
    if (buttonOfKey(key) != button || glfwGetKeyScancode(key) < 0) continue;
    if (const char* name = glfwGetKeyName(key, 0)) return name;
  }
  return {};
}

void GlfwGamepads::read(Input& input, bool hasFocus) {
  for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
    const auto free = std::ranges::find(joysticks_, std::optional<int>());
    if (free != joysticks_.end() && std::ranges::count(joysticks_, std::optional(joystick)) == 0 &&
        glfwJoystickIsGamepad(joystick) == GLFW_TRUE)
      *free = joystick;
  }
  std::array<std::optional<Gamepad>, kMaxGamepads> pads;
  for (std::size_t i = 0; i < pads.size(); ++i) {
    if (const std::optional<int> joystick = joysticks_.at(i)) pads.at(i) = readGamepad(*joystick);
    if (!pads.at(i)) joysticks_.at(i).reset();
    if (pads.at(i) && !hasFocus) pads.at(i) = Gamepad{};  // The player is using it in another program.
  }
  input.setGamepads(pads);
}

}  // namespace relief::game
