// Finds which colliders overlap and notice each other. The work follows the pairs that count, however many
// colliders that ignore each other share a spot.
#pragma once

#include <relief/sim/broad_phase.hpp>

#include "collision/collider_data.hpp"

namespace relief::sim {

// It keeps nothing but memory from one call to the next. What it returns is in order, and lasts until then.
class PairSearch {
 public:
  std::span<const ColliderPair> solidPairs(const ColliderData& data, Layers among);
  // Each has its trigger first.
  std::span<const ColliderPair> triggerPairs(const ColliderData& data);

 private:
  // A collider's place in the lists below, with what decides who it pairs with.
  struct Member {
    Layers layers, mask;
    std::uint32_t index;
    friend auto operator<=>(const Member&, const Member&) = default;
  };
  using Kind = std::span<const Member>;

  void gatherSolid(const ColliderData& data, Layers among);
  void add(const ColliderData& data, std::uint32_t slot);
  void sortIntoKinds();
  void plantTree(Kind kind);
  void addCandidate(std::uint32_t a, std::uint32_t b);
  void pairKindByKind(const ColliderData& data);
  std::span<const ColliderPair> testCandidates(const ColliderData& data);

  std::vector<std::uint32_t> slots_;
  std::vector<Aabb> bounds_, boundsOfKind_;
  std::vector<Obb> boxes_;
  std::vector<Member> members_;
  std::vector<Kind> kinds_;
  BroadPhase broadPhase_;
  BoxTree tree_;
  std::vector<BoxTree::Leaf> leaves_;
  std::vector<IndexPair> candidates_;
  std::vector<std::uint8_t> hits_;
  std::vector<ColliderPair> pairs_;
};

}  // namespace relief::sim
