#include "scene/box_grid.hpp"

#include <bit>
#include <cmath>

namespace relief::render {
namespace {

double cellSideAt(int level) { return std::ldexp(1.0, level - 2); }

glm::ivec3 cellAt(glm::dvec3 point, int level) {
  constexpr double kLast = 1 << 30;
  return glm::clamp(glm::floor(point / cellSideAt(level)), -kLast, kLast);
}

}  // namespace

std::size_t BoxGrid::bucketOf(glm::ivec3 cell, int level) const {
  const glm::uvec3 mixed = glm::uvec3(cell) * glm::uvec3(0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU);
  const std::uint32_t hash = mixed.x + mixed.y + mixed.z + (static_cast<std::uint32_t>(level) * 0x27d4eb2fU);
  return (hash ^ (hash >> 15U)) & (buckets_.size() - 1);
}

void BoxGrid::link(std::uint32_t index) {
  Entry& entry = entries_[index];
  std::uint32_t& head = buckets_[bucketOf(entry.cell, entry.level)];
  entry.previous = kEnd;
  entry.next = head;
  if (head != kEnd) entries_[head].previous = index;
  head = index;
}

void BoxGrid::insert(std::uint32_t index, const Bounds& box) {
  if (index >= entries_.size()) entries_.resize(index + 1);
  if (entries_.size() > buckets_.size()) {
    buckets_.assign(std::bit_ceil(4 * entries_.size()), kEnd);
    for (std::uint32_t other = 0; other < entries_.size(); ++other) {
      if (entries_[other].level >= 0) link(other);
    }
  }
  int level = 0;
  while (level + 1 < kLevels && cellSideAt(level) < box.longestSide()) ++level;
  entries_[index] = {.box = box,
                     .cell = cellAt(box.low, level),
                     .level = level,
                     .placeInLevel = static_cast<std::uint32_t>(levels_.at(level).size())};
  levels_.at(level).push_back(index);
  corners_.at(level).add(box.low);
  link(index);
}

void BoxGrid::erase(std::uint32_t index) {
  Entry& entry = entries_[index];
  (entry.previous == kEnd ? buckets_[bucketOf(entry.cell, entry.level)] : entries_[entry.previous].next) =
      entry.next;
  if (entry.next != kEnd) entries_[entry.next].previous = entry.previous;
  std::vector<std::uint32_t>& level = levels_.at(entry.level);
  entries_[level.back()].placeInLevel = entry.placeInLevel;
  level[entry.placeInLevel] = level.back();
  level.pop_back();
  entry.level = -1;
}

void BoxGrid::findInCell(glm::ivec3 cell, int level, const Bounds& region,
                         std::vector<std::uint32_t>& found) const {
  for (std::uint32_t i = buckets_[bucketOf(cell, level)]; i != kEnd; i = entries_[i].next) {
    const Entry& entry = entries_[i];
    if (entry.cell == cell && entry.level == level && entry.box.touches(region)) found.push_back(i);
  }
}

void BoxGrid::find(const Bounds& region, std::vector<std::uint32_t>& found) const {
  found.clear();
  for (int level = 0; level < kLevels; ++level) {
    const std::vector<std::uint32_t>& all = levels_.at(level);
    // The last level holds boxes of any size.
    const double reach = level + 1 < kLevels ? cellSideAt(level) : Bounds::kNone;
    const Bounds corners = Bounds{region.low - reach, region.high}.within(corners_.at(level));
    if (all.empty() || corners.empty()) continue;
    const glm::ivec3 first = cellAt(corners.low, level);
    const glm::ivec3 last = cellAt(corners.high, level);
    const glm::dvec3 cells = glm::dvec3(last) - glm::dvec3(first) + 1.0;
    if (cells.x * cells.y * cells.z > static_cast<double>(all.size())) {
      for (const std::uint32_t index : all) {
        if (entries_[index].box.touches(region)) found.push_back(index);
      }
      continue;
    }
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) findInCell({x, y, z}, level, region, found);
      }
    }
  }
}

}  // namespace relief::render
