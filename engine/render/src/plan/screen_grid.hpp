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

  [[nodiscard]] std::int64_t highest(CellSpan span) const {
    std::int64_t result = 0;
    forEach(span, [&](std::size_t cell) { result = std::max(result, marks_[cell]); });
    return result;
  }

  void mark(CellSpan span, std::int64_t value) {
    forEach(span, [&](std::size_t cell) { marks_[cell] = value; });
  }

  // Marks only the cells that are lower.
  void lift(CellSpan span, std::int64_t value) {
    forEach(span, [&](std::size_t cell) { marks_[cell] = std::max(marks_[cell], value); });
  }

  // Marks the span with what `next` makes of its highest mark.
  template <class Next>
  [[gnu::always_inline]] void raise(CellSpan span, Next next) {
    if ((((span >> 16U) - span) & 0xfefeU) != 0) {
      mark(span, next(highest(span)));
      return;
    }
    // At most two cells each way, as most things are. The processor would mispredict a loop.
    const auto [left, right, bottom, top] = offsetsOf(span);
    std::int64_t* const lower = marks_.data() + bottom;
    std::int64_t* const upper = marks_.data() + top;
    lower[left] = lower[right] = upper[left] = upper[right] =
        next(std::max({lower[left], lower[right], upper[left], upper[right]}));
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
