// A run of the rules: its last two snapshots, and the replay that it follows or makes.
#pragma once

#include "show/instant.hpp"

namespace relief::sandbox {

class Run {
 public:
  // A replay takes the place of the player until it ends.
  Run(Course course, sim::Recording replay);

  void step(const Wish& wish);
  void change(Course course);

  // For the next frame.
  [[nodiscard]] Instant instant(float alpha);
  [[nodiscard]] const Hero& hero() const { return current_.entities.get<Hero>(rules_.hero()); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  void record() { recording_ = sim::Recording::startingFrom(rules_.simulation().hash()); }
  [[nodiscard]] const std::optional<sim::Recording>& recording() const { return recording_; }
  // How many ticks had run when the state first differed from the replay's.
  [[nodiscard]] std::optional<std::uint64_t> strayedAt() const { return strayedAt_; }

 private:
  void checkReplay();

  Rules rules_;
  sim::Snapshot previous_, current_;
  std::uint64_t tickShown_ = 0;
  sim::Recording replay_;
  std::optional<sim::Recording> recording_;
  std::optional<std::uint64_t> strayedAt_;
};

}  // namespace relief::sandbox
