// A balanced tree of boxes, for finding those near a place or along a way, whatever their sizes.
#pragma once

#include <array>
#include <cstdint>
#include <relief/sim/aabb.hpp>
#include <span>
#include <vector>

namespace relief::sim {

class BoxTree {
 public:
  struct Leaf {
    Aabb box;
    std::uint32_t item;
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

  // Calls visit(item) on each whose box, and every box above it, `wants`. The order is of no meaning. It goes
  // first to the side that is further back along `way`.
  template <class Wants, class Visit>
  void search(Wants wants, Visit visit, glm::vec3 way = glm::vec3(0)) const {
    std::array<std::uint32_t, kDeepest> waiting;
    waiting[0] = root_;
    for (std::size_t count = root_ != kNone ? 1 : 0; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      if (!wants(node.box)) continue;
      if (node.height == 0) {
        visit(node.children[0]);
        continue;
      }
      const std::size_t first = way[node.axis] < 0 ? 1 : 0;
      waiting[count++] = node.children[1 - first];
      waiting[count++] = node.children[first];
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
  void repairFrom(std::uint32_t index);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> free_, leafOf_;
  std::uint32_t root_ = kNone;
};

}  // namespace relief::sim
