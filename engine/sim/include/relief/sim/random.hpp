// Random numbers that are the same on every system. A generator is plain data, so it is copied, hashed and
// saved with the state that holds it. Simulation::random is one.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <utility>

namespace relief::sim {

// It is a SplitMix64 generator. Any number is a good seed: Random{42}.
struct Random {
  std::uint64_t state = 0;

  std::uint64_t next();
  // Returns a whole number from `least` to `most`, both included, each as likely as the others. It throws
  // Misuse if there is none.
  int between(int least, int most);
  // Returns a number from `least` up to `most`.
  float uniform(float least = 0, float most = 1);
  // Returns true in that share of the calls.
  bool chance(float share) { return uniform() < share; }
  // Returns a vector of unit length.
  glm::vec2 direction();

  template <class T, std::size_t Extent>
  void shuffle(std::span<T, Extent> values) {
    for (std::size_t left = values.size(); left > 1; --left)
      std::swap(values[left - 1], values[between(0, static_cast<int>(left) - 1)]);
  }
};

}  // namespace relief::sim
