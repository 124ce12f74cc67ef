// Finds the boxes that overlap among many. It keeps nothing but memory from one call to the next, so it does
// not matter how fast they move. Their sizes may be very mixed.
#pragma once

#include <memory>
#include <optional>
#include <relief/sim/obb.hpp>

namespace relief::sim {

class BroadPhase {
 public:
  BroadPhase();
  BroadPhase(BroadPhase&&) noexcept;
  BroadPhase& operator=(BroadPhase&&) noexcept;
  ~BroadPhase();

  // Each pair comes once, with its lower index first, in an order that depends on the boxes alone. They last
  // until the next call. A box that is not finite, or whose min is above its max, throws Misuse.
  [[nodiscard]] std::span<const IndexPair> pairsOf(std::span<const Aabb> boxes);
  // The same, but it gives up and returns nothing if there are more than `most`.
  [[nodiscard]] std::optional<std::span<const IndexPair>> fewPairsOf(std::span<const Aabb> boxes,
                                                                     std::size_t most);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::sim
