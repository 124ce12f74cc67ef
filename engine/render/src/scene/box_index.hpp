// Finds the boxes that touch a region, among boxes of any mix of sizes and shapes.
#pragma once

#include <relief/sim/detail/box_tree.hpp>

#include "scene/bounds.hpp"

namespace relief::render {

class BoxIndex {
 public:
  // `item` is the caller's name for the box, and should be small. An empty box is never found.
  void insert(std::uint32_t item, const Bounds& box) {
    if (item >= boxes_.size()) boxes_.resize(item + 1);
    boxes_[item] = box;
    if (!box.empty()) tree_.set({.box = rounded(box), .item = item});
  }
  void erase(std::uint32_t item) { tree_.erase(item); }

  // Replaces `found`, whose order means nothing.
  void find(const Bounds& region, std::vector<std::uint32_t>& found) const {
    found.clear();
    tree_.search([near = rounded(region)](const sim::Aabb& box) { return overlaps(box, near); },
                 [&](std::uint32_t item) {
                   if (boxes_[item].touches(region)) found.push_back(item);
                 });
  }

 private:
  // The tree holds floats. Rounding keeps the order of numbers, so boxes that touch still do.
  static sim::Aabb rounded(const Bounds& box) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return {glm::clamp(box.low, -kLargest, kLargest), glm::clamp(box.high, -kLargest, kLargest)};
  }

  sim::BoxTree tree_;
  std::vector<Bounds> boxes_;
};

}  // namespace relief::render
