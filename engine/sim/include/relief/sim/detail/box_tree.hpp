// For the engine's own use. A bounding volume hierarchy (BVH): a balanced tree of boxes, for finding those
// near a place or along a way, whatever their sizes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <relief/sim/aabb.hpp>
#include <span>
#include <vector>

namespace relief::sim {

class BoxTree {
 public:
  // What a search can tell of all the items under a node without visiting them.
  struct Summary {
    std::uint32_t solidLayers = 0, triggerLayers = 0;  // that any is in
    float rank = 0;                                    // the highest
    std::uint32_t best = 0;                            // the lowest item of that rank

    [[nodiscard]] bool ranksBelow(const Summary& other) const {
      return rank != other.rank ? rank < other.rank : best > other.best;
    }
    friend bool operator==(const Summary&, const Summary&) = default;
  };

  struct Leaf {
    Aabb box;
    std::uint32_t item;
    Summary summary;
  };

  // Replaces all that it holds, faster than inserting would. It reorders `leaves`.
  void build(std::span<Leaf> leaves);
  // Adds the item, or moves it.
  void set(const Leaf& leaf);
  void erase(std::uint32_t item);
  // Null if it is not there.
  [[nodiscard]] const Aabb* boxOf(std::uint32_t item) const {
    return item < leafOf_.size() && leafOf_[item] != kNone ? &nodes_[leafOf_[item]].box : nullptr;
  }

  // The item must be there.
  [[nodiscard]] const Summary& summaryOf(std::uint32_t item) const { return summaries_[leafOf_[item]]; }

  // Calls visit(item) on each whose box, and every box above it, `wants`. That may take a summary after the
  // box. The order is of no meaning. It goes first to the side that is further back along `way`.
  template <class Wants, class Visit>
  void search(Wants wants, Visit visit, glm::vec3 way = glm::vec3(0)) const {
    std::array<std::uint32_t, kDeepest> waiting;
    waiting[0] = root_;
    for (std::size_t count = root_ != kNone ? 1 : 0; count > 0;) {
      const std::uint32_t index = waiting[--count];
      const Node& node = nodes_[index];
      if constexpr (std::is_invocable_v<Wants, Aabb>) {
        if (!wants(node.box)) continue;
      } else {
        if (!wants(node.box, summaries_[index])) continue;
      }
      if (node.height == 0) {
        visit(node.children[0]);
        continue;
      }
      const std::size_t first = way[node.axis] < 0 ? 1 : 0;
      waiting[count++] = node.children[1 - first];
      waiting[count++] = node.children[first];
    }
  }

  // The same from the highest rank down, so in an order that does not depend on the tree's shape.
  template <class Wants, class Visit>
  void searchByRank(Wants wants, Visit visit) const {
    const auto below = [this](std::uint32_t a, std::uint32_t b) {
      return summaries_[a].ranksBelow(summaries_[b]);
    };
    heap_.assign(root_ != kNone ? 1 : 0, root_);
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, below);
      std::uint32_t index = heap_.back();
      heap_.pop_back();
      for (bool goesOn = true; goesOn && wants(nodes_[index].box, summaries_[index]);) {
        const auto [first, second] = nodes_[index].children;
        goesOn = nodes_[index].height > 0;
        if (goesOn) {
          index = below(first, second) ? second : first;
          heap_.push_back(first ^ second ^ index);
          std::ranges::push_heap(heap_, below);
        } else {
          visit(first);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = 0xffffffffU;
  static constexpr std::size_t kDeepest = 128;  // far past the height of a balanced tree

  struct Node {
    Aabb box;
    std::uint32_t parent;
    std::array<std::uint32_t, 2> children;  // a leaf has its item first
    std::uint8_t height, axis;              // the second child lies further along that axis
  };

  std::uint32_t make(const Node& node);
  std::uint32_t makeLeaf(const Leaf& leaf);
  std::uint32_t buildPart(std::span<Leaf> leaves);
  void join(std::uint32_t parent, std::uint32_t first, std::uint32_t second);
  void replace(std::uint32_t parent, std::uint32_t child, std::uint32_t by);
  [[nodiscard]] std::uint32_t siblingFor(const Aabb& box) const;
  void rotateAndRefit(std::uint32_t index);
  void repairFrom(std::uint32_t index);

  std::vector<Node> nodes_;
  std::vector<Summary> summaries_;  // by node; apart from them, since most searches read none
  std::vector<std::uint32_t> free_, leafOf_;
  mutable std::vector<std::uint32_t> heap_;
  std::uint32_t root_ = kNone;
};

}  // namespace relief::sim
