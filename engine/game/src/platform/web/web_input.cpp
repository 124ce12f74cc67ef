#include "platform/web/web_input.hpp"

#include <emscripten/emscripten.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string>

#include "content/io/utf8.hpp"

namespace relief::game {
namespace {

// clang-format off
EM_JS_DEPS(reliefInput, "$UTF8ToString,$stringToNewUTF8");
// Only Chromium tells the keyboard's layout. Elsewhere a key's letter is learnt when it is pressed.
EM_JS(void, reliefListenToText, (), {
  if (Module['reliefText']) return;
  const text = Module['reliefText'] = {pasted: "", letters: new Map()};
  for (const type of ['blur', 'focus']) addEventListener(type, () => text.isBlurred = type == 'blur');
  addEventListener('paste', (event) => text.pasted += event.clipboardData.getData('text'));
  addEventListener('keydown', (event) => {
    if ([...event.key].length == 1 && !event.shiftKey && !event.altKey && !event.getModifierState('AltGraph'))
      text.letters.set(event.code, event.key.trim());
  });
  navigator.keyboard?.getLayoutMap().then((map) => map.forEach((key, code) => text.letters.set(code, key)), () => {});
});
EM_JS(char*, reliefTakePasted, (), {
  const text = Module['reliefText'], pasted = text.pasted;
  text.pasted = "";
  return pasted ? stringToNewUTF8(pasted) : 0;
});
// Returns a line with the code and the letter of each key that is known.
EM_JS(char*, reliefKeyLetters, (), {
  return stringToNewUTF8([...Module['reliefText'].letters].map((pair) => pair.join(' ') + '\n').join(""));
});
// A page in a frame has no focus until it is clicked, and is played with a pad all the same.
EM_JS(bool, reliefHasLostFocus, (), { return !!Module['reliefText'].isBlurred; });
EM_JS(double, reliefCanvasCorner, (const char* canvas, int axis), {
  const rect = document.querySelector(UTF8ToString(canvas)).getBoundingClientRect();
  return axis ? rect.top : rect.left;
});
// clang-format on

std::string adopted(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, std::free);
  return text != nullptr ? text : "";
}

// A KeyboardEvent's code names a key by its place, as a Button does, and mostly in the same words.
std::optional<Button> buttonOfCode(std::string_view code) {
  if (code == "MetaLeft") return Button::LeftSuper;
  if (code == "MetaRight") return Button::RightSuper;
  if (code == "ContextMenu") return Button::Menu;
  if (code == "Quote") return Button::Apostrophe;
  if (code == "Backquote") return Button::Grave;
  if (code.starts_with("Numpad")) return buttonNamed("Keypad" + std::string(code.substr(6)));
  for (const std::string_view prefix : {"Key", "Arrow"}) {
    if (code.starts_with(prefix)) return buttonNamed(code.substr(prefix.size()));
  }
  for (const std::string_view side : {"Left", "Right"}) {
    if (code.ends_with(side))
      return buttonNamed(std::string(side).append(code.substr(0, code.size() - side.size())));
  }
  return buttonNamed(code);
}

// A key that types gives one character, and any other gives its name, in ASCII.
bool isCharacter(std::string_view key) { return key.size() == 1 || (!key.empty() && (key[0] & 0x80) != 0); }

bool isCommand(std::optional<Button> key) { return key == Button::LeftSuper || key == Button::RightSuper; }
bool isModifier(Button key) {
  return (key >= Button::LeftShift && key <= Button::RightAlt) || isCommand(key);
}

// Returns that gamepad if it has the browser's standard layout.
std::optional<Gamepad> readStandardGamepad(int id) {
  // These are the browser's numbers for the buttons from Button::PadA on.
  constexpr std::array kNumbers{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14};
  EmscriptenGamepadEvent state{};
  if (emscripten_get_gamepad_status(id, &state) != EMSCRIPTEN_RESULT_SUCCESS || !state.connected ||
      std::string_view(state.mapping) != "standard")
    return std::nullopt;
  Gamepad pad{.stick = {state.axis[0], -state.axis[1]},
              .rightStick = {state.axis[2], -state.axis[3]},
              .leftTrigger = static_cast<float>(state.analogButton[6]),
              .rightTrigger = static_cast<float>(state.analogButton[7])};
  for (std::size_t i = 0; i < kNumbers.size(); ++i) pad.buttons[i] = state.digitalButton[kNumbers.at(i)];
  return pad;
}

// A null callback removes a listener.
template <auto Handler, class Event>
auto callbackFor(bool listens) {
  const auto forward = [](int type, const Event* event, void* input) {
    return (static_cast<WebInput*>(input)->*Handler)(type, *event);
  };
  return listens ? +forward : nullptr;
}

}  // namespace

