// Plays an input script and records one, for an App. Each frame is one tick.
#pragma once

#include "input/script_player.hpp"

namespace relief::game {

class InputTape {
 public:
  // Without a script the player is in control from the start.
  explicit InputTape(std::optional<InputScript> script)
      : isLive_(!script), script_(std::move(script).value_or(InputScript{})) {}

  // Returns the next frame's input. `live` is the window's, if it was read. It counts from its first press
  // after the script's end, and then goes through the recording, so that the game sees what a playback will
  // give it.
  const Input& next(const Input* live, const ScriptSpace& space);

  // Whether the player is in control.
  [[nodiscard]] bool isLive() const { return isLive_; }
  // Returns all that has been played so far, from the script and live.
  [[nodiscard]] InputScript recording() const;

 private:
  bool isLive_;
  InputScript script_;      // Live events are added to it.
  std::size_t played_ = 0;  // This many of its events have happened.
  std::uint64_t tick_ = 0;
  ScriptPlayer player_;
};

}  // namespace relief::game
