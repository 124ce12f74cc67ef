// Carries the order of coinciding faces into the depth buffer, so that opaque and translucent texels agree on
// it. In one plane, from the bottom up:
//
//     brushes, and what has a negative drawOrder    underlays (tile layers)    all else
//     ----------------------------------------------------------------------0-----------> bias
//
// Each band has a fixed width in pixels, however many things there are. A face for which the last band has no
// room overflows, and if the first two have none then all their faces do. See order/repaint.hpp for those.
#pragma once

#include "order/bias_grid.hpp"
#include "order/sorted_items.hpp"

namespace relief::render {

class DepthBias {
 public:
  // Sets the biases of `visible.items`, whose order must be sorted, and the biases in `sorted`, whose layers
  // and depths must be set. It returns the faces that overflow, which last until the next call.
  std::vector<SortEntry>& assign(VisibleSet& visible, SortedItems& sorted);

 private:
  class Frame;
  struct PlacedFace {
    SortEntry face;
    int steps;
    BiasGrid::Room room;
  };

  BiasGrid grid_;
  std::vector<SortEntry> overflow_, faces_, scratch_;
  std::vector<PlacedFace> placed_;
  std::vector<std::int64_t> underlayLevels_;
  std::vector<float> stepsUnder_;
};

}  // namespace relief::render
