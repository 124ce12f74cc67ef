#include "order/item_sorter.hpp"

namespace relief::render {

// Gives each layer in view a slot, and each item that of its layer.
void ItemSorter::findLayers(VisibleSet& visible) {
  std::vector<int>& layers = sorted_.layers;
  layers = visible.layers;
  for (const std::vector<SortEntry>* entries : {&visible.order, &visible.unordered}) {
    for (const SortEntry& entry : *entries) {
      if (layers.empty() || layers.back() != layerOf(entry.key)) layers.push_back(layerOf(entry.key));
    }
  }
  std::ranges::sort(layers);
  layers.erase(std::ranges::unique(layers).begin(), layers.end());
  if (layers.size() <= 1) return;
  for (const std::vector<SortEntry>* entries : {&visible.order, &visible.unordered}) {
    for (const SortEntry& entry : *entries)
      visible.items[indexOf(entry)].draw.layerSlot = sorted_.slotOf(layerOf(entry.key));
  }
}

SortedItems& ItemSorter::sort(VisibleSet& visible, Transparency transparency) {
  radixSort(visible.order, scratch_);
  findLayers(visible);
  sorted_.view = visible.view;
  sorted_.cards = visible.cards;
  sorted_.cells = visible.cells;
  sorted_.hasFilteredArt = visible.hasFilteredArt;
  sorted_.depths = DepthRange::of(visible, static_cast<int>(sorted_.layers.size()), subpixelBits_);
  const std::span<const SortEntry> overflow = bias_.assign(visible, sorted_);

  // Each list gets the memory of the last frame's in exchange, with as much room, so that a steady frame
  // allocates nothing.
  const auto take = [](auto& from, auto& to) {
    to.swap(from);
    from.reserve(to.capacity());
  };
  take(visible.items, sorted_.items);
  take(visible.details, sorted_.details);
  take(visible.order, sorted_.order);
  take(visible.unordered, sorted_.unordered);
  take(visible.needsDepth, sorted_.needsDepth);
  sorted_.culledItems = static_cast<std::uint32_t>(sorted_.items.size());
  if (repainter_.plan(overflow, sorted_)) visible.mayHaveDividers = true;
  dividers_.choose(visible, sorted_, transparency == Transparency::Exact);
  return sorted_;
}

}  // namespace relief::render
