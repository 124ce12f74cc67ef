#include "drawables/sprites/sprite_index.hpp"

#include <glm/vector_relational.hpp>
#include <utility>

namespace relief::render {
namespace {

// A cell has so many bits on each axis. Whatever lies farther out shares the outermost cells.
constexpr unsigned kCellBits = 20, kBitsPerLevel = 2;
constexpr int kRootLevel = kCellBits / kBitsPerLevel;

}  // namespace

SpriteIndex::Home SpriteIndex::attach(std::uint32_t child, std::uint32_t parent) {
  nodes_[parent].children.push_back(child);
  return {parent, static_cast<std::uint32_t>(nodes_[parent].children.size() - 1)};
}

// Frees each node that this leaves empty.
void SpriteIndex::detach(Home home) {
  while (home.parent != kNone) {
    Node& node = nodes_[home.parent];
    const std::uint32_t last = node.children.back();
    node.children[home.place] = last;
    (node.level == 0 ? homes_[last] : nodes_[last].home).place = home.place;
    node.children.pop_back();
    if (!node.children.empty()) return;
    spareEntries_.push_back(byKey_.extract(node.key));
    freeNodes_.push_back(std::exchange(home, node.home).parent);
  }
}

// Makes the node and those above it if they are missing.
std::uint32_t SpriteIndex::nodeAt(glm::uvec3 cell, int level) {
  std::uint64_t key = level;
  for (int axis = 0; axis < 3; ++axis) key = (key << kCellBits) | cell[axis];
  if (const auto known = byKey_.find(key); known != byKey_.end()) return known->second;
  if (freeNodes_.empty()) {
    freeNodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.emplace_back();
  }
  const std::uint32_t index = freeNodes_.back();
  freeNodes_.pop_back();
  if (spareEntries_.empty()) {
    byKey_[key] = index;
  } else {
    spareEntries_.back().key() = key;
    spareEntries_.back().mapped() = index;
    byKey_.insert(std::move(spareEntries_.back()));
    spareEntries_.pop_back();
  }
  const Home home = level == kRootLevel ? Home{} : attach(index, nodeAt(cell >> kBitsPerLevel, level + 1));
  if (level == kRootLevel) root_ = index;
  // An empty box makes the first sprite widen every node above.
  constexpr glm::vec3 kFar(std::numeric_limits<float>::max());
  nodes_[index] = {kFar, -kFar, {}, level, home, key, std::move(nodes_[index].children)};
  return index;
}

void SpriteIndex::set(std::uint32_t record, glm::vec3 position, Reach reach) {
  if (record >= homes_.size()) homes_.resize(record + 1);
  constexpr float kHalf = 1U << (kCellBits - 1);
  const glm::uvec3 cell = glm::clamp(glm::floor(position * cellsPerUnit_), -kHalf, kHalf - 1) + kHalf;
  const std::uint32_t leaf = nodeAt(cell, 0);
  if (const Home before = homes_[record]; before.parent != leaf) {
    const Home after = attach(record, leaf);
    detach(before);
    homes_[record] = after;
  }
  for (std::uint32_t index = leaf; index != kNone; index = nodes_[index].home.parent) {
    Node& node = nodes_[index];
    if (glm::all(glm::lessThanEqual(node.low, position) && glm::lessThanEqual(position, node.high)) &&
        reach.card <= node.reach.card && reach.fixed <= node.reach.fixed)
      return;
    node.low = glm::min(node.low, position);
    node.high = glm::max(node.high, position);
    node.reach = {std::max(node.reach.card, reach.card), std::max(node.reach.fixed, reach.fixed)};
  }
}

void SpriteIndex::erase(std::uint32_t record) {
  if (record >= homes_.size()) return;
  detach(homes_[record]);
  homes_[record] = {};
}

void SpriteIndex::clear() {
  for (std::uint32_t record = 0; record < homes_.size(); ++record) erase(record);
  homes_.clear();
}

}  // namespace relief::render
