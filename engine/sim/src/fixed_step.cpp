#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/sim/fixed_step.hpp>

namespace relief::sim {

FixedStep::FixedStep(int ticksPerSecond, int maxCatchUp)
    : ticksPerSecond_(ticksPerSecond), maxCatchUp_(maxCatchUp) {
  expect(ticksPerSecond > 0 && maxCatchUp > 0, "InvalidStep", "the rate and the cap must be positive");
}

int FixedStep::advance(double elapsedSeconds) {
  expect(std::isfinite(elapsedSeconds) && elapsedSeconds >= 0, "InvalidElapsedTime",
         "elapsed time must be finite and not negative");
  // Frames that add up to a step on paper must yield it, though their rounded sum falls just short.
  constexpr double kSlack = 1e-9;
  owed_ += elapsedSeconds * ticksPerSecond_;
  const double due = std::floor(owed_ + kSlack);
  owed_ = std::max(0.0, owed_ - due);
  const int steps = static_cast<int>(std::min<double>(due, maxCatchUp_));
  ticks_ += steps;
  return steps;
}

}  // namespace relief::sim
