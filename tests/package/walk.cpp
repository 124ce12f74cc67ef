// Walks a box into a wall, with the sim alone.
#include <iostream>
#include <relief/sim/solids.hpp>

int main() {
  relief::sim::Solids solids;
  solids.add({{2, -1, 0}, {3, 1, 1}});
  std::cout << solids.move({{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 1}}, {9, 0, 0}).travelled.x << '\n';
}
