// Turns a list of items into batches, and keeps their order.
#pragma once

#include "drawables/drawable_list.hpp"

namespace relief::render {

// Hands each run of items that have one drawable to that drawable.
inline void batchRuns(const DrawableList& drawables, const SortedItems& sorted, DrawPass pass, ItemRun all,
                      std::vector<DrawBatch>& batches) {
  for (std::size_t first = 0, end = 0; first < all.items.size(); first = end) {
    const std::uint8_t drawable = all.items[first].drawable;
    while (end < all.items.size() && all.items[end].drawable == drawable) ++end;
    drawables[drawable].addBatches(sorted, pass,
                                   {all.items.subspan(first, end - first),
                                    all.clips.empty() ? all.clips : all.clips.subspan(first, end - first)},
                                   batches);
  }
}

}  // namespace relief::render
