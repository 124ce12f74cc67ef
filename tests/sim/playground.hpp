// A small game that uses every part of the sim. Its hash is pinned, and a stored replay is of it.
#pragma once

#include <relief/sim/path_finder.hpp>
#include <relief/sim/recording.hpp>
#include <relief/sim/simulation.hpp>

namespace relief::test {

class Playground {
 public:
  static constexpr int kTicks = 1200;
  // After that many steps of the script. It changes only when the sim's results do, which breaks replays.
  static constexpr std::uint64_t kHash = 0x2bab832ca6f11f8a;

  // What has happened, so that a test can tell that the hash covers something.
  struct Tally {
    int triggers = 0, pairs = 0, hits = 0, paths = 0, breaches = 0, carried = 0, onSlopes = 0;
  };

  Playground();
  [[nodiscard]] static sim::Controls scriptAt(std::uint64_t tick);
  void step(const sim::Controls& controls);
  [[nodiscard]] Tally tally() const { return simulation.entities.get<Tally>(player); }

  sim::Simulation simulation;
  sim::EntityId player;

 private:
  void moveWalker(sim::EntityId entity, const sim::Controls& controls);

  sim::EntityId wheel_;
  sim::PathFinder finder_;
};

}  // namespace relief::test
