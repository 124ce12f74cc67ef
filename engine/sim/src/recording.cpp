#include <algorithm>
#include <bit>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/sim/recording.hpp>

namespace relief::sim {

void Recording::add(const Controls& controls, std::uint64_t hashAfter) {
  expect(std::ranges::all_of(controls.axes, [](float axis) { return std::isfinite(axis); }),
         "InvalidControls", "an axis must be finite");
  const std::uint64_t tick = ticks();
  // By their bits, since a step can tell -0 from 0.
  using Bits = std::array<std::uint32_t, sizeof(Controls) / 4>;
  if (std::bit_cast<Bits>(controls) != std::bit_cast<Bits>(controlsAt(tick)))
    changes.push_back({tick, controls});
  if (tick % kTicksPerCheck != 0) checks.pop_back();
  checks.push_back({tick + 1, hashAfter});
}

Controls Recording::controlsAt(std::uint64_t tick) const {
  const auto next = std::ranges::upper_bound(changes, tick, {}, &Change::tick);
  return next == changes.begin() ? Controls{} : std::prev(next)->controls;
}

std::optional<std::uint64_t> Recording::hashAt(std::uint64_t tick) const {
  const auto check = std::ranges::lower_bound(checks, tick, {}, &Check::tick);
  return check != checks.end() && check->tick == tick ? std::optional(check->hash) : std::nullopt;
}

std::optional<std::uint64_t> replay(const Recording& recording,
                                    const std::function<void(const Controls&)>& step,
                                    const std::function<std::uint64_t()>& hash) {
  std::uint64_t tick = 0;
  for (const Recording::Check& check : recording.checks) {
    for (; tick < check.tick; ++tick) step(recording.controlsAt(tick));
    if (hash() != check.hash) return tick;
  }
  return std::nullopt;
}

}  // namespace relief::sim
