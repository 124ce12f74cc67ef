// A coarse grid over the picture, which tells cheaply and conservatively what overlaps what.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "view/extent.hpp"

namespace relief::render {

// A rectangle of cells, inclusive, as four bytes: first column, first row, last column, last row.
using CellSpan = std::uint32_t;

inline bool spansOverlap(CellSpan a, CellSpan b) {
  const auto reaches = [](CellSpan from, CellSpan to, unsigned shift) {
    return ((from >> shift) & 0xffU) <= ((to >> (shift + 16)) & 0xffU);
  };
  return reaches(a, b, 0) && reaches(b, a, 0) && reaches(a, b, 8) && reaches(b, a, 8);
}

// Says which cells a part of the picture touches.
class ScreenCells {
 public:
  static constexpr int kMostColumns = 72;

  ScreenCells() = default;
  explicit ScreenCells(glm::vec2 pixels)
      : pixels_(pixels),
        cellsPerPixel_(1 / std::max(kLeastCellPixels, std::max(pixels.x, pixels.y) / (kMostColumns - 1))) {}

  // `rect` must touch the picture.
  [[nodiscard]] CellSpan spanOf(ScreenRect rect) const {
    const glm::ivec2 first = glm::max(rect.low, 0.0f) * cellsPerPixel_;
    const glm::ivec2 last = glm::min(rect.high, pixels_) * cellsPerPixel_;
    return first.x | (first.y << 8) | (last.x << 16) | (last.y << 24);
  }
  [[nodiscard]] ScreenRect rectOf(CellSpan span) const {
    return {glm::vec2(span & 0xffU, (span >> 8U) & 0xffU) / cellsPerPixel_,
            glm::vec2(((span >> 16U) & 0xffU) + 1, (span >> 24U) + 1) / cellsPerPixel_};
  }
  [[nodiscard]] std::size_t rows() const { return static_cast<std::size_t>(pixels_.y * cellsPerPixel_) + 1; }

 private:
  static constexpr float kLeastCellPixels = 48;

  glm::vec2 pixels_{0};
  float cellsPerPixel_ = 0;
};

// Each cell holds the last mark that was put on it, or 0.
class ScreenGrid {
 public:
  void reset(const ScreenCells& cells) { marks_.assign(cells.rows() * kStride, 0); }

  template <class See>
  void read(CellSpan span, See see) const {
    forEach(span, [&](std::size_t cell) { see(marks_[cell]); });
  }
  template <class Next>
  void change(CellSpan span, Next next) {
    forEach(span, [&](std::size_t cell) { marks_[cell] = next(marks_[cell]); });
  }

  [[nodiscard]] std::int64_t highest(CellSpan span) const {
    std::int64_t result = 0;
    read(span, [&](std::int64_t mark) { result = std::max(result, mark); });
    return result;
  }
  void mark(CellSpan span, std::int64_t value) {
    change(span, [&](std::int64_t) { return value; });
  }

  // Shows `see` each mark of the span, some more than once, and then marks it with what `next` returns.
  template <class See, class Next>
  [[gnu::always_inline]] void replace(CellSpan span, See see, Next next) {
    if ((((span >> 16U) - span) & 0xfefeU) != 0) {
      read(span, see);
      mark(span, next());
      return;
    }
    // Most things span at most two cells each way, and the processor would mispredict a loop over those.
    const auto [left, right, bottom, top] = offsetsOf(span);
    std::int64_t* const lower = marks_.data() + bottom;
    std::int64_t* const upper = marks_.data() + top;
    see(lower[left]);
    see(lower[right]);
    see(upper[left]);
    see(upper[right]);
    lower[left] = lower[right] = upper[left] = upper[right] = next();
  }

 private:
  static constexpr std::size_t kStride = ScreenCells::kMostColumns;

  // These index `marks_`: the span's first and last column within a row, and its first and last row.
  struct Offsets {
    std::size_t left, right, bottom, top;
  };
  static Offsets offsetsOf(CellSpan span) {
    return {span & 0xffU, (span >> 16U) & 0xffU, ((span >> 8U) & 0xffU) * kStride, (span >> 24U) * kStride};
  }

  template <class Visit>
  static void forEach(CellSpan span, Visit visit) {
    const auto [left, right, bottom, top] = offsetsOf(span);
    for (std::size_t row = bottom; row <= top; row += kStride) {
      for (std::size_t column = left; column <= right; ++column) visit(row + column);
    }
  }

  std::vector<std::int64_t> marks_;
};

}  // namespace relief::render
