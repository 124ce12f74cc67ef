// Both the order of the rows and that of each node's children decide what later steps do, so both are saved.
#include <algorithm>
#include <relief/sim/detail/save_stream.hpp>
#include <relief/sim/hierarchy.hpp>

namespace relief::sim {
namespace {

struct SavedNode {
  std::uint32_t index = 0, parent = 0;
  Transform local;
};

}  // namespace

void Hierarchy::save(SaveWriter& out) const {
  out.put(root_).put(sorted_).putIds(ids_).putAll(owners_).putCount(size());
  for (const NodeId node : descendants({}))
    out.put(SavedNode{node.index, links_[node.index].parent, local(node)});
}

void Hierarchy::load(SaveReader& in) {
  *this = {};
  in.get(root_).get(sorted_).getIds(ids_).getAll(owners_);
  links_.resize(ids_.end());
  parents_.assign(owners_.size(), kNoParent);
  locals_.resize(owners_.size());
  for (std::uint32_t row = 0; row < owners_.size() && in.ok(); ++row) {
    const std::uint32_t index = owners_[row];
    if (index != 0 && in.require(ids_.isLive(index) && links_[index].row == kNoParent, "a row has no node"))
      links_[index].row = row;
  }
  std::vector<bool> isLinked(ids_.end());
  isLinked[0] = true;
  in.require(in.takeCount() == size(), "a node is missing");
  for (std::size_t left = size(); left > 0 && in.ok(); --left) {
    const auto node = in.take<SavedNode>();
    const bool isNew =
        ids_.isLive(node.index) && links_[node.index].row != kNoParent && !isLinked[node.index];
    if (!in.require(isNew && node.parent < ids_.end() && isLinked[node.parent], "a node is out of place") ||
        !in.require(isSound(node.local), "a transform is not finite"))
      return;
    isLinked[node.index] = true;
    locals_[links_[node.index].row] = node.local;
    link(node.index, node.parent);
  }
  baked_ = false;
}

}  // namespace relief::sim
