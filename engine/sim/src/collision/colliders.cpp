// The part of Colliders that keeps them.
#include <algorithm>
#include <cmath>

#include "collision/collider_data.hpp"
#include "collision/pair_search.hpp"
#include "collision/separation.hpp"

namespace relief::sim {
namespace {

void expectSound(const Obb& box, bool breachable) {
  expect(isSoundBox(box), "InvalidBox",
         "a box must be finite, with unit axes at right angles and no negative half extent");
  expect(!breachable || box.axes == Obb{}.axes, "InvalidBox", "a breachable box lies along the world's axes");
}

std::uint32_t slotOf(const ColliderData& data, ColliderId id) {
  expect(data.ids.contains(id), "StaleCollider", "the collider was removed, or is not one of these");
  return id.index;
}

ColliderPair pairOf(const TriggerEvent& event) { return {event.trigger, event.other}; }

}  // namespace

struct Colliders::Scratch {
  PairSearch search;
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
  data_->slots[id.index].family = {};
  data_->enter(id.index, copy);
  return id;
}

void Colliders::update(ColliderId id, const Collider& collider) {
  const Collider before = (*this)[id];
  expectSound(collider.box, collider.breachable);
  if (collider.kind == ColliderKind::OneWay && collider.box != before.box) {
    data_->moves[id.index] = {before.box};
  } else {
    data_->moves.erase(id.index);
  }
  if (collider == before) return;
  data_->leave(id.index);
  data_->enter(id.index, collider);
}

void Colliders::move(ColliderId id, const Obb& box) {
  Collider moved = (*this)[id];
  moved.box = box;
  update(id, moved);
}

void Colliders::remove(ColliderId id) {
  data_->leave(slotOf(*data_, id));
  data_->moves.erase(id.index);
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
  data_->breacher.begin(hole);
  constexpr double kFloats = 1e30;
  const glm::vec3 axes = axesOf(space());
  const Aabb region{glm::vec3(glm::max(hole.min, -kFloats)) * axes,
                    glm::vec3(glm::min(hole.max, kFloats)) * axes};
  std::vector<std::uint32_t> slots;
  data_->tree().search([&](const Aabb& box) { return overlaps(box, region); },
                       [&](std::uint32_t slot) { slots.push_back(slot); });
  std::ranges::sort(slots);
  std::size_t cut = 0;
  for (const std::uint32_t slot : slots) {
    Collider piece = data_->slots[slot].collider;
    const glm::dvec3 center = piece.box.center;
    const glm::dvec3 half = piece.box.halfExtents;
    Breacher::Family family = data_->slots[slot].family;
    const auto pieces =
        piece.breachable ? data_->breacher.cut({center - half, center + half}, family) : std::nullopt;
    if (!pieces) continue;
    ++cut;
    remove(data_->ids.at(slot));
    data_->index.erase(slot);  // The piece that takes the slot has not moved, so it needs no room to move in.
    for (const Block& block : *pieces) {
      piece.box = obbOf({block.min, block.max});
      const ColliderId added = add(piece);
      data_->slots[added.index].family = family;
    }
  }
  return cut;
}

std::span<const ColliderPair> Colliders::findPairs(Layers among) {
  return scratch_->search.solidPairs(*data_, among);
}

std::span<const TriggerEvent> Colliders::updateTriggers() {
  std::erase_if(data_->moves, [](const auto& move) { return move.second.isOld; });
  for (auto& [slot, move] : data_->moves) move.isOld = true;
  Scratch& work = *scratch_;
  work.inside.clear();
  for (const auto& [trigger, other] : work.search.triggerPairs(*data_))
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

void Colliders::addTo(StateHash& hash) const {
  hash.add(data_->space).add(data_->sums).add(data_->inside).addFree(data_->ids);
  for (const auto& [slot, move] : data_->moves) hash.add(slot).add(move);
}

}  // namespace relief::sim
