// Turns the events of an input script into a frame's Input, and a frame's Input into events.
#pragma once

#include <span>

#include "input/input_script.hpp"

namespace relief::game {

// A script counts the game's own pixels, so that it fits any window and display.
struct ScriptSpace {
  float scale = 1;  // The picture has this many pixels to one of the game's.
  // This is the picture's size in the game's pixels, unless a canvas fixes it.
  std::optional<glm::ivec2> size;
};

class ScriptPlayer {
 public:
  // Returns the input of a frame in which these events happen.
  const Input& play(std::span<const InputEvent> events, const ScriptSpace& space);
  // Returns the events that would make `wanted` the next frame's input.
  [[nodiscard]] std::vector<InputEvent> eventsFor(const Input& wanted, std::uint64_t tick,
                                                  const ScriptSpace& space) const;

 private:
  void apply(const InputEvent& event, float scale);

  Input input_;
  // These are as the script last gave them.
  std::optional<glm::vec2> mouse_;
  std::optional<glm::ivec2> size_;
};

}  // namespace relief::game