// A drag goes on outside the canvas, so its moves and its end are taken from the whole window.
void WebInput::listen(bool listens) {
  const char* const window = EMSCRIPTEN_EVENT_TARGET_WINDOW;
  const auto key = callbackFor<&WebInput::onKey, EmscriptenKeyboardEvent>(listens);
  const auto mouse = callbackFor<&WebInput::onMouse, EmscriptenMouseEvent>(listens);
  const auto touch = callbackFor<&WebInput::onTouch, EmscriptenTouchEvent>(listens);
  const auto wheel = callbackFor<&WebInput::onWheel, EmscriptenWheelEvent>(listens);
  const auto blur = callbackFor<&WebInput::onBlur, EmscriptenFocusEvent>(listens);
  reliefListenToText();
  emscripten_set_keydown_callback(window, this, false, key);
  emscripten_set_keyup_callback(window, this, false, key);
  emscripten_set_mousedown_callback(canvas_, this, false, mouse);
  emscripten_set_mousemove_callback(window, this, false, mouse);
  emscripten_set_mouseup_callback(window, this, false, mouse);
  emscripten_set_touchstart_callback(canvas_, this, false, touch);
  emscripten_set_touchmove_callback(canvas_, this, false, touch);
  emscripten_set_touchend_callback(canvas_, this, false, touch);
  emscripten_set_touchcancel_callback(canvas_, this, false, touch);
  emscripten_set_wheel_callback(canvas_, this, false, wheel);
  emscripten_set_blur_callback(window, this, false, blur);
}

// The browser keeps its own shortcuts: reload, full screen, its tools, and all that is typed with Control or
// Command.
bool WebInput::onKey(int type, const EmscriptenKeyboardEvent& event) {
  const std::optional<Button> button = buttonOfCode(event.code);
  if (button == Button::F11) return false;
  const bool isDown = type == EMSCRIPTEN_EVENT_KEYDOWN;
  // Windows reports AltGr as Control and Alt together.
  const bool isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const bool types = isDown && !isShortcut && isCharacter(event.key);
  if (button) pending_.setKey(*button, isDown);
  // While Command is down, macOS reports the release of no key but a modifier.
  if (button && event.metaKey && !isModifier(*button)) pending_.setKey(*button, false);
  for (int i = 0; !isDown && isCommand(button) && i < kButtonCount; ++i) {
    const auto key = static_cast<Button>(i);
    if (deviceOf(key) == InputDevice::Keyboard && !isModifier(key)) pending_.setButton(key, false);
  }
  if (types) pending_.text += event.key;
  return (button || types) && !isShortcut && button != Button::Insert && button != Button::F5 &&
         button != Button::F12;
}

void WebInput::movePointer(int clientX, int clientY) {
  const glm::vec2 place(clientX - reliefCanvasCorner(canvas_, 0), clientY - reliefCanvasCorner(canvas_, 1));
  pending_.mouseMoved += place - pending_.mouse;
  pending_.mouse = place;
}

