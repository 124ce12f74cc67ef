#include "order/visible_set.hpp"

namespace relief::render {

void VisibleSet::append(const VisibleSet& part) {
  const auto appendMoved = [](std::vector<SortEntry>& to, std::span<const SortEntry> from, std::uint64_t by) {
    const auto first = to.insert(to.end(), from.begin(), from.end());
    for (SortEntry& entry : std::span(first, to.end())) entry.value += by;
  };
  appendMoved(order, part.order, entryValue(0, items.size()));
  appendMoved(faces, part.faces, faceEntry(0, 0, items.size(), 0).value);
  items.insert(items.end(), part.items.begin(), part.items.end());
  details.insert(details.end(), part.details.begin(), part.details.end());
  widenDepths(part.nearest, part.farthest);
  hasFilteredArt = hasFilteredArt || part.hasFilteredArt;
  mayHaveDividers = mayHaveDividers || part.mayHaveDividers;
}

}  // namespace relief::render
