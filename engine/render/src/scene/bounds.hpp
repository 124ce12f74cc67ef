// A box along the world's axes.
#pragma once

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace relief::render {

struct Bounds {
  static constexpr double kNone = std::numeric_limits<double>::infinity();
  glm::dvec3 low{kNone}, high{-kNone};  // At first it holds nothing.

  // A box with a number that is not finite counts as empty too.
  [[nodiscard]] bool empty() const {
    const glm::dvec3 sides = size();
    const bool holds = sides.x >= 0 && sides.y >= 0 && sides.z >= 0 && sides.x + sides.y + sides.z < kNone;
    return !holds;
  }
  [[nodiscard]] glm::dvec3 size() const { return high - low; }
  [[nodiscard]] glm::dvec3 middle() const { return 0.5 * (low + high); }
  [[nodiscard]] double longestSide() const { return std::max({size().x, size().y, size().z}); }
  // How far it reaches from its middle, in steps of `direction`'s dot product.
  [[nodiscard]] double reachAlong(glm::dvec3 direction) const {
    return 0.5 * glm::dot(size(), glm::abs(direction));
  }
  [[nodiscard]] glm::dvec3 corner(unsigned bits) const {
    return glm::mix(low, high, glm::bvec3(bits & 1U, bits & 2U, bits & 4U));
  }
  [[nodiscard]] std::array<glm::dvec3, 8> corners() const {
    std::array<glm::dvec3, 8> all{};
    for (unsigned i = 0; i < all.size(); ++i) all.at(i) = corner(i);
    return all;
  }
  [[nodiscard]] double distanceTo(glm::dvec3 point) const {
    return glm::distance(point, glm::clamp(point, low, high));
  }
  [[nodiscard]] bool touches(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
  }

  [[nodiscard]] Bounds moved(glm::dvec3 by) const { return {low + by, high + by}; }
  [[nodiscard]] Bounds transformed(const glm::dmat4x3& matrix) const {
    if (empty()) return {};
    const glm::dvec3 center = matrix * glm::dvec4(middle(), 1);
    const glm::dvec3 reach =
        glm::dmat3(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])) * (0.5 * size());
    return {center - reach, center + reach};
  }
  [[nodiscard]] Bounds grown(double by) const { return {low - by, high + by}; }
  [[nodiscard]] Bounds within(const Bounds& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  void add(glm::dvec3 point) { *this = {glm::min(low, point), glm::max(high, point)}; }
  void add(const Bounds& other) {
    if (!other.empty()) *this = {glm::min(low, other.low), glm::max(high, other.high)};
  }

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

// Returns how far the box reaches from the point along any axis.
[[nodiscard]] inline double reachOf(const Bounds& box, glm::dvec3 from) {
  const glm::dvec3 reach = glm::max(from - box.low, box.high - from);
  return box.empty() ? 0 : std::max({reach.x, reach.y, reach.z});
}

}  // namespace relief::render
