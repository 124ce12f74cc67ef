#include "software/coverage.hpp"

#include <algorithm>
#include <bit>
#include <relief/core/detail/vector_clones.hpp>

namespace relief::render {
namespace {

constexpr int kBlockShift = 5;
constexpr std::array<std::uint32_t, kBlockSide> kRowBits = [] {
  std::array<std::uint32_t, kBlockSide> bits{};
  for (unsigned row = 0; row < bits.size(); ++row) bits.at(row) = 1U << row;
  return bits;
}();

// 32 by 32 pixels of the picture, and the two columns of a mask that share them. The loops over its rows are
// written for the compiler to vectorise.
struct Block {
  glm::ivec2 corner;
  std::uint32_t* __restrict taken;
  const std::uint32_t* __restrict left;
  const std::uint32_t* __restrict right;
  unsigned shift;
  std::uint32_t rows;  // It has a bit for each row that counts.

  [[nodiscard]] std::uint32_t bitsAt(int row) const {
    return ((right[row] << shift) | ((left[row] >> 1U) >> (kBlockSide - 1 - shift))) &
           (0U - static_cast<std::uint32_t>((rows & kRowBits[row]) != 0));
  }
};

// Whether the rectangle round both costs less than they do apart. If so, `first` becomes it.
bool join(ClipRect& first, const ClipRect& second) {
  const ClipRect both{glm::min(first.low, second.low), glm::max(first.high, second.high)};
  if (both.area() > first.area() + second.area() + kPixelsPerQuad) return false;
  first = both;
  return true;
}

}  // namespace

void Coverage::reset(glm::ivec2 size) {
  size_ = size;
  columns_ = (size.x + kBlockSide - 1) / kBlockSide;
  rows_ = size.y + (2 * kBlockSide);
  taken_.assign(static_cast<std::size_t>(columns_) * rows_, ~0U);
  rects_.reserve(taken_.size() / kBlockSide);
  for (int column = 0; column < columns_; ++column) {
    const auto inside = static_cast<unsigned>(size.x - (column * kBlockSide));
    std::fill_n(&taken_[(static_cast<std::size_t>(column) * rows_) + kBlockSide], size.y,
                inside < kBlockSide ? ~0U << inside : 0);
  }
}

// Row by row from the bottom, each from the left.
template <class Visit>
[[gnu::always_inline]] inline void Coverage::forEachBlock(const PixelMasks& masks, const Footprint& footprint,
                                                          PixelMask::Plane plane, Rows rows, Visit visit) {
  const PixelMask& mask = masks.mask(footprint);
  const int home = footprint.x >> kBlockShift;
  const int first = std::max(home, 0);
  const int last = std::min(home + mask.columns, columns_ - 1);
  // llvmpipe shades 4 by 4 pixels at a time, so it pays twice along a cut between any other rows.
  const int early = mask.rows > kBlockSide ? footprint.y & 3 : 0;
  rows = {std::max({rows.first, int{footprint.y}, 0}),
          std::min({rows.end, footprint.y + mask.rows, size_.y})};
  for (int row = -early; footprint.y + row < rows.end; row += kBlockSide) {
    const int y = footprint.y + row;
    const auto below = [y](int end) {
      return static_cast<std::uint32_t>((std::uint64_t{1} << std::clamp(end - y, 0, kBlockSide)) - 1);
    };
    const std::uint32_t rowBits = below(rows.end) & ~below(rows.first);
    if (rowBits == 0) continue;
    for (int column = first; column <= last; ++column) {
      const std::uint32_t* right = masks.column(mask, plane, column - home) + row;
      visit(Block{{column * kBlockSide, y},
                  &taken_[(column * rows_) + kBlockSide + y],
                  right - mask.rows,
                  right,
                  static_cast<unsigned>(footprint.x) % kBlockSide,
                  rowBits});
    }
  }
}

RELIEF_VECTOR_CLONES std::span<const ClipRect> Coverage::leftOf(const PixelMasks& masks,
                                                                const Footprint& footprint,
                                                                PixelMask::Plane plane, Rows rows) {
  rects_.clear();
  // A band is one row of blocks. Rectangles join across bands only where each is alone in its own, or they
  // could overlap a third.
  int bandY = 0;
  std::size_t bandStart = 0;
  bool lastBandHadOne = false;
  const auto endBand = [&] {
    const bool hasOne = rects_.size() == bandStart + 1;
    if (hasOne && lastBandHadOne && join(rects_[bandStart - 1], rects_.back())) rects_.pop_back();
    lastBandHadOne = hasOne;
    bandStart = rects_.size();
  };
  forEachBlock(masks, footprint, plane, rows, [&](const Block block) {
    std::uint32_t columns = 0;
    std::uint32_t rowsLeft = 0;
#pragma GCC unroll 1
    for (int row = 0; row < kBlockSide; ++row) {
      const std::uint32_t left = block.bitsAt(row) & ~block.taken[row];
      columns |= left;
      rowsLeft |= kRowBits[row] & (0U - static_cast<std::uint32_t>(left != 0));
    }
    if (columns == 0) return;
    if (std::exchange(bandY, block.corner.y) != block.corner.y && !rects_.empty()) endBand();
    const ClipRect rect{block.corner + glm::ivec2(std::countr_zero(columns), std::countr_zero(rowsLeft)),
                        block.corner + glm::ivec2(std::bit_width(columns), std::bit_width(rowsLeft))};
    if (rects_.size() == bandStart || !join(rects_.back(), rect)) rects_.push_back(rect);
  });
  endBand();
  return rects_;
}

RELIEF_VECTOR_CLONES void Coverage::take(const PixelMasks& masks, const Footprint& footprint, Rows rows) {
  forEachBlock(masks, footprint, PixelMask::Plane::SurelyOpaque, rows, [&](const Block block) {
#pragma GCC unroll 1
    for (int row = 0; row < kBlockSide; ++row) {
      block.taken[row] |= block.bitsAt(row);
    }
  });
}

}  // namespace relief::render