// A press is left to the browser, so that it gives the page the focus.
bool WebInput::onMouse(int type, const EmscriptenMouseEvent& event) {
  constexpr std::array kButtons{Button::MouseLeft, Button::MouseMiddle, Button::MouseRight, Button::Mouse4,
                                Button::Mouse5};
  pending_.isTouch = false;
  movePointer(event.clientX, event.clientY);
  if (type == EMSCRIPTEN_EVENT_MOUSEMOVE || event.button >= kButtons.size()) return false;
  pending_.setButton(kButtons.at(event.button), type == EMSCRIPTEN_EVENT_MOUSEDOWN);
  return event.button == 1 || event.button > 2;
}

bool WebInput::onWheel(int /*type*/, const EmscriptenWheelEvent& event) {
  constexpr std::array kPerNotch{100.0, 3.0, 1.0};  // A notch is so many pixels, lines or pages.
  if (event.mouse.ctrlKey) return false;
  pending_.wheel -= static_cast<float>(event.deltaY / kPerNotch.at(std::min(event.deltaMode, 2U)));
  return true;
}

// The first finger down is the mouse with its left button held. It arrives without having moved.
bool WebInput::onTouch(int type, const EmscriptenTouchEvent& event) {
  for (const EmscriptenTouchPoint& touch : std::span(event.touches, event.numTouches)) {
    const bool begins = type == EMSCRIPTEN_EVENT_TOUCHSTART && !finger_;
    if (!touch.isChanged || (!begins && finger_ != touch.identifier)) continue;
    pending_.isTouch = true;
    const glm::vec2 moved = pending_.mouseMoved;
    movePointer(touch.clientX, touch.clientY);
    if (type == EMSCRIPTEN_EVENT_TOUCHMOVE) continue;
    if (begins) pending_.mouseMoved = moved;
    finger_ = begins ? std::optional(touch.identifier) : std::nullopt;
    pending_.setButton(Button::MouseLeft, begins);
  }
  return true;
}

// The page hears of no release once it has lost the focus.
bool WebInput::onBlur(int /*type*/, const EmscriptenFocusEvent& /*event*/) {
  for (int button = 0; button < kButtonCount; ++button) {
    if (deviceOf(static_cast<Button>(button)) != InputDevice::Gamepad)
      pending_.setButton(static_cast<Button>(button), false);
  }
  finger_.reset();
  return false;
}

std::string WebInput::labelOf(Button button) const {
  const std::string letters = adopted(reliefKeyLetters());
  for (std::string_view rest = letters; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    const std::string_view code = rest.substr(0, rest.find(' '));
    const std::string_view letter = rest.substr(0, rest.find('\n')).substr(code.size() + 1);
    if (buttonOfCode(code) == button && !letter.empty() && !code.starts_with("Numpad"))
      return keyCapOf(std::string(letter));
  }
  return game::labelOf(button);
}

void WebInput::readGamepads() {
  const int count =
      emscripten_sample_gamepad_data() == EMSCRIPTEN_RESULT_SUCCESS ? emscripten_get_num_gamepads() : 0;
  std::array<std::optional<Gamepad>, kMaxGamepads> pads;
  for (int id = 0; id < count; ++id) {
    auto slot = std::ranges::find(gamepads_, std::optional(id));
    if (slot == gamepads_.end()) slot = std::ranges::find(gamepads_, std::optional<int>());
    if (slot != gamepads_.end() && (pads.at(slot - gamepads_.begin()) = readStandardGamepad(id))) *slot = id;
  }
  for (std::size_t i = 0; i < pads.size(); ++i) {
    if (!pads.at(i)) gamepads_.at(i).reset();
    if (pads.at(i) && reliefHasLostFocus())
      pads.at(i) = Gamepad{};  // The player is using it in another program.
  }
  pending_.setGamepads(pads);
}

Input WebInput::take(glm::vec2 scale) {
  readGamepads();
  pending_.pasted = asOneLine(adopted(reliefTakePasted()));
  Input input = pending_;
  input.mouse *= scale;
  input.mouseMoved *= scale;
  pending_.beginFrame();
  return input;
}

}  // namespace relief::game
