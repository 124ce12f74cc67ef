// What a gamepad and an input script share.
#pragma once

#include <relief/game/input.hpp>

namespace relief::game {

// Presses or releases each way of the sticks, and each trigger, by its entry in `tilts`.
void pressTiltedButtons(Input& input);

// Returns the part of an input that is its pad's.
[[nodiscard]] Input::Pad padOf(const Input& input);
// Makes the pad's buttons of `input` those of its first connected pad.
void followFirstPad(Input& input);

}  // namespace relief::game
