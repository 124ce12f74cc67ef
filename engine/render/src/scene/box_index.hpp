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
    if (box.empty()) return;
    tree_.set({.box = rounded(box), .item = item});
    if (box.touches(focus_)) inFocus_.push_back(item);
    dropCrowdedFocus();
  }
  void erase(std::uint32_t item) {
    tree_.erase(item);
    std::erase(inFocus_, item);
  }

  // Prepares for many searches within `region`. While few boxes touch it, those searches read a list of them.
  void focusOn(const Bounds& region) {
    focus_ = {};
    find(region, inFocus_);
    focus_ = region;
    dropCrowdedFocus();
  }

  // Replaces `found`, whose order means nothing.
  void find(const Bounds& region, std::vector<std::uint32_t>& found) const {
    found.clear();
    const auto consider = [&](std::uint32_t item) {
      if (boxes_[item].touches(region)) found.push_back(item);
    };
    if (region.within(focus_) == region) {
      std::ranges::for_each(inFocus_, consider);
    } else {
      tree_.search([near = rounded(region)](const sim::Aabb& box) { return overlaps(box, near); }, consider);
    }
  }

 private:
  void dropCrowdedFocus() {
    constexpr std::size_t kMostInFocus = 64;
    if (inFocus_.size() <= kMostInFocus) return;
    focus_ = {};
    inFocus_.clear();
  }

  // The tree holds floats. Rounding keeps the order of numbers, so boxes that touch still do.
  static sim::Aabb rounded(const Bounds& box) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return {glm::clamp(box.low, -kLargest, kLargest), glm::clamp(box.high, -kLargest, kLargest)};
  }

  sim::BoxTree tree_;
  std::vector<Bounds> boxes_;
  Bounds focus_;
  std::vector<std::uint32_t> inFocus_;  // These are all that touch it.
};

}  // namespace relief::render
