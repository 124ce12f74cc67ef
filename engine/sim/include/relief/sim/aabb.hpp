// A box along the world's axes.
#pragma once

#include <glm/vec3.hpp>

namespace relief::sim {

struct Aabb {
  glm::vec3 min{0.0f}, max{0.0f};
  friend bool operator==(const Aabb&, const Aabb&) = default;
};

// Boxes that touch overlap.
[[nodiscard]] inline bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

}  // namespace relief::sim
