// The part of Colliders that answers questions about a place or a way.
#include <algorithm>
#include <cmath>

#include "collision/collider_data.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

// Whether `moving` touches `box` within that share of its way.
bool passesBy(const Aabb& moving, glm::dvec3 delta, const Aabb& box, double until) {
  double from = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = double{box.min[axis]} - moving.max[axis];
    const double high = double{box.max[axis]} - moving.min[axis];
    if (delta[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    from = std::max(from, (delta[axis] > 0 ? low : high) / delta[axis]);
    until = std::min(until, (delta[axis] > 0 ? high : low) / delta[axis]);
  }
  return from <= until;
}

// It is shrunk by `touch`, so that what it rests against is missed.
std::optional<Hit> firstHit(const ColliderData& data, const Obb& box, glm::dvec3 delta, float touch,
                            const Filter& filter) {
  const Aabb start = data.boundsIn(box);
  expect(std::isfinite(glm::length(delta) + glm::length(glm::dvec3(start.max - start.min))), "InvalidQuery",
         "a query must be finite");
  const glm::dvec3 way = delta * glm::dvec3(axesOf(data.space));
  const Obb shrunk{box.center, box.axes, glm::max(box.halfExtents - touch, 0.0f)};
  std::uint32_t found = 0;
  Passage first{.entry = 1};
  data.tree().search([&](const Aabb& bounds) { return passesBy(start, way, bounds, first.entry); },
                     [&](std::uint32_t slot) {
                       if (!data.passes(slot, filter)) return;
                       const auto passage =
                           Separation(shrunk, data.slots[slot].collider.box, data.space).passage(way);
                       if (!passage || passage->entry < 0) return;
                       // At a seam, the block that is met at its edge may tell of a buried face.
                       if (found == 0 || std::tie(passage->entry, passage->isAtEdge, slot) <
                                             std::tie(first.entry, first.isAtEdge, found))
                         std::tie(first, found) = std::pair(*passage, slot);
                     },
                     way);
  if (found == 0) return std::nullopt;
  double shrinkage = 0;
  for (int i = 0; i < 3; ++i)
    shrinkage += (box.halfExtents[i] - shrunk.halfExtents[i]) *
                 std::abs(glm::dot(glm::dvec3(box.axes.at(i)), first.normal));
  const double fraction = std::max(first.entry - (shrinkage / first.closing), 0.0);
  return Hit{data.ids.at(found), static_cast<float>(fraction), glm::dvec3(box.center) + delta * fraction,
             first.normal};
}

}  // namespace

void Colliders::findOverlaps(const Obb& box, std::vector<ColliderId>& found, const Filter& filter) const {
  found.clear();
  for (const std::uint32_t slot : data_->findNearby(data_->boundsIn(box), filter)) {
    if (overlaps(box, data_->slots[slot].collider.box, space())) found.push_back(data_->ids.at(slot));
  }
}

std::optional<Hit> Colliders::raycast(glm::vec3 from, glm::vec3 to, const Filter& filter) const {
  return firstHit(*data_, {.center = from, .halfExtents = glm::vec3(0)}, glm::dvec3(to) - glm::dvec3(from), 0,
                  filter);
}

std::optional<Hit> Colliders::sweep(const Obb& box, glm::vec3 delta, const Filter& filter) const {
  return firstHit(*data_, box, delta, touchDepthAt(boundsOf(box)), filter);
}

}  // namespace relief::sim
