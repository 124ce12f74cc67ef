// Turns uneven frame times into a whole number of equal simulation steps.
#pragma once

#include <cstdint>

namespace relief::sim {

inline constexpr int kTicksPerSecond = 60;

class FixedStep {
 public:
  // One call of advance() yields at most `maxCatchUp` steps. Time beyond that is dropped, so a stall slows
  // the game down for a moment and cannot start a spiral of ever longer frames.
  explicit FixedStep(int ticksPerSecond = kTicksPerSecond, int maxCatchUp = 8);

  // Adds the time that has passed, and returns how many steps to run now.
  [[nodiscard]] int advance(double elapsedSeconds);

  [[nodiscard]] float stepSeconds() const { return 1.0f / static_cast<float>(ticksPerSecond_); }
  // How far the present lies past the last step, from 0 to 1: the weight of the newer of two snapshots.
  [[nodiscard]] float alpha() const { return static_cast<float>(owed_); }
  // The steps handed out so far.
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

 private:
  int ticksPerSecond_;
  int maxCatchUp_;
  double owed_ = 0;  // in steps
  std::uint64_t ticks_ = 0;
};

}  // namespace relief::sim
