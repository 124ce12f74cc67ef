// The hierarchy's structure: its links and its rows.
#include <algorithm>
#include <ranges>
#include <relief/core/assert.hpp>
#include <relief/core/radix_sort.hpp>
#include <relief/sim/hierarchy.hpp>
#include <tuple>
#include <utility>

namespace relief::sim {

std::uint32_t Hierarchy::checked(NodeId node) const {
  expect(contains(node), "StaleNode", "the node was removed, or is not of this hierarchy");
  return node.index;
}

void Hierarchy::link(std::uint32_t index, std::uint32_t parent) {
  Links& own = links_[index];
  own.parent = parent;
  own.previous = std::exchange(links_[parent].lastChild, index);
  own.next = 0;
  (own.previous != 0 ? links_[own.previous].next : links_[parent].firstChild) = index;
  parents_[own.row] = links_[parent].row;
  sorted_ = sorted_ && (parent == 0 || links_[parent].row < own.row);
  baked_ = false;
}

void Hierarchy::unlink(std::uint32_t index) {
  const Links& own = links_[index];
  (own.previous != 0 ? links_[own.previous].next : links_[own.parent].firstChild) = own.next;
  (own.next != 0 ? links_[own.next].previous : links_[own.parent].lastChild) = own.previous;
}

NodeId Hierarchy::add(const Transform& local, NodeId parent) {
  const std::uint32_t above = checkedParent(parent);
  const Transform sound = checkedTransform(local);
  if (owners_.size() > 2 * size() + 64) sortRows();
  const NodeId node = ids_.make();
  links_.resize(ids_.end());
  links_[node.index] = {.row = static_cast<std::uint32_t>(owners_.size())};
  owners_.push_back(node.index);
  parents_.emplace_back();
  locals_.push_back(sound);
  link(node.index, above);
  return node;
}

// It must have no children.
void Hierarchy::drop(std::uint32_t index) {
  unlink(index);
  owners_[links_[index].row] = 0;
  parents_[links_[index].row] = kNoParent;
  ids_.release(index);
}

void Hierarchy::dissolve(std::uint32_t index) {
  while (const std::uint32_t child = links_[index].firstChild) {
    Transform& local = locals_[links_[child].row];
    local = transformOf(combined(matrixOf(locals_[links_[index].row]), matrixOf(local)));
    unlink(child);
    link(child, links_[index].parent);
  }
  drop(index);
}

void Hierarchy::remove(NodeId node) { dissolve(checked(node)); }

void Hierarchy::remove(std::span<const NodeId> nodes) {
  if (!sorted_) sortRows();
  // From the top down, so that no child is handed up twice.
  std::vector<SortEntry> order;
  order.reserve(nodes.size());
  for (const NodeId node : nodes) order.push_back({links_[checked(node)].row, node.index});
  std::vector<SortEntry> scratch;
  radixSort(order, scratch);
  for (const SortEntry& entry : order) {
    if (owners_[entry.key] != 0) dissolve(static_cast<std::uint32_t>(entry.value));
  }
}

void Hierarchy::removeSubtree(NodeId node) {
  const std::uint32_t above = links_[checked(node)].parent;
  for (std::uint32_t index = node.index; index != above;) {
    if (const std::uint32_t child = links_[index].firstChild) {
      index = child;
    } else {
      drop(std::exchange(index, links_[index].parent));
    }
  }
}

void Hierarchy::setParent(NodeId node, NodeId parent) {
  const std::uint32_t index = checked(node);
  const std::uint32_t above = checkedParent(parent);
  for (std::uint32_t ancestor = above; ancestor != 0; ancestor = links_[ancestor].parent)
    expect(ancestor != index, "ParentCycle", "a node cannot go under itself or what is under it");
  if (links_[index].parent == above) return;
  locals_[links_[index].row] = transformOf(combined(inverseOf(worldAt(above)), worldAt(index)));
  unlink(index);
  link(index, above);
}

Hierarchy::Walk Hierarchy::children(NodeId node) const { return {*this, checkedParent(node), false}; }
Hierarchy::Walk Hierarchy::descendants(NodeId node) const { return {*this, checkedParent(node), true}; }

// The next of the descendants of `top`.
std::uint32_t Hierarchy::after(std::uint32_t index, std::uint32_t top) const {
  if (links_[index].firstChild != 0) return links_[index].firstChild;
  while (index != top && links_[index].next == 0) index = links_[index].parent;
  return index == top ? 0 : links_[index].next;
}

// It also closes the gaps. The transforms move in place, since fresh memory for them costs more than the
// sort.
void Hierarchy::sortRows() {
  std::vector<std::uint32_t> order = *parentsFirst(parents_);
  std::ranges::stable_partition(order, [&](std::uint32_t row) { return owners_[row] != 0; });
  for (std::uint32_t first = 0; first < order.size(); ++first) {
    if (order[first] == first) continue;
    const std::pair lifted(owners_[first], locals_[first]);
    std::uint32_t row = first;
    for (; order[row] != first; row = std::exchange(order[row], row)) {
      owners_[row] = owners_[order[row]];
      locals_[row] = locals_[order[row]];
    }
    std::tie(owners_[row], locals_[row]) = lifted;
    order[row] = row;
  }
  owners_.resize(size());
  parents_.resize(size());
  locals_.resize(size());
  for (std::uint32_t row = 0; row < size(); ++row) {
    Links& own = links_[owners_[row]];
    own.row = row;
    parents_[row] = links_[own.parent].row;
  }
  sorted_ = true;
  baked_ = false;
}

void Hierarchy::bake() {
  if (!sorted_ || owners_.size() > size() + (size() / 4) + 64) sortRows();
  if (std::exchange(baked_, true)) return;
  worlds_.resize(locals_.size());
  sim::bake(parents_, locals_, worlds_, root_);
}

Affine Hierarchy::worldAt(std::uint32_t index) const {
  if (index == 0) return root_;
  if (baked_) return worlds_[links_[index].row];
  // From the top down, to the same bits as a bake.
  static thread_local std::vector<std::uint32_t> rows;
  for (rows.clear(); index != 0; index = links_[index].parent) rows.push_back(links_[index].row);
  Affine world = root_;
  for (const std::uint32_t row : std::views::reverse(rows)) world = combined(world, matrixOf(locals_[row]));
  return world;
}

void Hierarchy::addTo(StateHash& hash) const {
  hash.add(root_).addFree(ids_);
  for (std::uint32_t index = 1; index < ids_.end(); ++index) {
    if (ids_.isLive(index))
      hash.add(ids_.at(index))
          .add(links_[index].parent)
          .add(links_[index].next)
          .add(locals_[links_[index].row]);
  }
}

}  // namespace relief::sim
