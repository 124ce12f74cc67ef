// Finds the places in the order of items where particles and splats belong.
#pragma once

#include "drawables/points/point_plan.hpp"
#include "order/sorted_items.hpp"

namespace relief::render {

class PointGaps {
 public:
  // Gives each group its gaps, and adds an item of that drawable to the order for each gap that a point can
  // be in.
  void find(SortedItems& sorted, std::uint8_t drawable, PointPlan& points);

 private:
  void addItems(SortedItems& sorted, std::uint8_t drawable, const PointPlan& points);

  ScreenGrid covered_;                  // The cells that points can be drawn in are marked.
  std::vector<std::ptrdiff_t> places_;  // Each gap comes before this entry of the order.
  std::vector<SortEntry> order_;
};

// Returns the index of a point's gap. shaders/drawables/points/point_merge.comp makes the same search.
[[nodiscard]] inline std::size_t gapOf(std::span<const PointGap> gaps, float height, float card) {
  const auto last = gaps.end() - 1;
  const auto band =
      std::partition_point(gaps.begin(), last, [&](const PointGap& gap) { return gap.height <= height; });
  return std::partition_point(
             band, last,
             [&](const PointGap& gap) { return gap.height == band->height && gap.card <= card; }) -
         gaps.begin();
}

}  // namespace relief::render
