// Tests of the numbers that a Scene is given. Each fails for one that is not finite.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <relief/core/detail/repair.hpp>

namespace relief::render {

using detail::Repair;

inline bool isFinite(glm::vec3 vector) { return std::isfinite(glm::length(glm::dvec3(vector))); }
inline bool isDirection(glm::vec3 direction) { return isFinite(direction) && direction != glm::vec3(0); }
inline bool isAmount(float value) { return std::isfinite(value) && value >= 0; }

// A vector or quaternion that has no length points nowhere.
template <class Value>
void repairDirection(Repair& repair, Value& value, const char* field, const Value& before) {
  repair.finite(value, field, before);
  if (glm::length(value) > 1e-18f) return;
  repair.reject(field, "has no length");
  value = before;
}

template <class Number>
bool isWithin(Number value, Number least, Number most) {
  return value >= least && value <= most;
}

}  // namespace relief::render
