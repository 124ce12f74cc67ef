#include "plan/under_glass.hpp"

namespace relief::render {

void sinkUnderGlass(Gathered& gathered) {
  if (!gathered.anyGlass) return;
  gathered.grid.clear();
  gathered.glassLevels.clear();
  // A level here is a key less its ties, so it includes the layer, and only ever rises along the order.
  for (SortEntry& entry : gathered.order) {
    Item& item = gathered.items[indexOf(entry)];
    if ((entry.key & kUprightBit) == 0) {
      if (!item.has(Item::kGlass)) continue;
      gathered.glassLevels.push_back(static_cast<std::int64_t>(entry.key >> kTieBits));
      gathered.grid.mark(spanOf(entry), gathered.glassLevels.back());
    } else if (item.has(Item::kSoft)) {
      constexpr auto kLevelsPerStep = static_cast<std::int64_t>(kLevelsPerUnit / Item::kHeightSteps);
      const std::int64_t top =
          static_cast<std::int64_t>(item.groundKey >> kTieBits) + 1 + (item.height * kLevelsPerStep);
      if (gathered.grid.highest(spanOf(entry)) < top) continue;
      entry.key = static_cast<std::uint64_t>(*std::ranges::lower_bound(gathered.glassLevels, top) - 1)
                  << kTieBits;
      item.flags |= Item::kUnsure;
    }
  }
  radixSort(gathered.order, gathered.scratch);  // stable, so those that sank together keep their order
}

}  // namespace relief::render
