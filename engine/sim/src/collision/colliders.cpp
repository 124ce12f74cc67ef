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

void enter(ColliderData& data, std::uint32_t slot, const Collider& collider) {
  data.slots[slot] = {collider, static_cast<std::uint32_t>(data.bodies.size())};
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
  BoxTree triggerTree;
  std::vector<BoxTree::Leaf> triggers;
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
  enter(*data_, id.index, copy);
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
  leave(*data_, id.index);
  enter(*data_, id.index, collider);
}

void Colliders::move(ColliderId id, const Obb& box) {
  Collider moved = (*this)[id];
  moved.box = box;
  update(id, moved);
}

void Colliders::remove(ColliderId id) {
  leave(*data_, slotOf(*data_, id));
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

// Puts those in these layers that are no triggers into the scratch, with no pairs yet.
void Colliders::gatherSolid(Layers among) {
  Scratch& work = *scratch_;
  work.slots.clear();
  work.bounds.clear();
  work.boxes.clear();
  work.candidates.clear();
  const auto consider = [&](std::uint32_t slot) {
    const Collider& collider = data_->slots[slot].collider;
    if (!data_->ids.isLive(slot) || !data_->passes(slot, {among})) return;
    work.slots.push_back(slot);
    work.bounds.push_back(data_->boundsIn(collider.box));
    work.boxes.push_back(collider.box);
  };
  if ((among & kLevelLayer) != 0) {
    for (std::uint32_t slot = 1; slot < data_->ids.end(); ++slot) consider(slot);
  } else if (among != 0) {
    std::ranges::for_each(data_->bodies, consider);
  }
}

std::span<const ColliderPair> Colliders::testCandidates() {
  Scratch& work = *scratch_;
  work.hits.resize(work.candidates.size());
  overlaps(work.boxes, work.candidates, space(), work.hits);
  work.pairs.clear();
  for (std::size_t i = 0; i < work.hits.size(); ++i) {
    const auto [a, b] = work.candidates[i];
    if (work.hits[i] != 0) work.pairs.push_back({data_->ids.at(work.slots[a]), data_->ids.at(work.slots[b])});
  }
  std::ranges::sort(work.pairs);
  return work.pairs;
}

std::span<const ColliderPair> Colliders::findPairs(Layers among) {
  gatherSolid(among);
  Scratch& work = *scratch_;
  for (auto [a, b] : work.broadPhase.pairsOf(work.bounds)) {
    if (work.slots[a] > work.slots[b]) std::swap(a, b);
    const Collider& first = data_->slots[work.slots[a]].collider;
    const Collider& second = data_->slots[work.slots[b]].collider;
    if ((first.mask & second.layers) != 0 && (second.mask & first.layers) != 0)
      work.candidates.push_back({a, b});
  }
  return testCandidates();
}

// The triggers have a tree to themselves, so that it does not matter how the others crowd each other.
std::span<const TriggerEvent> Colliders::updateTriggers() {
  std::erase_if(data_->moves, [](const auto& move) { return move.second.isOld; });
  for (auto& [slot, move] : data_->moves) move.isOld = true;
  Scratch& work = *scratch_;
  Layers noticed = 0;
  work.triggers.clear();
  for (const std::uint32_t slot : data_->bodies) {
    const Collider& collider = data_->slots[slot].collider;
    if (collider.kind != ColliderKind::Trigger) continue;
    noticed |= collider.mask;
    work.triggers.push_back({{}, slot});
  }
  gatherSolid(noticed);
  for (BoxTree::Leaf& trigger : work.triggers) {
    work.slots.push_back(trigger.item);
    trigger = {data_->boundsIn(work.boxes.emplace_back(data_->slots[trigger.item].collider.box)),
               static_cast<std::uint32_t>(work.slots.size() - 1)};
  }
  work.triggerTree.build(work.triggers);
  for (std::uint32_t other = 0; other < work.bounds.size(); ++other) {
    work.triggerTree.search(
        [&](const Aabb& box) { return overlaps(box, work.bounds[other]); },
        [&](std::uint32_t trigger) {
          if (data_->passes(work.slots[other], {data_->slots[work.slots[trigger]].collider.mask}))
            work.candidates.push_back({trigger, other});
        });
  }
  work.inside.clear();
  for (const auto& [trigger, other] : testCandidates())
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
