#include "collision/collider_data.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "collision/separation.hpp"

namespace relief::sim {
namespace {

constexpr float kLevelRank = std::numeric_limits<float>::infinity();

bool isOfLevel(const Collider& collider) { return (collider.layers & kLevelLayer) != 0 && !collider.owner; }

bool isBody(const Collider& collider) {
  return collider.layers != kLevelLayer || collider.kind == ColliderKind::Trigger;
}

BoxTree::Summary summaryOf(const Collider& collider, std::uint32_t slot) {
  const bool isTrigger = collider.kind == ColliderKind::Trigger;
  const glm::vec3 half = collider.box.halfExtents;
  return {isTrigger ? 0 : collider.layers, isTrigger ? collider.layers : 0,
          isOfLevel(collider) ? kLevelRank : half.x + half.y + half.z, slot};
}

// Lists in `nearby` those that touch a region, and stops once it has more than `mostBodies` bodies.
class Gatherer {
 public:
  Gatherer(const ColliderData& data, const Aabb& region, const Filter& filter, std::size_t mostBodies)
      : data_(data),
        region_{region.min * axesOf(data.space), region.max * axesOf(data.space)},
        filter_(filter),
        mostBodies_(mostBodies) {
    data.nearby.clear();
  }

  // Returns whether the list is complete.
  bool gather() {
    data_.tree().search([this](const Aabb& box, const BoxTree::Summary& all) { return wants(box, all); },
                        [this](std::uint32_t slot) { consider(slot); });
    return bodies_ <= mostBodies_;
  }
  void gatherLargest() {
    data_.tree().searchByRank(
        [this](const Aabb& box, const BoxTree::Summary& all) { return wants(box, all); },
        [this](std::uint32_t slot) { consider(slot); });
  }

 private:
  [[nodiscard]] bool wants(const Aabb& box, const BoxTree::Summary& all) const {
    return overlaps(box, region_) && bodies_ <= mostBodies_ &&
           ((all.solidLayers | (filter_.triggers ? all.triggerLayers : 0)) & filter_.mask) != 0;
  }

  // The tree's boxes depend on its past, so the collider's own is tested too.
  void consider(std::uint32_t slot) {
    const Collider& collider = data_.slots[slot].collider;
    if (!data_.passes(slot, filter_) || !overlaps(data_.boundsIn(collider.box), region_)) return;
    data_.nearby.push_back(slot);
    if (!isOfLevel(collider)) ++bodies_;
  }

  const ColliderData& data_;
  Aabb region_;
  const Filter& filter_;
  std::size_t mostBodies_, bodies_ = 0;
};

}  // namespace

bool isSoundBox(const Obb& box) {
  constexpr float kFarthest = 1e18f;
  const auto& [x, y, z] = box.axes;
  const glm::vec3 skew = glm::abs(glm::vec3(glm::dot(x, y), glm::dot(y, z), glm::dot(z, x))) +
                         glm::abs(glm::vec3(glm::dot(x, x), glm::dot(y, y), glm::dot(z, z)) - 1.0f);
  return glm::length(box.center) + glm::length(box.halfExtents) < kFarthest &&
         box.halfExtents == glm::abs(box.halfExtents) && skew.x + skew.y + skew.z < 1e-2f;
}

Aabb ColliderData::boundsIn(const Obb& box) const {
  const Aabb tight = boundsOf(box);
  const float slack = 4 * touchDepthAt(tight);
  return {(tight.min - slack) * axesOf(space), (tight.max + slack) * axesOf(space)};
}

bool ColliderData::passes(std::uint32_t slot, const Filter& filter) const {
  const Collider& collider = slots[slot].collider;
  return (collider.layers & filter.mask) != 0 && ids.at(slot) != filter.ignored &&
         (filter.triggers || collider.kind != ColliderKind::Trigger) && space != CollisionSpace::Off;
}

void ColliderData::touch(std::uint32_t slot) {
  isTouched.resize(ids.end());
  if (!isTouched[slot]) touched.push_back(slot);
  isTouched[slot] = true;
}

const BoxTree& ColliderData::tree() const {
  constexpr float kRoomToMove = 0.25f;
  if (touched.size() > 16 + (ids.size() / 2)) {
    leaves.clear();
    for (std::uint32_t slot = 1; slot < ids.end(); ++slot) {
      const Collider& collider = slots[slot].collider;
      if (ids.isLive(slot)) leaves.push_back({boundsIn(collider.box), slot, summaryOf(collider, slot)});
    }
    index.build(leaves);
    for (; !touched.empty(); touched.pop_back()) isTouched[touched.back()] = false;
  }
  for (; !touched.empty(); touched.pop_back()) {
    const std::uint32_t slot = touched.back();
    isTouched[slot] = false;
    if (!ids.isLive(slot)) {
      index.erase(slot);
      continue;
    }
    const Aabb box = boundsIn(slots[slot].collider.box);
    const BoxTree::Summary summary = summaryOf(slots[slot].collider, slot);
    const Aabb* held = index.boxOf(slot);
    // One that has moved will again, so it is given room, and keeps it while that is not far too much.
    const auto within = [](const Aabb& inner, const Aabb& outer, float slack) {
      return glm::min(inner.min + slack, outer.min) == outer.min &&
             glm::max(inner.max - slack, outer.max) == outer.max;
    };
    if (held != nullptr && within(box, *held, 0) && within(*held, box, 4 * kRoomToMove) &&
        index.summaryOf(slot) == summary)
      continue;
    const float room = held != nullptr ? kRoomToMove : 0;
    index.set({{box.min - room, box.max + room}, slot, summary});
  }
  return index;
}

std::span<const std::uint32_t> ColliderData::findNearby(const Aabb& region, const Filter& filter) const {
  Gatherer(*this, region, filter, ids.size()).gather();
  std::ranges::sort(nearby);
  return nearby;
}

std::span<const std::uint32_t> ColliderData::findObstacles(const Aabb& body, const Aabb& region,
                                                           const Filter& filter) const {
  if (!Gatherer(*this, region, filter, kPile).gather()) {
    if (Gatherer(*this, body, filter, kPile).gather()) return findNearby(region, filter);
    Gatherer(*this, region, filter, kPile - 1).gatherLargest();
  }
  std::ranges::sort(nearby);
  return nearby;
}

void ColliderData::enter(std::uint32_t slot, const Collider& collider) {
  slots[slot] = {collider, static_cast<std::uint32_t>(bodies.size()), slots[slot].family};
  if (isBody(collider)) bodies.push_back(slot);
  tally(slot, true);
  touch(slot);
}

void ColliderData::leave(std::uint32_t slot) {
  tally(slot, false);
  touch(slot);
  if (!isBody(slots[slot].collider)) return;
  const std::uint32_t place = slots[bodies.back()].placeInBodies = slots[slot].placeInBodies;
  bodies[place] = bodies.back();
  bodies.pop_back();
}

void ColliderData::tally(std::uint32_t slot, bool entering) {
  const Collider& collider = slots[slot].collider;
  const std::uint64_t hash = StateHash().add(ids.at(slot)).add(collider).value();
  Layers left = collider.layers;
  do {
    sums.at(std::countr_zero(left)) += entering ? hash : -hash;
    left &= left - 1;
  } while (left != 0);
}

std::uint64_t ColliderData::sumOf(Layers layers) const {
  std::uint64_t sum = 0;
  for (; layers != 0; layers &= layers - 1) sum += sums.at(std::countr_zero(layers));
  return sum;
}

}  // namespace relief::sim
