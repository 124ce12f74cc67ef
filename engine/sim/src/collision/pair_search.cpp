#include "collision/pair_search.hpp"

#include <algorithm>

namespace relief::sim {
namespace {

template <class Thing>
bool noticeEachOther(const Thing& a, const Thing& b) {
  return (a.mask & b.layers) != 0 && (b.mask & a.layers) != 0;
}

}  // namespace

void PairSearch::add(const ColliderData& data, std::uint32_t slot) {
  slots_.push_back(slot);
  bounds_.push_back(data.boundsIn(boxes_.emplace_back(data.slots[slot].collider.box)));
}

// Lists those in these layers that are no triggers, with no pairs yet.
void PairSearch::gatherSolid(const ColliderData& data, Layers among) {
  slots_.clear();
  bounds_.clear();
  boxes_.clear();
  candidates_.clear();
  const auto consider = [&](std::uint32_t slot) {
    if (data.ids.isLive(slot) && data.passes(slot, {among})) add(data, slot);
  };
  if ((among & kLevelLayer) != 0) {
    for (std::uint32_t slot = 1; slot < data.ids.end(); ++slot) consider(slot);
  } else if (among != 0) {
    std::ranges::for_each(data.bodies, consider);
  }
}

// The members of a kind have the same layers and mask.
void PairSearch::sortIntoKinds() {
  std::ranges::sort(members_);
  kinds_.clear();
  for (auto first = members_.begin(); first != members_.end();) {
    const auto end = std::find_if(first, members_.end(), [&](const Member& member) {
      return member.layers != first->layers || member.mask != first->mask;
    });
    kinds_.emplace_back(std::exchange(first, end), end);
  }
}

void PairSearch::plantTree(Kind kind) {
  leaves_.clear();
  for (const Member& member : kind)
    leaves_.push_back({bounds_[member.index], static_cast<std::uint32_t>(leaves_.size())});
  tree_.build(leaves_);
}

void PairSearch::addCandidate(std::uint32_t a, std::uint32_t b) {
  candidates_.push_back(slots_[a] < slots_[b] ? IndexPair{a, b} : IndexPair{b, a});
}

void PairSearch::pairKindByKind(const ColliderData& data) {
  members_.clear();
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    const Collider& collider = data.slots[slots_[index]].collider;
    members_.push_back({collider.layers, collider.mask, index});
  }
  sortIntoKinds();
  // A kind's tree is searched for the members of the smaller kinds.
  std::ranges::sort(kinds_, {}, [](Kind kind) { return std::pair(kind.size(), kind.front()); });
  for (std::size_t rank = 0; rank < kinds_.size(); ++rank) {
    const Kind kind = kinds_[rank];
    if (noticeEachOther(kind.front(), kind.front())) {
      boundsOfKind_.clear();
      for (const Member& member : kind) boundsOfKind_.push_back(bounds_[member.index]);
      for (const auto [a, b] : broadPhase_.pairsOf(boundsOfKind_)) addCandidate(kind[a].index, kind[b].index);
    }
    bool hasTree = false;
    for (const Kind smaller : std::span(kinds_).first(rank)) {
      if (!noticeEachOther(kind.front(), smaller.front())) continue;
      if (!std::exchange(hasTree, true)) plantTree(kind);
      for (const Member& other : smaller) {
        tree_.search([&](const Aabb& box) { return overlaps(box, bounds_[other.index]); },
                     [&](std::uint32_t found) { addCandidate(kind[found].index, other.index); });
      }
    }
  }
}

std::span<const ColliderPair> PairSearch::testCandidates(const ColliderData& data) {
  hits_.resize(candidates_.size());
  overlaps(boxes_, candidates_, data.space, hits_);
  pairs_.clear();
  for (std::size_t i = 0; i < hits_.size(); ++i) {
    const auto [a, b] = candidates_[i];
    if (hits_[i] != 0) pairs_.push_back({data.ids.at(slots_[a]), data.ids.at(slots_[b])});
  }
  std::ranges::sort(pairs_);
  return pairs_;
}

std::span<const ColliderPair> PairSearch::solidPairs(const ColliderData& data, Layers among) {
  // One sweep of them all is fastest, unless they crowd each other.
  constexpr std::size_t kMostPairsEach = 16;
  gatherSolid(data, among);
  if (const auto near = broadPhase_.fewPairsOf(bounds_, kMostPairsEach * bounds_.size())) {
    for (const auto [a, b] : *near) {
      if (noticeEachOther(data.slots[slots_[a]].collider, data.slots[slots_[b]].collider)) addCandidate(a, b);
    }
  } else {
    pairKindByKind(data);
  }
  return testCandidates(data);
}

// The triggers of one mask have a tree to themselves, so it does not matter how the others crowd each other.
std::span<const ColliderPair> PairSearch::triggerPairs(const ColliderData& data) {
  Layers noticed = 0;
  members_.clear();
  for (const std::uint32_t slot : data.bodies) {
    const Collider& collider = data.slots[slot].collider;
    if (collider.kind != ColliderKind::Trigger) continue;
    noticed |= collider.mask;
    members_.push_back({0, collider.mask, slot});
  }
  gatherSolid(data, noticed);
  const auto solids = static_cast<std::uint32_t>(slots_.size());
  for (Member& trigger : members_)
    add(data, std::exchange(trigger.index, static_cast<std::uint32_t>(slots_.size())));
  sortIntoKinds();
  for (const Kind kind : kinds_) {
    plantTree(kind);
    for (std::uint32_t other = 0; other < solids; ++other) {
      if ((data.slots[slots_[other]].collider.layers & kind.front().mask) == 0) continue;
      tree_.search([&](const Aabb& box) { return overlaps(box, bounds_[other]); },
                   [&](std::uint32_t found) { candidates_.push_back({kind[found].index, other}); });
    }
  }
  return testCandidates(data);
}

}  // namespace relief::sim
