// Finds the boxes that touch a region, among boxes of any mix of sizes. Each is filed by its low corner, in
// a hashed grid whose cells are the power of two that holds it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene/bounds.hpp"

namespace relief::render {

class BoxGrid {
 public:
  // `index` is the caller's name for the box: small, and not in the grid.
  void insert(std::uint32_t index, const Bounds& box);
  void erase(std::uint32_t index);

  // Replaces `found`.
  void find(const Bounds& region, std::vector<std::uint32_t>& found) const;

 private:
  static constexpr int kLevels = 32;
  static constexpr std::uint32_t kEnd = ~0U;

  struct Entry {
    Bounds box;
    glm::ivec3 cell{0};
    int level = -1;                              // -1: not in the grid
    std::uint32_t next = kEnd, previous = kEnd;  // These link its bucket.
    std::uint32_t placeInLevel = 0;
  };

  [[nodiscard]] std::size_t bucketOf(glm::ivec3 cell, int level) const;
  void link(std::uint32_t index);
  void findInCell(glm::ivec3 cell, int level, const Bounds& region, std::vector<std::uint32_t>& found) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;
  std::array<std::vector<std::uint32_t>, kLevels> levels_;
  std::array<Bounds, kLevels> corners_;  // They hold the low corners that each level has had.
};

}  // namespace relief::render
