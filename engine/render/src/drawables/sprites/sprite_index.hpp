// A spatial index of kept sprites, so that a frame pays only for those near its view. It is a sparse tree of
// cubic cells, each of which has up to 4x4x4 of the level below. A sprite is filed by its position alone, and
// each node knows how far the art in it reaches.
#pragma once

#include <bit>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "scene/bounds.hpp"

namespace relief::render {

class SpriteIndex {
 public:
  // How far art reaches from its position, in units of art. A view decides what those are in the world, and
  // does so in one way for cards and in another for art that is fixed on its shape.
  struct Reach {
    float card = 0, fixed = 0;
  };

  explicit SpriteIndex(float cellUnits) : cellsPerUnit_(1 / cellUnits) {}

  // Adds the record, or moves it. The position must be finite.
  void set(std::uint32_t record, glm::vec3 position, Reach reach);
  // It does nothing if the record is not there.
  void erase(std::uint32_t record);
  void clear();

  // Replaces `found` with the records of each cell for which wants(bounds of positions, reach) holds, in
  // ascending order. `marks` is scratch.
  template <class Wants>
  void find(Wants wants, std::vector<std::uint64_t>& marks, std::vector<std::uint32_t>& found) const {
    found.clear();
    if (byKey_.empty()) return;
    marks.resize((homes_.size() / kWordBits) + 1);
    Words words;
    mark(root_, wants, marks, words);
    for (std::uint32_t word = words.first; word < words.end; ++word) {
      for (; marks[word] != 0; marks[word] &= marks[word] - 1)
        found.push_back((word * kWordBits) + std::countr_zero(marks[word]));
    }
  }

 private:
  static constexpr std::uint32_t kNone = ~0U, kWordBits = 64;

  // Where a record or a node is: its parent, and its place among that one's children.
  struct Home {
    std::uint32_t parent = kNone, place = 0;
  };
  struct Node {
    glm::vec3 low, high;  // The bounds and the reach only grow, until the node is empty.
    Reach reach;
    int level;
    Home home;
    std::uint64_t key;
    std::vector<std::uint32_t> children;  // At level 0 these are records.
  };
  struct Words {
    std::uint32_t first = kNone, end = 0;
  };

  template <class Wants>
  void mark(std::uint32_t index, Wants& wants, std::vector<std::uint64_t>& marks, Words& words) const {
    const Node& node = nodes_[index];
    if (!wants(Bounds{node.low, node.high}, node.reach)) return;
    for (const std::uint32_t child : node.children) {
      if (node.level > 0) {
        mark(child, wants, marks, words);
        continue;
      }
      marks[child / kWordBits] |= std::uint64_t{1} << (child % kWordBits);
      words = {std::min(words.first, child / kWordBits), std::max(words.end, (child / kWordBits) + 1)};
    }
  }

  [[nodiscard]] std::uint32_t nodeAt(glm::uvec3 cell, int level);
  [[nodiscard]] Home attach(std::uint32_t child, std::uint32_t parent);
  void detach(Home home);

  float cellsPerUnit_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> freeNodes_;
  using NodesByKey = std::unordered_map<std::uint64_t, std::uint32_t>;
  NodesByKey byKey_;
  std::vector<NodesByKey::node_type>
      spareEntries_;         // With these, a sprite that moves about allocates nothing.
  std::vector<Home> homes_;  // Each record has one.
  std::uint32_t root_ = kNone;
};

}  // namespace relief::render
