#include "collision/collider_data.hpp"

#include <algorithm>
#include <bit>

#include "collision/separation.hpp"

namespace relief::sim {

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
      if (ids.isLive(slot)) leaves.push_back({boundsIn(slots[slot].collider.box), slot});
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
    const Aabb* held = index.boxOf(slot);
    // One that has moved will again, so it is given room, and keeps it while that is not far too much.
    const auto within = [](const Aabb& inner, const Aabb& outer, float slack) {
      return glm::min(inner.min + slack, outer.min) == outer.min &&
             glm::max(inner.max - slack, outer.max) == outer.max;
    };
    if (held != nullptr && within(box, *held, 0) && within(*held, box, 4 * kRoomToMove)) continue;
    const float room = held != nullptr ? kRoomToMove : 0;
    index.set({{box.min - room, box.max + room}, slot});
  }
  return index;
}

std::span<const std::uint32_t> ColliderData::findNearby(const Aabb& region, const Filter& filter) const {
  const Aabb flat{region.min * axesOf(space), region.max * axesOf(space)};
  nearby.clear();
  // The tree's boxes depend on its past, so the collider's own is tested too.
  tree().search([&](const Aabb& box) { return overlaps(box, flat); },
                [&](std::uint32_t slot) {
                  if (passes(slot, filter) && overlaps(boundsIn(slots[slot].collider.box), flat))
                    nearby.push_back(slot);
                });
  std::ranges::sort(nearby);
  return nearby;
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
