// What a thing takes up of a view.
#pragma once

#include <algorithm>
#include <limits>

#include "view/view_constants.hpp"

namespace relief::render {

// Places are in pixels, with y up. A rectangle round nothing has `low` above `high`.
struct ScreenRect {
  glm::vec2 low, high;

  [[nodiscard]] bool overlaps(const ScreenRect& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
  // A number that is not finite makes this false.
  [[nodiscard]] bool touches(glm::vec2 picture) const {
    return high.x > 0 && high.y > 0 && low.x < picture.x && low.y < picture.y;
  }
};

// The two depths hold all of the thing that can be in the picture.
struct Extent {
  ScreenRect rect;
  float nearest, farthest;

  // Returns the extent of a thing that may have been moved by so many units.
  [[nodiscard]] Extent grown(float units, const ViewConstants& view) const {
    if (units == 0) return *this;
    const float pixels =
        units * view.pixelsPerUnit / (view.perspective ? std::max(nearest - units, 0.5f) : 1);
    const float nearer = view.perspective ? std::min(units, std::abs(nearest) / 2) : units;
    return {{rect.low - pixels, rect.high + pixels}, nearest - nearer, farthest + units};
  }
};

// The corners are points of the world.
template <class Corners>
Extent extentOfCorners(const ViewConstants& view, const Corners& corners) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  Extent extent{{glm::vec2(kInfinity), glm::vec2(-kInfinity)}, kInfinity, -kInfinity};
  for (const glm::dvec3 corner : corners) {
    const glm::vec3 point = corner - view.origin;
    const glm::vec3 pixel = view.project(point);
    const bool atEye = pixel.z < 1e-4f;
    extent.rect.low = glm::min(extent.rect.low, atEye ? glm::vec2(0) : glm::vec2(pixel) / pixel.z);
    extent.rect.high = glm::max(extent.rect.high, atEye ? view.size : glm::vec2(pixel) / pixel.z);
    extent.nearest = std::min(extent.nearest, glm::dot(point, view.frame.axis));
    extent.farthest = std::max(extent.farthest, glm::dot(point, view.frame.axis));
  }
  return extent;
}

}  // namespace relief::render
