// Turns a page's keys, mouse, touches and gamepad into an Input.
#pragma once

#include <emscripten/html5.h>

#include <optional>
#include <relief/game/input.hpp>

namespace relief::game {

class WebInput {
 public:
  // It listens to the canvas with that CSS selector, which must outlive it.
  explicit WebInput(const char* canvas) : canvas_(canvas) { listen(true); }
  [[nodiscard]] std::string labelOf(Button button) const;
  WebInput(const WebInput&) = delete;
  WebInput& operator=(const WebInput&) = delete;
  ~WebInput() { listen(false); }

  // Returns what has happened since the last call. The canvas has `scale` pixels to one of CSS.
  [[nodiscard]] Input take(glm::vec2 scale);

 private:
  void listen(bool listens);
  void readGamepads();
  void movePointer(int clientX, int clientY);
  // Each returns whether the browser should leave the event alone.
  bool onKey(int type, const EmscriptenKeyboardEvent& event);
  bool onMouse(int type, const EmscriptenMouseEvent& event);
  bool onWheel(int type, const EmscriptenWheelEvent& event);
  bool onTouch(int type, const EmscriptenTouchEvent& event);
  bool onBlur(int type, const EmscriptenFocusEvent& event);

  const char* canvas_;
  Input pending_;                                          // Its mouse counts CSS pixels.
  std::array<std::optional<int>, kMaxGamepads> gamepads_;  // These are the browser's numbers for them.
  std::optional<int> finger_;                              // This touch is the pointer.
};

}  // namespace relief::game
