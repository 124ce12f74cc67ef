// Boxes for the tests of the sim.
#pragma once

#include <relief/sim/colliders.hpp>

#include "support/test.hpp"

namespace relief::test {

inline glm::quat randomTurn(Random& random) {
  const glm::vec3 axis = random.inside(glm::vec3(-1), glm::vec3(1));
  return glm::normalize(glm::quat(random.between(-1, 1), axis));
}

inline sim::Obb turnedBox(glm::vec3 center, glm::quat turn, glm::vec3 half = glm::vec3(0.5f)) {
  return {center, {turn * sim::kRight, turn * sim::kForward, turn * sim::kUp}, half};
}

// Many are upright, along the axes or nearly so, or flat, which is where tests of boxes go wrong.
inline sim::Obb randomBox(Random& random, float reach) {
  const glm::vec3 center = random.inside(glm::vec3(-reach), glm::vec3(reach));
  glm::vec3 half = random.inside(glm::vec3(0.05f), glm::vec3(1.5f));
  if (random.oneIn(10)) half[random.below(3)] = 0;
  const glm::quat any = randomTurn(random);
  const std::array turns{any,
                         any,
                         sim::turnAbout(sim::kUp, random.between(-4, 4)),
                         glm::quat(1, 0, 0, 0),
                         sim::turnAbout(glm::axis(any), 1e-6f),
                         sim::turnAbout(sim::kRight, sim::kPi / 2)};
  return turnedBox(center, turns.at(random.below(turns.size())), half);
}

inline sim::ColliderId addBlock(sim::Colliders& colliders, glm::vec3 min, glm::vec3 max,
                                sim::ColliderKind kind = sim::ColliderKind::Solid) {
  return colliders.add(
      {.box = sim::obbOf({min, max}), .kind = kind, .layers = sim::kLevelLayer, .breachable = true});
}

// Its top rises along x at that angle, through `foot`.
inline void addRamp(sim::Colliders& colliders, glm::vec3 foot, float degrees, float length) {
  const glm::quat turn = sim::turnAbout(sim::kForward, -glm::radians(degrees));
  colliders.add({.box = turnedBox(foot + turn * glm::vec3(length / 2, 0, -0.5f), turn, {length / 2, 1, 0.5f}),
                 .layers = sim::kLevelLayer});
}

}  // namespace relief::test
