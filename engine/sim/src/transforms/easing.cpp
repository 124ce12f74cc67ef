#include <cmath>
#include <relief/sim/angles.hpp>
#include <relief/sim/easing.hpp>

namespace relief::sim {
namespace {

// A ball falls from 1, and each of its three hops takes half the time of the one before.
float ballHeightAt(float share) {
  const float time = 2.75f * share;
  float top = 0;  // It is at the top of a hop at this time.
  float half = 1;
  while (time > top + half && half > 0.125f) {
    top += 1.5f * half;
    half /= 2;
  }
  return (half * half) - ((time - top) * (time - top));
}

}  // namespace

float easeIn(Ease ease, float share) {
  if (!(share > 0)) return 0;
  if (share >= 1) return 1;
  constexpr float kPull = 1.70158f;  // With this much, Back reaches -0.1.
  const float square = share * share;
  switch (ease) {
    case Ease::Linear: break;
    case Ease::Sine: return 1 - directionOf(share * kPi / 2).x;
    case Ease::Quadratic: return square;
    case Ease::Cubic: return square * share;
    case Ease::Quintic: return square * square * share;
    case Ease::Circular: return 1 - std::sqrt(1 - square);
    case Ease::Back: return square * (((kPull + 1) * share) - kPull);
    case Ease::Elastic: return square * square * square * directionOf((1 - share) * 6.5f * kPi).x;
    case Ease::Bounce: return ballHeightAt(1 - share);
  }
  return share;
}

float easeOut(Ease ease, float share) { return 1 - easeIn(ease, 1 - share); }

float easeInOut(Ease ease, float share) {
  return share < 0.5f ? easeIn(ease, 2 * share) / 2 : (1 + easeOut(ease, (2 * share) - 1)) / 2;
}

}  // namespace relief::sim
