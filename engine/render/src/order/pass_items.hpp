// The third stage of a plan: what each pass draws of the sorted items, in the order of drawing.
#pragma once

#include <glm/vec2.hpp>

#include "order/sorted_items.hpp"

namespace relief::render {

// The pixels to which an item is clipped: its low corner and its high corner, each with 16 bits of x under 16
// of y. Two zeros stand for all of the item.
using PackedClip = glm::uvec2;

// Items that one drawable draws in a row.
struct ItemRun {
  std::span<const DrawItem> items;
  std::span<const PackedClip> clips;  // There is one for each item, or none.
};

struct ItemList {
  void clear() {
    items.clear();
    clips.clear();
  }

  std::vector<DrawItem> items;
  std::vector<PackedClip> clips;
};

struct PassItems {
  // Each drawable has a list here, from near to far, so that what is hidden is never shaded.
  std::vector<ItemList> opaque;
  ItemList translucent, dividers;  // These run from far to near.
};

// Fills the lists, which are empty, with all the ordered items.
void listItems(const SortedItems& sorted, PassItems& lists);

// Moves the dividers from the translucent list to their own.
void takeDividers(PassItems& lists);

// Something that can stand in for listItems, and give the same picture from less.
class ItemFilter {
 public:
  ItemFilter() = default;
  ItemFilter(const ItemFilter&) = delete;
  ItemFilter& operator=(const ItemFilter&) = delete;
  virtual ~ItemFilter() = default;

  [[nodiscard]] virtual bool suits(const ViewConstants& view) const = 0;
  // Fills the lists, which are empty. The items have their details.
  virtual void list(const SortedItems& sorted, PassItems& lists) = 0;
};

}  // namespace relief::render
