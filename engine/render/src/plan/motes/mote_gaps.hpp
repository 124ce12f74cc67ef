// Finds the places in the order of items where motes belong.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

class MoteGaps {
 public:
  // Needs the items ranked and in their final order. It adds one to that order for each gap that a mote can
  // be in, and gives each group its gaps.
  void find(Gathered& gathered, MotePlan& motes);

 private:
  void addMarks(Gathered& gathered, const MotePlan& motes) const;

  std::vector<std::ptrdiff_t> places_;  // of each gap in the order
};

// The index of a mote's gap. Its twin is in shaders/mote_merge.comp.
[[nodiscard]] inline std::size_t gapOf(std::span<const MoteGap> gaps, float height, float card) {
  const auto last = gaps.end() - 1;
  const auto band =
      std::partition_point(gaps.begin(), last, [&](const MoteGap& gap) { return gap.height <= height; });
  return std::partition_point(
             band, last, [&](const MoteGap& gap) { return gap.height == band->height && gap.card <= card; }) -
         gaps.begin();
}

// Marks in the grid the cells that motes can be drawn in.
void markMotes(const MotePlan& motes, ScreenGrid& grid);

}  // namespace relief::render
