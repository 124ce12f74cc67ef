#include "collision/separation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "collision/overlap_kernel.hpp"

namespace relief::sim {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

double reachAlong(const Obb& box, glm::dvec3 normal) {
  double reach = 0;
  for (int i = 0; i < 3; ++i)
    reach += box.halfExtents[i] * std::abs(glm::dot(glm::dvec3(box.axes.at(i)), normal));
  return reach;
}

}  // namespace

glm::vec3 axesOf(CollisionSpace space) {
  if (space == CollisionSpace::Off) return glm::vec3(0);
  return {1, space != CollisionSpace::PlaneXZ, space != CollisionSpace::PlaneXY};
}

float touchDepthAt(const Aabb& box) {
  const glm::vec3 far = glm::max(glm::abs(box.min), glm::abs(box.max));
  return std::max(1e-4f, 2 * std::numeric_limits<float>::epsilon() * std::max({far.x, far.y, far.z}));
}

// Up comes first, so that it wins a tie: a corner is stood on.
Separation::Separation(const Obb& a, const Obb& b, CollisionSpace space) {
  const glm::dvec3 between = glm::dvec3(a.center) - glm::dvec3(b.center);
  const glm::dvec3 used = axesOf(space);
  if (a.axes == Obb{}.axes && b.axes == a.axes) {
    for (int i = 2; i >= 0; --i) {
      if (used[i] != 0)
        axes_.at(count_++) = {a.axes.at(i), between[i], double{a.halfExtents[i]} + b.halfExtents[i]};
    }
    return;
  }
  const auto add = [&](glm::dvec3 normal) {
    const double squared = glm::dot(normal, normal);
    if (squared < kShortestCross) return;
    normal /= std::sqrt(squared);
    axes_.at(count_++) = {normal, glm::dot(between, normal), reachAlong(a, normal) + reachAlong(b, normal)};
  };
  for (int i = 2; i >= 0 && space != CollisionSpace::Off; --i) {
    for (const glm::dvec3 axis : {b.axes.at(i), a.axes.at(i)})
      add(space == CollisionSpace::Volume ? axis : glm::cross(axis, 1.0 - used));
  }
  for (int pair = 0; pair < 9 && space == CollisionSpace::Volume; ++pair)
    add(glm::cross(glm::dvec3(a.axes.at(pair / 3)), glm::dvec3(b.axes.at(pair % 3))));
}

Contact Separation::shallowest() const {
  glm::dvec3 normal(0);
  double least = count_ > 0 ? kEndless : -1;
  for (const Axis& axis : std::span(axes_).first(count_)) {
    const double depth = axis.reach - std::abs(axis.offset);
    if (depth >= least) continue;
    least = depth;
    normal = axis.offset < 0 ? -axis.normal : axis.normal;
  }
  return {normal, static_cast<float>(least)};
}

std::optional<Passage> Separation::passage(glm::dvec3 delta) const {
  const std::span<const Axis> axes = std::span(axes_).first(count_);
  Passage passage{.entry = -kEndless, .margin = kEndless};
  double exit = kEndless;
  for (const Axis& axis : axes) {
    const double speed = glm::dot(delta, axis.normal);
    if (speed == 0) {
      if (std::abs(axis.offset) > axis.reach) return std::nullopt;
      continue;
    }
    const double side = speed > 0 ? -1 : 1;
    exit = std::min(exit, ((-side * axis.reach) - axis.offset) / speed);
    if (const double entry = ((side * axis.reach) - axis.offset) / speed; entry > passage.entry) {
      passage = {entry, axis.normal * side, std::abs(speed), kEndless};
    } else if (entry == passage.entry && std::abs(glm::dot(axis.normal, passage.normal)) < 0.999) {
      passage.isAtEdge = true;
    }
  }
  if (passage.closing == 0 || passage.entry > std::min(exit, 1.0) || exit < 0) return std::nullopt;
  for (const Axis& axis : axes) {
    if (std::abs(glm::dot(axis.normal, passage.normal)) < 0.999)
      passage.margin =
          std::min(passage.margin,
                   axis.reach - std::abs(axis.offset + (glm::dot(delta, axis.normal) * passage.entry)));
  }
  return passage;
}

}  // namespace relief::sim
