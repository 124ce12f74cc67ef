// Easing functions, from arithmetic alone, so that a game's state may depend on them.
#pragma once

#include <cstdint>

namespace relief::sim {

// Each names the shape of a start from rest.
enum class Ease : std::uint8_t {
  Linear,
  Sine,
  Quadratic,
  Cubic,
  Quintic,
  Circular,
  Back,     // It draws back by a tenth first.
  Elastic,  // It swings ever wider.
  Bounce,   // It hops ever higher.
};

// Each takes 0 to 0 and 1 to 1, and holds there outside that range. The first starts gently, the second ends
// gently, and the third does both.
[[nodiscard]] float easeIn(Ease ease, float share);
[[nodiscard]] float easeOut(Ease ease, float share);
[[nodiscard]] float easeInOut(Ease ease, float share);

}  // namespace relief::sim
