// A coarse grid over the picture, which tells cheaply and conservatively what overlaps what.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "plan/surface.hpp"

namespace relief::render {

// A rectangle of cells, inclusive, as four bytes: first column, first row, last column, last row.
using CellSpan = std::uint32_t;

// Each cell holds the last mark put on it.
class ScreenGrid {
 public:
  void resize(glm::vec2 pixels) {
    constexpr float kLeastCellPixels = 48;
    cellsPerPixel_ = 1 / std::max(kLeastCellPixels, std::max(pixels.x, pixels.y) / (kStride - 1));
    pixels_ = pixels;
    marks_.resize((static_cast<std::size_t>(pixels.y * cellsPerPixel_) + 1) * kStride);
  }

  void clear() { std::ranges::fill(marks_, 0); }

  // `rect` must touch the picture.
  [[nodiscard]] CellSpan spanOf(ScreenRect rect) const {
    return spanOf(glm::max(rect.low, 0.0f) * cellsPerPixel_, glm::min(rect.high, pixels_) * cellsPerPixel_);
  }
  [[nodiscard]] static CellSpan spanOf(glm::ivec2 first, glm::ivec2 last) {
    return first.x | (first.y << 8) | (last.x << 16) | (last.y << 24);
  }
  [[nodiscard]] float cellsPerPixel() const { return cellsPerPixel_; }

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
    // At most two cells each way, as most things are. The processor would mispredict a loop.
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
  static constexpr int kStride = 72;

  // In `marks_`: of the span's first and last column within a row, and of its first and last row.
  struct Offsets {
    std::size_t left, right, bottom, top;
  };

  static Offsets offsetsOf(CellSpan span) {
    return {span & 0xffU, (span >> 16U) & 0xffU, std::size_t{(span >> 8U) & 0xffU} * kStride,
            std::size_t{span >> 24U} * kStride};
  }

  template <class Visit>
  static void forEach(CellSpan span, Visit visit) {
    const auto [left, right, bottom, top] = offsetsOf(span);
    for (std::size_t row = bottom; row <= top; row += kStride) {
      for (std::size_t column = left; column <= right; ++column) visit(row + column);
    }
  }

  std::vector<std::int64_t> marks_;
  glm::vec2 pixels_{0};
  float cellsPerPixel_ = 0;
};

}  // namespace relief::render
