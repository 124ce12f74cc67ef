// The part of Colliders that keeps them and finds their pairs.
#include <algorithm>
#include <cmath>
#include <relief/sim/broad_phase.hpp>

#include "collision/collider_data.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

void expectSound(const Obb& box, bool breachable) {
  constexpr float kFarthest = 1e18f;
  const auto& [x, y, z] = box.axes;
  const glm::vec3 skew = glm::abs(glm::vec3(glm::dot(x, y), glm::dot(y, z), glm::dot(z, x))) +
                         glm::abs(glm::vec3(glm::dot(x, x), glm::dot(y, y), glm::dot(z, z)) - 1.0f);
  expect(glm::length(box.center) + glm::length(box.halfExtents) < kFarthest &&
             box.halfExtents == glm::abs(box.halfExtents) && skew.x + skew.y + skew.z < 1e-2f,
         "InvalidBox", "a box must be finite, with unit axes at right angles and no negative half extent");
  expect(!breachable || box.axes == Obb{}.axes, "InvalidBox", "a breachable box lies along the world's axes");
}

bool isBody(const Collider& collider) {
  return collider.layers != kLevelLayer || collider.kind == ColliderKind::Trigger;
}

std::uint32_t slotOf(const ColliderData& data, ColliderId id) {
  expect(data.ids.contains(id), "StaleCollider", "the collider was removed, or is not one of these");
  return id.index;
}

void enter(ColliderData& data, std::uint32_t slot, const Collider& collider, float rise) {
  data.slots[slot] = {collider, rise, static_cast<std::uint32_t>(data.bodies.size())};
  if (isBody(collider)) data.bodies.push_back(slot);
  data.tally(slot, true);
  data.touch(slot);
}

void leave(ColliderData& data, std::uint32_t slot) {
  data.tally(slot, false);
  data.touch(slot);
  if (!isBody(data.slots[slot].collider)) return;
  const std::uint32_t place = data.slots[data.bodies.back()].placeInBodies = data.slots[slot].placeInBodies;
  data.bodies[place] = data.bodies.back();
  data.bodies.pop_back();
}

ColliderPair pairOf(const TriggerEvent& event) { return {event.trigger, event.other}; }

}  // namespace

struct Colliders::Scratch {
  BroadPhase broadPhase;
  std::vector<std::uint32_t> slots;
  std::vector<Aabb> bounds;
  std::vector<Obb> boxes;
  std::vector<IndexPair> candidates;
  std::vector<std::uint8_t> hits;
  std::vector<ColliderPair> pairs;
  std::vector<TriggerEvent> inside, events;
};

Colliders::Colliders(CollisionSpace space)
    : data_(std::make_unique<ColliderData>(ColliderData{space})), scratch_(std::make_unique<Scratch>()) {}
Colliders::Colliders(const Colliders& other) : Colliders() { *data_ = *other.data_; }
Colliders& Colliders::operator=(const Colliders& other) {
  if (!data_) *this = Colliders();
  if (this != &other) *data_ = *other.data_;
  return *this;
}
Colliders::Colliders(Colliders&&) noexcept = default;
Colliders& Colliders::operator=(Colliders&&) noexcept = default;
Colliders::~Colliders() = default;

CollisionSpace Colliders::space() const { return data_->space; }
bool Colliders::contains(ColliderId id) const { return data_->ids.contains(id); }
const Collider& Colliders::operator[](ColliderId id) const {
  return data_->slots[slotOf(*data_, id)].collider;
}
std::size_t Colliders::size() const { return data_->ids.size(); }

ColliderId Colliders::add(const Collider& collider) {
  expectSound(collider.box, collider.breachable);
  const Collider copy = collider;  // it may be one of these
  const ColliderId id = data_->ids.make();
  data_->slots.resize(data_->ids.end());
  enter(*data_, id.index, copy, 0);
  return id;
}

void Colliders::update(ColliderId id, const Collider& collider) {
  const ColliderData::Slot& slot = data_->slots[slotOf(*data_, id)];
  if (collider == slot.collider && slot.rise == 0) return;
  expectSound(collider.box, collider.breachable);
  const float rise = collider.box.center.z - slot.collider.box.center.z;
  leave(*data_, id.index);
  enter(*data_, id.index, collider, rise);
}

void Colliders::move(ColliderId id, const Obb& box) {
  Collider moved = (*this)[id];
  moved.box = box;
  update(id, moved);
}

void Colliders::remove(ColliderId id) {
  leave(*data_, slotOf(*data_, id));
  data_->ids.release(id.index);
}

// Backwards, so that those added next take the same slots in the same order.
void Colliders::clear(Layers layers) {
  for (std::uint32_t slot = data_->ids.end(); --slot > 0;) {
    const Collider& collider = data_->slots[slot].collider;
    if (data_->ids.isLive(slot) && (collider.layers & layers) != 0 && !collider.owner)
      remove(data_->ids.at(slot));
  }
}

