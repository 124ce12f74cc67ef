// The benchmarks of the sim. They draw nothing, and the sides must find the same answers.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "contest.hpp"

namespace relief::bench {

// Each adds Relief and, unless it is to be `alone`, its peers. The contest's `advance` keeps the workload.
enum class Pairs : std::uint8_t { AllAtOnce, OneByOne };
void enterBoxTests(Contest& contest, Pairs pairs, bool alone);
void enterBroadPhases(Contest& contest, bool alone);
void enterHierarchies(Contest& contest, bool alone);

// Prints how much longer ten times as many nodes, bodies and brushes take.
void reportScaling(int rounds);

// From -1 to 1, and the same on every run.
class Dice {
 public:
  explicit Dice(std::size_t seed = 1) : engine_(static_cast<std::uint32_t>(seed)) {}
  float number() { return (static_cast<float>(engine_() >> 8U) / (1 << 23)) - 1; }
  glm::vec3 vector() { return {number(), number(), number()}; }
  glm::quat turn() {
    const float w = number();
    return glm::normalize(glm::quat(w, vector()));
  }
  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(engine_() % end); }

 private:
  std::mt19937 engine_;
};

}  // namespace relief::bench
