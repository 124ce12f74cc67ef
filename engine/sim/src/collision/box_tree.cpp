#include <relief/sim/detail/box_tree.hpp>

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

namespace relief::sim {
namespace {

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

// Down the side that grows less, or if neither does the side whose middle is nearer.
std::uint32_t BoxTree::siblingFor(const Aabb& box) const {
  const auto costOf = [&](std::uint32_t index) {
    const Aabb& other = nodes_[index].box;
    const glm::dvec3 apart = glm::abs(twiceMiddleOf(other) - twiceMiddleOf(box));
    return girthOf(around(other, box)) - girthOf(other) + ((apart.x + apart.y + apart.z) / 8);
  };
  std::uint32_t index = root_;
  while (nodes_[index].height > 0) index = std::ranges::min(nodes_[index].children, {}, costOf);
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

// Refits each node up to the root. Where one child is taller by two, its taller child changes places with the
// other.
void BoxTree::repairFrom(std::uint32_t index) {
  const auto byHeight = [&](std::uint32_t node) {
    const auto [a, b] = nodes_[node].children;
    return nodes_[a].height <= nodes_[b].height ? std::pair(a, b) : std::pair(b, a);
  };
  for (; index != kNone; index = nodes_[index].parent) {
    auto [low, tall] = byHeight(index);
    if (nodes_[tall].height > nodes_[low].height + 1) {
      const auto [stays, rises] = byHeight(tall);
      join(tall, stays, std::exchange(low, rises));
    }
    join(index, low, tall);
  }
}

}  // namespace relief::sim
