// What a gamepad and an input script share.
#pragma once

#include <relief/game/input.hpp>

namespace relief::game {

// Presses or releases each way of the sticks, and each trigger, by its entry in `tilts`.
void pressTiltedButtons(Input& input);

}  // namespace relief::game
