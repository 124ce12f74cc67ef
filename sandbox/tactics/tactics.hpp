// The Stolen Bell: a small, complete game of turn-based tactics that uses only Relief's public headers.
#pragma once

#include <relief/game/app.hpp>

namespace relief::tactics {

// Returns the exit status. Unless `isLight` says so, the settings are light in a window on a software driver.
// The resolution adapts to hold `frameRate`, unless that is 0.
[[nodiscard]] int run(const game::AppOptions& options, std::optional<bool> isLight, std::optional<int> frames,
                      double frameRate);

}  // namespace relief::tactics
