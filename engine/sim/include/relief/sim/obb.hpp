// Oriented boxes. Boxes that touch overlap, and one with a NaN that the space reads overlaps nothing.
#pragma once

#include <array>
#include <optional>
#include <relief/sim/aabb.hpp>
#include <relief/sim/transform.hpp>

namespace relief::sim {

struct Obb {
  glm::vec3 center{0.0f};
  // The axes have unit length, lie at right angles, and may be of either hand.
  std::array<glm::vec3, 3> axes{kRight, kForward, kUp};
  glm::vec3 halfExtents{0.5f};
  friend bool operator==(const Obb&, const Obb&) = default;
};

enum class CollisionSpace {
  PlaneXY,  // the boxes' outlines from above, however they are tilted
  PlaneXZ,  // their outlines from the side
  Volume,
  Off,  // nothing hits
};

[[nodiscard]] bool overlaps(const Obb& a, const Obb& b, CollisionSpace space);

struct IndexPair {
  std::uint32_t first = 0, second = 0;
  friend auto operator<=>(const IndexPair&, const IndexPair&) = default;
};

// The same answers, as 1 or 0, for each of many pairs of `boxes`, eight at a time.
void overlaps(std::span<const Obb> boxes, std::span<const IndexPair> pairs, CollisionSpace space,
              std::span<std::uint8_t> hits);

// The shortest move that parts two boxes: `depth` along `normal`, for the first.
struct Contact {
  glm::vec3 normal{0.0f};
  float depth = 0;
};
[[nodiscard]] std::optional<Contact> contact(const Obb& a, const Obb& b, CollisionSpace space);

[[nodiscard]] Obb obbOf(const Aabb& box);
[[nodiscard]] Aabb boundsOf(const Obb& box);
// If the matrix shears it, a box that holds it.
[[nodiscard]] Obb transformed(const Obb& box, const Affine& matrix);

}  // namespace relief::sim
