// Gives ranks to faces that come from far to near. Each cell of the grid remembers the plane and the rank of
// its last face, and the next face there gets the lowest rank that clears it by one. So ranks stay dense, and
// faces that nearly coincide are parted as surely as those that do.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

class Skyline {
 public:
  // A sprite's rank is at most 2 to the power `rankShift` levels of the key.
  Skyline(ScreenGrid& grid, int rankShift, std::int64_t rankUnderTiles)
      : grid_(grid), shift_(rankShift), underTiles_(rankUnderTiles) {
    grid_.clear();
  }

  // Ranks and adds a sprite's face.
  [[gnu::always_inline]] std::int16_t place(const SortEntry& face) {
    const std::int64_t level = levelOf(face.key);
    std::int64_t rank = hasNegativeDrawOrder(face.key) ? underTiles_ : 0;
    grid_.replace(
        spanOf(face), [&](std::int64_t mark) { rank = std::max(rank, rankOver(mark, level, shift_)); },
        [&] { return markOf(level, rank = std::min(rank, kHighest)); });
    highest_ = std::max(highest_, rank);
    return static_cast<std::int16_t>(rank);
  }

  // The same in two steps, for a face with a `shift` of its own. Under perspective a rank is worth more far
  // away, and the measure of a floor that runs to the horizon would chain together all that is near.
  [[nodiscard]] std::int16_t rankFor(const SortEntry& face, int shift, std::int64_t lowest) const {
    grid_.read(spanOf(face), [&](std::int64_t mark) {
      lowest = std::max(lowest, rankOver(mark, levelOf(face.key), shift));
    });
    return static_cast<std::int16_t>(std::min(lowest, kHighest));
  }
  void add(const SortEntry& face, std::int64_t rank) {
    const std::int64_t level = levelOf(face.key);
    grid_.change(spanOf(face), [&](std::int64_t mark) {
      const bool staysHigher = levelsPast(mark, level) == 0 && static_cast<std::int16_t>(mark) > rank;
      return staysHigher ? mark : markOf(level, rank);
    });
    highest_ = std::max(highest_, rank);
  }

  [[nodiscard]] std::int64_t highest() const { return highest_; }
  [[nodiscard]] std::int64_t underTiles() const { return underTiles_; }

 private:
  static constexpr std::int64_t kHighest = std::numeric_limits<std::int16_t>::max();
  // A mark is the low bits of a level over a rank. Levels that differ only above them cost a needless rank.
  static constexpr std::int64_t kLevelMask = (std::int64_t{1} << 47) - 1;

  static std::int64_t markOf(std::int64_t level, std::int64_t rank) {
    return ((level & kLevelMask) << 16) | (rank & 0xffff);
  }
  static std::int64_t levelsPast(std::int64_t mark, std::int64_t level) {
    return (level - (mark >> 16)) & kLevelMask;
  }
  static std::int64_t rankOver(std::int64_t mark, std::int64_t level, int shift) {
    return static_cast<std::int16_t>(mark) + 1 - (levelsPast(mark, level) >> shift);
  }

  ScreenGrid& grid_;
  int shift_;
  std::int64_t underTiles_;
  std::int64_t highest_ = 0;
};

}  // namespace relief::render
