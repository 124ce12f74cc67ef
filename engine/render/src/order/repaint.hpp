// Settles the ties for which depth bias has no room, by the painter's algorithm.
//
// The faces that overflow in a plane all write one depth in the opaque pass. Then they are drawn again, first
// to last, half a step nearer and without writing depth. Each passes the depth test wherever that plane is
// seen, so the last one shows.
//
// That happens just after the opaque pass, unless the face covers translucent texels that have overflowed
// too. It is then repainted after those, in the translucent pass.
#pragma once

#include "order/sorted_items.hpp"

namespace relief::render {

class Repainter {
 public:
  // `overflow` holds the faces, sorted. This fills `sorted.repaints`, and may add items to its order. It
  // returns whether any of those may have to be dividers.
  [[nodiscard]] bool plan(std::span<const SortEntry> overflow, SortedItems& sorted);

 private:
  ScreenGrid translucentLevels_;
  std::vector<std::uint64_t> keys_;
  std::vector<SortEntry> scratch_;
};

}  // namespace relief::render
