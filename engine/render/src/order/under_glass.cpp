#include "order/under_glass.hpp"

namespace relief::render {

void UnderGlass::sink(SortedItems& sorted) {
  grid_.reset(sorted.cells);
  glassLevels_.clear();
  // A level includes its layer, so it only ever rises along the order.
  for (SortEntry& entry : sorted.order) {
    const bool isUpright = (entry.key & kUprightBit) != 0;
    if (isUpright && glassLevels_.empty()) continue;
    Item& item = sorted.items[indexOf(entry)];
    if (!item.isTranslucent()) continue;
    if (isUpright) {
      constexpr auto kLevelsPerStep = static_cast<std::int64_t>(kLevelsPerUnit / Item::kHeightSteps);
      const std::int64_t top = levelOf(item.groundKey) + 1 + (item.height * kLevelsPerStep);
      if (grid_.highest(spanOf(entry)) < top) continue;
      entry.key = static_cast<std::uint64_t>(*std::ranges::lower_bound(glassLevels_, top) - 1) << kTieBits;
      item.traits |= Item::kInexact;
    } else if (item.has(Item::kGlass)) {
      glassLevels_.push_back(levelOf(entry.key));
      grid_.mark(spanOf(entry), glassLevels_.back());
    }
  }
  // The sort is stable, so those that sank together keep their order.
  if (!glassLevels_.empty()) radixSort(sorted.order, scratch_);
}

}  // namespace relief::render
