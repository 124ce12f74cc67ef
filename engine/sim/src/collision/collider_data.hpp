// The inside of Colliders.
#pragma once

#include <map>
#include <relief/sim/colliders.hpp>
#include <relief/sim/detail/breacher.hpp>

#include <relief/sim/detail/box_tree.hpp>

namespace relief::sim {

// Returns whether it is finite, with unit axes at right angles and no negative half extent.
[[nodiscard]] bool isSoundBox(const Obb& box);

struct ColliderData {
  struct Slot {
    Collider collider;

    std::uint32_t placeInBodies = 0;
    Breacher::Family family{};
  };

  // Where a one-way collider was before its last move.
  struct Move {
    Obb from;
    bool isOld = false;  // a step has ended since
  };

  // A box's bounds in the space, a little wide so that rounding loses nothing.
  [[nodiscard]] Aabb boundsIn(const Obb& box) const;
  [[nodiscard]] bool passes(std::uint32_t slot, const Filter& filter) const;
  // Brought up to date first. It is left alone until it is asked for, so things that only move cost it
  // nothing.
  [[nodiscard]] const BoxTree& tree() const;
  // Replaces `nearby` with the indices of those whose bounds touch `region`, rising, and returns that.
  std::span<const std::uint32_t> findNearby(const Aabb& region, const Filter& filter) const;
  // The same for a character in `body`. If it is inside more than kPile bodies, the list has all of the level
  // but only the kPile largest bodies, so that the work of a move is bounded and walls still hold.
  std::span<const std::uint32_t> findObstacles(const Aabb& body, const Aabb& region,
                                               const Filter& filter) const;
  static constexpr std::size_t kPile = 64;

  // These put a collider into its slot, and take it out.
  void enter(std::uint32_t slot, const Collider& collider);
  void leave(std::uint32_t slot);
  // Counts a slot into or out of `sums`.
  void tally(std::uint32_t slot, bool entering);
  void touch(std::uint32_t slot);
  // It changes when a collider in any of these layers does.
  [[nodiscard]] std::uint64_t sumOf(Layers layers) const;

  CollisionSpace space;
  HandlePool<ColliderTag> ids;
  std::vector<Slot> slots;
  std::vector<std::uint32_t> bodies;  // those that are not just of the level, or are triggers
  // These are the sums of the hashes of the colliders in each layer, and then of those in none.
  std::array<std::uint64_t, 33> sums{};
  std::map<std::uint32_t, Move> moves;  // by slot
  std::vector<TriggerEvent> inside;     // by trigger and other

  Breacher breacher;

  mutable BoxTree index;
  mutable std::vector<std::uint32_t> touched, nearby;
  mutable std::vector<bool> isTouched;
  mutable std::vector<BoxTree::Leaf> leaves;
};

}  // namespace relief::sim
