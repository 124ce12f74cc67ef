// Runs the playground's script and checks its hash. It links the sim alone, so that it builds quickly with
// each compiler.
#include <iostream>

#include "playground.hpp"

int main() {
  using relief::test::Playground;
  Playground playground;
  for (int tick = 0; tick < Playground::kTicks; ++tick) playground.step(Playground::scriptAt(tick));
  const std::uint64_t hash = playground.simulation.hash();
  std::cout << "The hash is " << std::hex << hash << ", and should be " << Playground::kHash << ".\n";
  return hash == Playground::kHash ? 0 : 1;
}
