#include <bit>
#include <cmath>
#include <limits>

#include "collision/overlap_kernel.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

struct OneLane {
  using Number = float;
  using Mask = bool;
  static void magnitude(float value, float& result) { result = std::abs(value); }
  static bool none(bool hit) { return !hit; }
};

}  // namespace

bool overlaps(const Obb& a, const Obb& b, CollisionSpace space) {
  bool hit = true;
  OverlapKernel<OneLane>::test(std::bit_cast<BoxNumbers<float>>(a), std::bit_cast<BoxNumbers<float>>(b),
                               space, hit);
  return hit;
}

std::optional<Contact> contact(const Obb& a, const Obb& b, CollisionSpace space) {
  if (!overlaps(a, b, space)) return std::nullopt;
  const Contact found = Separation(a, b, space).shallowest();
  // Only a box without end, or with no axes, has no way out.
  if (!std::isfinite(found.depth + glm::length(found.normal)) || found.normal == glm::vec3(0))
    return Contact{kRight, std::numeric_limits<float>::max()};
  return Contact{found.normal, std::max(found.depth, 0.0f)};
}

Obb obbOf(const Aabb& box) {
  return {.center = box.min / 2.0f + box.max / 2.0f, .halfExtents = box.max / 2.0f - box.min / 2.0f};
}

Aabb boundsOf(const Obb& box) {
  const glm::vec3 reach =
      glm::mat3(glm::abs(box.axes[0]), glm::abs(box.axes[1]), glm::abs(box.axes[2])) * box.halfExtents;
  return {box.center - reach, box.center + reach};
}

Obb transformed(const Obb& box, const Affine& matrix) {
  const glm::vec3 center = matrix * glm::vec4(box.center, 1);
  const glm::mat3 turn(matrix[0], matrix[1], matrix[2]);
  if (turn == glm::mat3(1)) return {center, box.axes, box.halfExtents};
  const glm::mat3 sides = turn * glm::mat3(box.axes[0], box.axes[1], box.axes[2]);
  const glm::mat3 axes = glm::mat3_cast(transformOf({sides[0], sides[1], sides[2], center}).rotation);
  Obb result{center};
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 along = axes[i] * sides;
    result.axes.at(i) = along[i] < 0 ? -axes[i] : axes[i];  // so a mirror is not taken for a half turn
    result.halfExtents[i] = glm::dot(glm::abs(along), box.halfExtents);
  }
  return result;
}

}  // namespace relief::sim
