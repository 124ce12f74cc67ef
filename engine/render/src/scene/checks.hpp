// Tests of the numbers that a Scene is given. Each fails for one that is not finite.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace relief::render {

inline bool isFinite(glm::vec3 vector) { return std::isfinite(glm::length(glm::dvec3(vector))); }
inline bool isDirection(glm::vec3 direction) { return isFinite(direction) && direction != glm::vec3(0); }
inline bool isAmount(float value) { return std::isfinite(value) && value >= 0; }

template <class Number>
bool isWithin(Number value, Number least, Number most) {
  return value >= least && value <= most;
}

}  // namespace relief::render
