// Chooses the translucent items that no order suits, such as water with an actor standing in it. These are
// the dividers. The translucent pass peels their depths layer by layer, and draws all else into the spaces
// between the layers, so each is ordered against every other translucent thing at each pixel.
#pragma once

#include "order/sorted_items.hpp"

namespace relief::render {

class Dividers {
 public:
  // Sets DrawItem::kDivides on them, and finds SortedItems::dividerLayers. With `takesAll`, every translucent
  // item is one. The items of `visible` have moved to `sorted`.
  void choose(const VisibleSet& visible, SortedItems& sorted, bool takesAll);

 private:
  [[nodiscard]] static bool mayBeCrossed(std::span<const SortEntry> layer, const VisibleSet& visible,
                                         const SortedItems& sorted);
  void survey(std::span<const SortEntry> layer, const VisibleSet& visible, const SortedItems& sorted);
  void chooseAmong(std::span<const SortEntry> layer, const VisibleSet& visible, SortedItems& sorted);
  [[nodiscard]] bool isCrossed(const SortEntry& entry, const VisibleSet& visible, const SortedItems& sorted);
  [[nodiscard]] bool hasOpaqueFace(std::int64_t level, const VisibleSet& visible, const SortedItems& sorted);
  void findLayers(SortedItems& sorted);

  // For the layer in hand, these have how many translucent things touch a cell, how deep the lowest one that
  // stands reaches, the last level that was passed, whether any are points, and the level of its last
  // divider.
  ScreenGrid counts_, depths_, levels_, points_, divided_;
  std::vector<std::int64_t> opaqueLevels_;
  bool knowsOpaqueLevels_ = false;
};

}  // namespace relief::render
