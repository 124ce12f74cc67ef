// Turns what is visible into sorted items. It knows no kind of drawable.
#pragma once

#include <relief/render/light.hpp>

#include "order/depth_bias.hpp"
#include "order/dividers.hpp"
#include "order/repaint.hpp"

namespace relief::render {

class ItemSorter {
 public:
  explicit ItemSorter(int subpixelBits) : subpixelBits_(subpixelBits) {}

  // Takes the lists out of `visible`. The result lasts until the next call.
  SortedItems& sort(VisibleSet& visible, Transparency transparency);

 private:
  void findLayers(VisibleSet& visible);

  int subpixelBits_;
  DepthBias bias_;
  Repainter repainter_;
  Dividers dividers_;
  std::vector<SortEntry> scratch_;
  SortedItems sorted_;
};

}  // namespace relief::render
