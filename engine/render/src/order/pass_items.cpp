#include "order/pass_items.hpp"

#include <relief/core/detail/vector_clones.hpp>

namespace relief::render {

void listItems(const SortedItems& sorted, PassItems& lists) {
  const std::span<const SortEntry> order = sorted.order;
  for (std::size_t i = 0; i < order.size(); ++i) {
    RELIEF_PREFETCH(&sorted.items[indexOf(ahead(order, i))]);
    const Item& item = sorted.items[indexOf(order[i])];
    if (item.has(Item::kOpaque)) lists.opaque[item.draw.drawable].items.push_back(item.draw);
    if (item.isTranslucent())
      lists.translucent.items.push_back(item.draw.halfStepBack(item.translucentParts));
  }
  for (ItemList& list : lists.opaque) std::ranges::reverse(list.items);
}

void takeDividers(PassItems& lists) {
  auto& [items, clips] = lists.translucent;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if ((items[i].flags & DrawItem::kDivides) != 0) {
      lists.dividers.items.push_back(items[i]);
      if (!clips.empty()) lists.dividers.clips.push_back(clips[i]);
    } else {
      if (!clips.empty()) clips[kept] = clips[i];
      items[kept++] = items[i];
    }
  }
  items.resize(kept);
  clips.resize(std::min(kept, clips.size()));
}

}  // namespace relief::render
