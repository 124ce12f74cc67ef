// The input of a run, tick by tick, with hashes of the state that it led to.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace relief::sim {

// All that a step is told. The game gives them their meanings, in the world's terms: a way to walk and not a
// key, a point and not a pixel. A recording then holds under any view.
struct Controls {
  std::array<float, 8> axes{};
  std::uint32_t buttons = 0;
  friend bool operator==(const Controls&, const Controls&) = default;
};

struct Recording {
  static constexpr std::uint64_t kTicksPerCheck = 30;

  struct Change {
    std::uint64_t tick = 0;  // from which they hold, counted from 0
    Controls controls;
    friend bool operator==(const Change&, const Change&) = default;
  };
  struct Check {
    std::uint64_t tick = 0;  // how many had run
    std::uint64_t hash = 0;
    friend bool operator==(const Check&, const Check&) = default;
  };

  [[nodiscard]] static Recording startingFrom(std::uint64_t hash) { return {.checks = {{0, hash}}}; }
  // Adds a tick. It keeps the hash of every kTicksPerCheck-th, and of the last. Axes that are not finite
  // throw Misuse.
  void add(const Controls& controls, std::uint64_t hashAfter);

  [[nodiscard]] std::uint64_t ticks() const { return checks.empty() ? 0 : checks.back().tick; }
  [[nodiscard]] Controls controlsAt(std::uint64_t tick) const;
  // After that many ticks, if it was kept.
  [[nodiscard]] std::optional<std::uint64_t> hashAt(std::uint64_t tick) const;

  // Each in the order of their ticks.
  std::vector<Change> changes;
  std::vector<Check> checks;
  friend bool operator==(const Recording&, const Recording&) = default;
};

// Calls `step` with each tick's controls. Returns how many ticks had run when `hash` first differed from the
// recording, and stops there; nothing if it never did.
[[nodiscard]] std::optional<std::uint64_t> replay(const Recording& recording,
                                                  const std::function<void(const Controls&)>& step,
                                                  const std::function<std::uint64_t()>& hash);

}  // namespace relief::sim
