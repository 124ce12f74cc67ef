#include <relief/core/assert.hpp>
#include <relief/sim/angles.hpp>
#include <relief/sim/random.hpp>

namespace relief::sim {

std::uint64_t Random::next() {
  std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// With 64 bits for a range of at most 32, the remainder favours no number by more than one part in 2^32.
int Random::between(int least, int most) {
  expect(least <= most, "EmptyRange", "a random number's least must not be above its most");
  const auto count = static_cast<std::uint64_t>(std::int64_t{most} - least) + 1;
  return static_cast<int>(least + static_cast<std::int64_t>(next() % count));
}

float Random::uniform(float least, float most) {
  constexpr float kSteps = 1U << 24U;
  return least + ((most - least) * (static_cast<float>(next() >> 40U) / kSteps));
}

glm::vec2 Random::direction() { return directionOf(uniform(-kPi, kPi)); }

}  // namespace relief::sim
