// The sandbox from start to end: what is in play, and the keys that change that.
#pragma once

#include <relief/game/app.hpp>

namespace relief::sandbox {

inline constexpr std::array<std::string_view, 3> kScenes{"village", "diorama", "platformer"};

enum class Quality : std::uint8_t {
  Auto,  // light in a window on a software driver
  Full,
  Light
};

struct Arguments {
  std::filesystem::path file = kScenes.front();  // or the name of a scene
  std::filesystem::path record, replay, shaders;
  Quality quality = Quality::Auto;
  bool isPaused = false;
  bool isBare = false;  // with no hints or news
  bool isSideOn = false;
  std::optional<int> frames;        // A window closes after so many.
  std::optional<double> frameRate;  // The resolution adapts to hold it.
  game::AppOptions options;
};

// Returns the exit status, or an error that has not been logged.
[[nodiscard]] Result<int> runSandbox(Arguments arguments);

}  // namespace relief::sandbox
