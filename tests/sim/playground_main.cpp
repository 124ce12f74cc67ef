// Runs the playground and the siege, which it saves and loads on the way, and checks their hashes. It links
// the sim alone, so that it builds quickly with each compiler.
#include <iostream>

#include "playground.hpp"
#include "siege.hpp"

int main() {
  using relief::test::Playground;
  using relief::test::Siege;
  Playground playground;
  for (int tick = 0; tick < Playground::kTicks; ++tick) playground.step(Playground::scriptAt(tick));
  Siege first;
  first.runTo(Siege::kSavedAt);
  Siege second(Siege::format().read(Siege::format().write(first.simulation).value()).value());
  second.runTo(Siege::kEnd);
  const std::array hashes{playground.simulation.hash(), first.simulation.hash(), second.simulation.hash()};
  const std::array wanted{Playground::kHash, Siege::kNewSavedHash, Siege::kNewEndHash};
  for (std::size_t i = 0; i < hashes.size(); ++i)
    std::cout << std::hex << hashes.at(i) << (hashes.at(i) == wanted.at(i) ? " is right. " : " is wrong. ");
  std::cout << '\n';
  return hashes == wanted ? 0 : 1;
}
