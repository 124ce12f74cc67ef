#include "view/volume.hpp"

#include <algorithm>
#include <cmath>

namespace relief::render {

Region Region::seenBy(const ViewConstants& view) {
  const glm::dvec4 x = view.rowX;
  const glm::dvec4 y = view.rowY;
  const glm::dvec4 w = view.rowW;
  Region region;
  for (const glm::dvec4 plane : {x, y, (w * double{view.size.x}) - x, (w * double{view.size.y}) - y})
    region = region.cut({glm::dvec3(plane), plane.w - glm::dot(glm::dvec3(plane), view.origin)});
  if (view.mirrorHeight) region = region.cut({0, 0, 1, -*view.mirrorHeight});
  for (glm::dvec4& plane : region.planes_) plane.w += view.margin;
  return region;
}

Region Region::cut(glm::dvec4 plane) const {
  Region result = *this;
  result.planes_.at(result.count_++) = plane / glm::length(glm::dvec3(plane));
  return result;
}

Region Region::cut(glm::dvec3 direction, Interval interval) const {
  return cut({direction, -interval.low}).cut({-direction, interval.high});
}

bool Region::touches(const Bounds& box) const {
  const glm::dvec4 middle(box.middle(), 1);
  return std::all_of(planes_.begin(), planes_.begin() + count_,
                     [&](glm::dvec4 plane) { return glm::dot(plane, middle) + box.reachAlong(plane) >= 0; });
}

bool Region::touches(glm::dvec3 center, double radius) const {
  return std::all_of(planes_.begin(), planes_.begin() + count_,
                     [&](glm::dvec4 plane) { return glm::dot(plane, glm::dvec4(center, 1)) + radius >= 0; });
}

// Each edge lies where two planes meet, and the others cut that line down to it.
Volume::Volume(const Bounds& box, const Region& region) {
  if (box.empty()) return;
  std::array<glm::dvec4, 14> planes{};
  std::size_t count = 0;
  for (int axis = 0; axis < 3; ++axis) {
    glm::dvec3 normal(0);
    normal[axis] = 1;
    planes.at(count++) = {normal, -box.low[axis]};
    planes.at(count++) = {-normal, box.high[axis]};
  }
  for (std::size_t i = 0; i < region.count_; ++i) planes.at(count++) = region.planes_.at(i);
  const double slack = 1e-11 * (1 + glm::length(box.low) + glm::length(box.high));
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < i; ++j) addEnds(planes.at(i), planes.at(j), {planes.data(), count}, slack);
  }
}

void Volume::addEnds(glm::dvec4 first, glm::dvec4 second, std::span<const glm::dvec4> planes, double slack) {
  constexpr double kLeastRate = 1e-9;
  const glm::dvec3 way = glm::cross(glm::dvec3(first), glm::dvec3(second));
  const double sine = glm::length(way);
  if (sine < 1e-5) return;
  const glm::dvec3 start =
      glm::cross((glm::dvec3(first) * second.w) - (glm::dvec3(second) * first.w), way) / (sine * sine);
  Interval line{-Bounds::kNone, Bounds::kNone};
  for (const glm::dvec4 plane : planes) {
    const double rate = glm::dot(glm::dvec3(plane), way) / sine;
    const double inside = glm::dot(plane, glm::dvec4(start, 1)) + slack;
    if (rate > kLeastRate) {
      line.low = std::max(line.low, -inside / rate);
    } else if (rate < -kLeastRate) {
      line.high = std::min(line.high, -inside / rate);
    } else if (inside < 0) {
      return;
    }
  }
  if (line.low > line.high) return;
  for (const double steps : {line.low, line.high}) {
    const glm::dvec3 corner = start + way * (steps / sine);
    const auto same = [&](glm::dvec3 other) { return glm::distance(other, corner) <= 1e3 * slack; };
    if (count_ < corners_.size() && std::ranges::none_of(*this, same)) corners_.at(count_++) = corner;
  }
}

Bounds Volume::bounds() const {
  Bounds result;
  for (const glm::dvec3 corner : *this) result.add(corner);
  return result;
}

Interval Volume::along(glm::dvec3 direction) const {
  Interval result;
  for (const glm::dvec3 corner : *this) {
    result = {std::min(result.low, glm::dot(corner, direction)),
              std::max(result.high, glm::dot(corner, direction))};
  }
  return result;
}

}  // namespace relief::render
