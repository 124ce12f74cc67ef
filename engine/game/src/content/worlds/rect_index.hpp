// Finds which of many fixed rectangles touch another, in a time that goes with the side of a world and not
// with its area.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "content/tiled/map_layout.hpp"

namespace relief::game {

[[nodiscard]] inline PictureRect grown(PictureRect rect, glm::dvec2 by) {
  return {rect.low - by, rect.high + by};
}
[[nodiscard]] inline bool touch(PictureRect a, PictureRect b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

class RectIndex {
 public:
  RectIndex() = default;
  explicit RectIndex(std::vector<PictureRect> rects) : rects_(std::move(rects)), byLeft_(rects_.size()) {
    std::iota(byLeft_.begin(), byLeft_.end(), 0);
    std::ranges::stable_sort(byLeft_, {}, [this](std::uint32_t index) { return rects_[index].low.x; });
    for (const std::uint32_t index : byLeft_)
      rights_.push_back(std::max(rects_[index].high.x, rights_.empty() ? -HUGE_VAL : rights_.back()));
  }

  [[nodiscard]] PictureRect operator[](std::size_t index) const { return rects_[index]; }

  // Calls visit(index) for each that touches `rect`, from the left, until that returns false.
  template <class Visit>
  void find(PictureRect rect, Visit visit) const {
    for (auto i = static_cast<std::size_t>(std::ranges::lower_bound(rights_, rect.low.x) - rights_.begin());
         i < byLeft_.size() && rects_[byLeft_[i]].low.x <= rect.high.x; ++i) {
      if (touch(rects_[byLeft_[i]], rect) && !visit(byLeft_[i])) return;
    }
  }

 private:
  std::vector<PictureRect> rects_;
  std::vector<std::uint32_t> byLeft_;
  std::vector<double> rights_;  // Each is the farthest right that those so far reach.
};

}  // namespace relief::game
