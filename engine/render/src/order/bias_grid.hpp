// Finds the depth bias of faces that come from far to near. Each cell of the grid remembers the plane and the
// bias of its last face, and the next face there gets the lowest bias that clears it by one step. So faces
// that nearly coincide are parted as surely as those that do.
#pragma once

#include "order/depth_key.hpp"
#include "order/item.hpp"

namespace relief::render {

class BiasGrid {
 public:
  // The range of biases that a face may take, in steps.
  struct Room {
    int lowest, highest;
    int shift;  // A step is at most 2 to this power levels of the key.
  };

  void reset(const ScreenCells& cells) { grid_.reset(cells); }

  // Adds the face and returns its bias. That is `room.highest + 1` if it overflows.
  [[gnu::always_inline]] int place(const SortEntry& face, Room room, bool isOpaque) {
    const std::int64_t level = levelOf(face.key);
    std::int64_t bias = room.lowest;
    grid_.replace(
        spanOf(face), [&](std::int64_t mark) { bias = std::max(bias, biasOver(mark, level, room.shift)); },
        [&] { return markOf(level, topOf(bias, room, isOpaque)); });
    return static_cast<int>(std::min<std::int64_t>(bias, room.highest + 1));
  }

  // These do the same in two steps, for faces that are not to raise each other.
  [[nodiscard]] int biasFor(const SortEntry& face, Room room) const {
    std::int64_t bias = room.lowest;
    grid_.read(spanOf(face), [&](std::int64_t mark) {
      bias = std::max(bias, biasOver(mark, levelOf(face.key), room.shift));
    });
    return static_cast<int>(std::min<std::int64_t>(bias, room.highest + 1));
  }
  void add(const SortEntry& face, int bias, Room room, bool isOpaque) {
    const std::int64_t level = levelOf(face.key);
    const std::int64_t top = topOf(bias, room, isOpaque);
    grid_.change(spanOf(face), [&](std::int64_t mark) {
      return biasOver(mark, level, room.shift) > top + 1 ? mark : markOf(level, top);
    });
  }

 private:
  // A face with no opaque texel writes no depth, so the next one can have its bias. Any number of translucent
  // faces therefore take one step. All that overlaps a face which has overflowed overflows too.
  static std::int64_t topOf(std::int64_t bias, Room room, bool isOpaque) {
    return std::min<std::int64_t>(isOpaque ? bias : bias - 1, room.highest);
  }

  // A mark is the low bits of a level over a bias. Levels that differ only above them cost a needless step.
  static constexpr std::int64_t kLevelMask = (std::int64_t{1} << 47) - 1;
  static std::int64_t markOf(std::int64_t level, std::int64_t bias) {
    return ((level & kLevelMask) << 16) | (bias & 0xffff);
  }
  static std::int64_t levelsPast(std::int64_t mark, std::int64_t level) {
    return (level - (mark >> 16)) & kLevelMask;
  }
  static std::int64_t biasOver(std::int64_t mark, std::int64_t level, int shift) {
    return static_cast<std::int16_t>(mark) + 1 - (levelsPast(mark, level) >> shift);
  }

  ScreenGrid grid_;
};

}  // namespace relief::render
