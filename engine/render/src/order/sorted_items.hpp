// The second stage of a plan: the items in view from far to near, each with its layer's slot and its depth
// biases.
#pragma once

#include <optional>
#include <vector>

#include "order/depth_range.hpp"
#include "order/visible_set.hpp"

namespace relief::render {

struct SortedItems {
  [[nodiscard]] std::uint16_t slotOf(int layer) const {
    return static_cast<std::uint16_t>(std::ranges::lower_bound(layers, layer) - layers.begin());
  }

  ViewConstants view{};
  CardPlane cards;
  ScreenCells cells;
  DepthRange depths;
  std::vector<int> layers;  // These are in view, and ascend.

  std::vector<Item> items;
  std::uint32_t culledItems =
      0;  // The drawables culled the first so many. The rest were added for the order.
  std::vector<ItemDetail> details;
  std::vector<SortEntry> order, unordered;
  std::vector<ScreenRect> needsDepth;
  // These opaque faces are drawn a second time, in this order. See order/repaint.hpp.
  std::vector<DrawItem> repaints;

  // This holds the bias at which each underlay's shingles start, in steps. It is empty if they would take too
  // many: the underlays then have no shingles, and are repainted.
  std::vector<float> underlayBases;
  bool hasUnderlays = false, hasFilteredArt = false;
  std::vector<ScreenRect> dividerLayers;  // Each layer lies within its rectangle. See order/dividers.hpp.
  int highestBias = 0;                    // No face has more steps.
  double biasReach = 0;                   // Biases can move two planes together by so many units.
};

}  // namespace relief::render
