// The part of a box that lies inside some planes, such as a view's. It allocates nothing.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>

#include "scene/bounds.hpp"
#include "view/view_constants.hpp"

namespace relief::render {

struct Interval {
  double low = Bounds::kNone, high = -Bounds::kNone;

  [[nodiscard]] double length() const { return high - low; }
  [[nodiscard]] double middle() const { return 0.5 * (low + high); }
  friend bool operator==(const Interval&, const Interval&) = default;
};

[[nodiscard]] inline Interval intervalOf(const Bounds& box, glm::dvec3 direction) {
  const double middle = glm::dot(box.middle(), direction);
  return {middle - box.reachAlong(direction), middle + box.reachAlong(direction)};
}

// The points p with dot(plane, (p, 1)) >= 0 for each of up to eight planes.
class Region {
 public:
  // What the view sees, in world coordinates, with no limit in depth.
  [[nodiscard]] static Region seenBy(const ViewConstants& view);

  [[nodiscard]] Region cut(glm::dvec4 plane) const;
  // The part whose dot product with `direction` is inside `interval`.
  [[nodiscard]] Region cut(glm::dvec3 direction, Interval interval) const;

  // True for every box that does, and for some near its edges that do not.
  [[nodiscard]] bool touches(const Bounds& box) const;
  [[nodiscard]] bool touches(glm::dvec3 center, double radius) const;

 private:
  friend class Volume;
  std::array<glm::dvec4, 8> planes_{};  // Their normals have unit length.
  std::size_t count_ = 0;
};

class Volume {
 public:
  Volume(const Bounds& box, const Region& region);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  // Its corners.
  [[nodiscard]] const glm::dvec3* begin() const { return corners_.data(); }
  [[nodiscard]] const glm::dvec3* end() const { return corners_.data() + count_; }

  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Interval along(glm::dvec3 direction) const;

 private:
  void addEnds(glm::dvec4 first, glm::dvec4 second, std::span<const glm::dvec4> planes, double slack);

  // A solid with 14 faces has at most 24 corners. The rest is for those that rounding tells apart.
  std::array<glm::dvec3, 64> corners_;
  std::size_t count_ = 0;
};

}  // namespace relief::render
