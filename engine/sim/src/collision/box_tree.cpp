#include <relief/sim/detail/box_tree.hpp>

#include <algorithm>
#include <cstdlib>
#include <glm/common.hpp>
#include <utility>

namespace relief::sim {
namespace {

// Siblings may differ this much in height. A stricter balance would force boxes together that lie far apart.
// With this one, 2^32 leaves make a tree that is at most 95 high.
constexpr int kSlack = 6;

bool holds(const Aabb& outer, const Aabb& inner) {
  return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
         inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}

Aabb around(const Aabb& a, const Aabb& b) { return {glm::min(a.min, b.min), glm::max(a.max, b.max)}; }
glm::dvec3 twiceMiddleOf(const Aabb& box) { return glm::dvec3(box.min) + glm::dvec3(box.max); }

// The sum of its sides, which unlike an area means something for boxes in a row.
double girthOf(const Aabb& box) {
  const glm::dvec3 size = glm::dvec3(box.max) - glm::dvec3(box.min);
  return size.x + size.y + size.z;
}

int longestAxisOf(glm::dvec3 size) {
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

}  // namespace

std::uint32_t BoxTree::make(const Node& node) {
  if (free_.empty()) {
    nodes_.push_back(node);
    summaries_.resize(nodes_.size());
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  nodes_[index] = node;
  return index;
}

std::uint32_t BoxTree::makeLeaf(const Leaf& leaf) {
  if (leaf.item >= leafOf_.size()) leafOf_.resize(leaf.item + 1, kNone);
  const std::uint32_t index = make({leaf.box, kNone, {leaf.item, kNone}, 0, 0});
  summaries_[index] = leaf.summary;
  return leafOf_[leaf.item] = index;
}

void BoxTree::join(std::uint32_t parent, std::uint32_t first, std::uint32_t second) {
  Node& a = nodes_[first];
  Node& b = nodes_[second];
  const glm::dvec3 between = twiceMiddleOf(b.box) - twiceMiddleOf(a.box);
  const int axis = longestAxisOf(glm::abs(between));
  a.parent = b.parent = parent;
  nodes_[parent] = {around(a.box, b.box), nodes_[parent].parent,
                    between[axis] < 0 ? std::array{second, first} : std::array{first, second},
                    static_cast<std::uint8_t>(1 + std::max(a.height, b.height)),
                    static_cast<std::uint8_t>(axis)};
  const Summary& one = summaries_[first];
  const Summary& other = summaries_[second];
  const Summary& higher = one.ranksBelow(other) ? other : one;
  summaries_[parent] = {one.solidLayers | other.solidLayers, one.triggerLayers | other.triggerLayers,
                        higher.rank, higher.best};
}

void BoxTree::replace(std::uint32_t parent, std::uint32_t child, std::uint32_t by) {
  nodes_[by].parent = parent;
  (parent == kNone ? root_ : nodes_[parent].children.at(nodes_[parent].children[0] == child ? 0 : 1)) = by;
}

void BoxTree::build(std::span<Leaf> leaves) {
  nodes_.clear();
  free_.clear();
  std::ranges::fill(leafOf_, kNone);
  root_ = leaves.empty() ? kNone : buildPart(leaves);
}

std::uint32_t BoxTree::buildPart(std::span<Leaf> leaves) {
  if (leaves.size() == 1) return makeLeaf(leaves.front());
  // By whichever of the six faces varies most, which also parts long boxes from short ones.
  Aabb mins{leaves.front().box.min, leaves.front().box.min};
  Aabb maxes{leaves.front().box.max, leaves.front().box.max};
  for (const Leaf& leaf : leaves) {
    mins = around(mins, {leaf.box.min, leaf.box.min});
    maxes = around(maxes, {leaf.box.max, leaf.box.max});
  }
  const int axis = longestAxisOf(glm::max(mins.max - mins.min, maxes.max - maxes.min));
  const auto face = (mins.max - mins.min)[axis] >= (maxes.max - maxes.min)[axis] ? &Aabb::min : &Aabb::max;
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [=](const Leaf& leaf) { return (leaf.box.*face)[axis]; });
  const std::uint32_t index = make({.parent = kNone});
  const std::uint32_t first = buildPart(leaves.first(half));
  join(index, first, buildPart(leaves.subspan(half)));
  return index;
}

// Goes down the side that alone holds the box, or else the side that grows less and whose middle is nearer.
std::uint32_t BoxTree::siblingFor(const Aabb& box) const {
  const auto costOf = [&](std::uint32_t index) {
    const Aabb& other = nodes_[index].box;
    const glm::dvec3 apart = glm::abs(twiceMiddleOf(other) - twiceMiddleOf(box));
    return girthOf(around(other, box)) - girthOf(other) + ((apart.x + apart.y + apart.z) / 8);
  };
  std::uint32_t index = root_;
  while (nodes_[index].height > 0) {
    const auto [first, second] = nodes_[index].children;
    const bool isInFirst = holds(nodes_[first].box, box);
    if (isInFirst == holds(nodes_[second].box, box)) {
      index = costOf(second) < costOf(first) ? second : first;
    } else {
      index = isInFirst ? first : second;
    }
  }
  return index;
}

void BoxTree::set(const Leaf& leaf) {
  erase(leaf.item);
  const std::uint32_t added = makeLeaf(leaf);
  if (root_ == kNone) {
    root_ = added;
    return;
  }
  const std::uint32_t sibling = siblingFor(leaf.box);
  const std::uint32_t parent = make({});
  replace(nodes_[sibling].parent, sibling, parent);
  join(parent, sibling, added);
  repairFrom(nodes_[parent].parent);
}

void BoxTree::erase(std::uint32_t item) {
  if (boxOf(item) == nullptr) return;
  const std::uint32_t leaf = std::exchange(leafOf_[item], kNone);
  const std::uint32_t parent = nodes_[leaf].parent;
  free_.push_back(leaf);
  if (parent == kNone) {
    root_ = kNone;
    return;
  }
  free_.push_back(parent);
  replace(nodes_[parent].parent, parent, nodes_[parent].children[0] ^ nodes_[parent].children[1] ^ leaf);
  repairFrom(nodes_[parent].parent);
}

// A rotation swaps one child of a node with a child of the other:
//
//          node                  node
//         /    \                /    \       The one that shrinks `inner` most is made, if any does or if
//      sinks   inner   ->    rises   inner   the node is out of balance. That keeps siblings apart, so that
//              /   \                 /   \   a search seldom enters both.
//          stays   rises         stays   sinks
void BoxTree::rotateAndRefit(std::uint32_t index) {
  struct Rotation {
    std::uint32_t inner, stays, rises, sinks;
    double gain;
  };
  const auto heightOf = [&](std::uint32_t node) -> int { return nodes_[node].height; };
  const auto [first, second] = nodes_[index].children;
  const bool isForced = std::abs(heightOf(first) - heightOf(second)) > kSlack;
  Rotation best{.inner = kNone, .gain = 0};
  for (const auto& [sinks, inner] : {std::pair(first, second), std::pair(second, first)}) {
    if (heightOf(inner) == 0) continue;
    const auto [one, other] = nodes_[inner].children;
    for (const auto& [stays, rises] : {std::pair(one, other), std::pair(other, one)}) {
      const int below = 1 + std::max(heightOf(stays), heightOf(sinks));
      // The node's own height changes by one at most, so that one rotation can balance its parent.
      if (std::abs(heightOf(stays) - heightOf(sinks)) > kSlack ||
          std::abs(below - heightOf(rises)) > kSlack ||
          std::abs(1 + std::max(below, heightOf(rises)) - heightOf(index)) > 1)
        continue;
      const double gain = girthOf(nodes_[inner].box) - girthOf(around(nodes_[stays].box, nodes_[sinks].box));
      if (gain > best.gain || (isForced && best.inner == kNone)) best = {inner, stays, rises, sinks, gain};
    }
  }
  if (best.inner == kNone) {
    join(index, first, second);
  } else {
    join(best.inner, best.stays, best.sinks);
    join(index, best.rises, best.inner);
  }
}

// Refits each node towards the root, until one stays as it was. An edit in the midst of other boxes, such as
// a piece of a box that was there, therefore takes a few steps however large the tree is.
void BoxTree::repairFrom(std::uint32_t index) {
  for (; index != kNone; index = nodes_[index].parent) {
    const Node before = nodes_[index];
    const Summary summary = summaries_[index];
    rotateAndRefit(index);
    if (nodes_[index].box == before.box && nodes_[index].height == before.height &&
        summaries_[index] == summary)
      return;
  }
}

}  // namespace relief::sim
