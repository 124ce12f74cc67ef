// Walks a box into a wall, with the sim alone.
#include <iostream>
#include <relief/sim/character.hpp>

int main() {
  relief::sim::Colliders colliders;
  colliders.add({relief::sim::obbOf({{2, -1, 0}, {3, 1, 1}})});
  relief::sim::Character walker{.size = {1, 1, 1}};
  std::cout << relief::sim::moveCharacter(colliders, walker, {9, 0, 0}).travelled.x << '\n';
}
