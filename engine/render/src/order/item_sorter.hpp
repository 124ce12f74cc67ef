// Turns what is visible into sorted items. It knows no kind of drawable.
#pragma once

#include "order/depth_bias.hpp"
#include "order/repaint.hpp"
#include "order/under_glass.hpp"

namespace relief::render {

class ItemSorter {
 public:
  explicit ItemSorter(int subpixelBits) : subpixelBits_(subpixelBits) {}

  // Takes the lists out of `visible`. The result lasts until the next call.
  SortedItems& sort(VisibleSet& visible);

 private:
  void findLayers(VisibleSet& visible);

  int subpixelBits_;
  DepthBias bias_;
  Repainter repainter_;
  UnderGlass underGlass_;
  std::vector<SortEntry> scratch_;
  SortedItems sorted_;
};

}  // namespace relief::render