std::size_t Colliders::breach(const Block& hole) {
  static_cast<void>(cutOut({}, hole));  // which checks it
  constexpr double kFloats = 1e30;
  const Aabb region{glm::max(hole.min, -kFloats), glm::min(hole.max, kFloats)};
  std::vector<std::uint32_t> slots;
  data_->tree().search(
      [&](const Aabb& box) {
        return overlaps(box, {region.min * axesOf(space()), region.max * axesOf(space())});
      },
      [&](std::uint32_t slot) { slots.push_back(slot); });
  std::ranges::sort(slots);
  std::size_t cut = 0;
  for (const std::uint32_t slot : slots) {
    Collider piece = data_->slots[slot].collider;
    const glm::dvec3 center = piece.box.center;
    const glm::dvec3 half = piece.box.halfExtents;
    const auto pieces = piece.breachable ? cutOut({center - half, center + half}, hole) : std::nullopt;
    if (!pieces) continue;
    ++cut;
    remove(data_->ids.at(slot));
    for (const Block& block : *pieces) {
      piece.box = obbOf({block.min, block.max});
      add(piece);
    }
  }
  return cut;
}

// Leaves in the scratch's pairs those among these layers that overlap, and that wants(a, b) either way round.
template <class Wants>
void Colliders::gatherPairs(Layers among, Wants wants) {
  Scratch& work = *scratch_;
  work.slots.clear();
  work.bounds.clear();
  work.boxes.clear();
  const auto consider = [&](std::uint32_t slot) {
    const Collider& collider = data_->slots[slot].collider;
    if (!data_->ids.isLive(slot) ||
        ((collider.layers & among) == 0 && collider.kind != ColliderKind::Trigger))
      return;
    work.slots.push_back(slot);
    work.bounds.push_back(data_->boundsIn(collider.box));
    work.boxes.push_back(collider.box);
  };
  if ((among & kLevelLayer) != 0) {
    for (std::uint32_t slot = 1; slot < data_->ids.end(); ++slot) consider(slot);
  } else {
    std::ranges::for_each(data_->bodies, consider);
  }
  work.candidates.clear();
  work.pairs.clear();
  if (space() == CollisionSpace::Off) return;
  for (auto [a, b] : work.broadPhase.pairsOf(work.bounds)) {
    if (work.slots[a] > work.slots[b]) std::swap(a, b);
    const Collider& first = data_->slots[work.slots[a]].collider;
    const Collider& second = data_->slots[work.slots[b]].collider;
    if (wants(first, second)) {
      work.candidates.push_back({a, b});
    } else if (wants(second, first)) {
      work.candidates.push_back({b, a});
    }
  }
  work.hits.resize(work.candidates.size());
  overlaps(work.boxes, work.candidates, space(), work.hits);
  for (std::size_t i = 0; i < work.hits.size(); ++i) {
    const auto [a, b] = work.candidates[i];
    if (work.hits[i] != 0) work.pairs.push_back({data_->ids.at(work.slots[a]), data_->ids.at(work.slots[b])});
  }
  std::ranges::sort(work.pairs);
}

std::span<const ColliderPair> Colliders::findPairs(Layers among) {
  gatherPairs(among, [](const Collider& a, const Collider& b) {
    return a.kind != ColliderKind::Trigger && b.kind != ColliderKind::Trigger && (a.mask & b.layers) != 0 &&
           (b.mask & a.layers) != 0;
  });
  return scratch_->pairs;
}

std::span<const TriggerEvent> Colliders::updateTriggers() {
  Layers noticed = 0;
  for (const std::uint32_t slot : data_->bodies) {
    const Collider& collider = data_->slots[slot].collider;
    if (collider.kind == ColliderKind::Trigger) noticed |= collider.mask;
  }
  Scratch& work = *scratch_;
  work.pairs.clear();
  if (noticed != 0) {
    gatherPairs(noticed, [](const Collider& a, const Collider& b) {
      return a.kind == ColliderKind::Trigger && b.kind != ColliderKind::Trigger && (a.mask & b.layers) != 0;
    });
  }
  work.inside.clear();
  for (const auto& [trigger, other] : work.pairs)
    work.inside.push_back({true, trigger, other, (*this)[trigger].owner, (*this)[other].owner});
  work.events.clear();
  std::ranges::set_difference(data_->inside, work.inside, std::back_inserter(work.events), {}, pairOf,
                              pairOf);
  for (TriggerEvent& event : work.events) event.entered = false;
  std::ranges::set_difference(work.inside, data_->inside, std::back_inserter(work.events), {}, pairOf,
                              pairOf);
  data_->inside.swap(work.inside);
  return work.events;
}

void Colliders::addTo(StateHash& hash) const { hash.add(data_->space).add(data_->sums).add(data_->inside); }

}  // namespace relief::sim
