// Input by tick, as --input reads it and --record-input writes it. docs/app.md describes the text.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>
#include <relief/game/input.hpp>
#include <string>
#include <vector>

namespace relief::game {

struct InputEvent {
  enum class Kind : std::uint8_t {
    Down,
    Up,
    Mouse,
    Wheel,
    Text,
    Stick,
    RightStick,
    Triggers,
    Pad,
    Size,
    Repeat,
    Paste,
    Touch
  };

  std::uint64_t tick = 0;  // It happens when this many steps have run.
  Kind kind = Kind::Down;
  Button button = Button::A;
  glm::vec2 value{0.0f};  // Wheel, Pad and Touch use only x.
  std::string text;
  std::size_t pad = 0;  // An event of a gamepad is of this one.

  [[nodiscard]] bool isOfPad() const {
    return kind <= Kind::Up ? deviceOf(button) == InputDevice::Gamepad
                            : kind >= Kind::Stick && kind <= Kind::Pad;
  }

  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

struct InputScript {
  std::vector<InputEvent> events;  // They are in the order of their ticks.
  std::uint64_t ticks = 0;         // The run lasts for this many steps.

  friend bool operator==(const InputScript&, const InputScript&) = default;
};

[[nodiscard]] Result<InputScript> parseInputScript(std::string bytes, const std::filesystem::path& file);
[[nodiscard]] std::string inputScriptText(const InputScript& script);

}  // namespace relief::game
