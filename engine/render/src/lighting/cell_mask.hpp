// A set of the cells of one shadow map.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <relief/core/pixels.hpp>

#include "lighting/cascade_fit.hpp"

namespace relief::render {

// A rectangle of cells, from the map's first.
using CellRect = PixelRect;

class CellMask {
 public:
  CellMask() = default;
  explicit CellMask(CellRect rect) { add(rect); }

  void add(CellRect rect) {
    for (int y = 0; y < rect.size.y; ++y) rows_[rect.origin.y + y] |= bitsOf(rect);
  }
  void remove(CellRect rect) {
    for (int y = 0; y < rect.size.y; ++y) rows_[rect.origin.y + y] &= ~bitsOf(rect);
  }
  void add(const CellMask& other) {
    std::ranges::transform(rows_, other.rows_, rows_.begin(), std::bit_or{});
  }
  [[nodiscard]] CellMask without(const CellMask& other) const {
    CellMask result;
    std::ranges::transform(rows_, other.rows_, result.rows_.begin(), [](Row a, Row b) { return a & ~b; });
    return result;
  }

  [[nodiscard]] bool touches(CellRect rect) const {
    const auto first = rows_.begin() + rect.origin.y;
    return std::any_of(first, first + rect.size.y, [&](Row row) { return (row & bitsOf(rect)) != 0; });
  }

  // The same cells of the world, in a map that has moved by so many. Those new to it are not in the set.
  [[nodiscard]] CellMask scrolled(glm::dvec2 cells) const {
    CellMask result;
    if (std::max(std::abs(cells.x), std::abs(cells.y)) >= kMapCells) return result;
    const glm::ivec2 by = cells;
    for (int y = std::max(0, -by.y); y < std::min(kMapCells, kMapCells - by.y); ++y)
      result.rows_[y] = by.x >= 0 ? rows_[y + by.y] >> by.x : rows_[y + by.y] << -by.x;
    return result;
  }

  // Rectangles that cover it exactly.
  template <class Visit>
  void forEachRect(Visit visit) const {
    CellMask left = *this;
    for (int y = 0; y < kMapCells; ++y) {
      while (left.rows_[y] != 0) {
        const int x = std::countr_zero(left.rows_[y]);
        CellRect rect{{x, y}, {std::countr_one(left.rows_[y] >> x), 1}};
        while (y + rect.size.y < kMapCells && (~left.rows_[y + rect.size.y] & bitsOf(rect)) == 0)
          ++rect.size.y;
        left.remove(rect);
        visit(rect);
      }
    }
  }

  // The same, or one round them all if that takes more than `most`.
  template <class Visit>
  void forEachRect(int most, Visit visit) const {
    int count = 0;
    glm::ivec2 low(kMapCells);
    glm::ivec2 high(0);
    forEachRect([&](CellRect rect) {
      ++count;
      low = glm::min(low, rect.origin);
      high = glm::max(high, rect.origin + rect.size);
    });
    if (count > most) {
      visit(CellRect{low, high - low});
    } else {
      forEachRect(visit);
    }
  }

 private:
  using Row = std::uint64_t;
  static_assert(kMapCells == 64);

  static Row bitsOf(CellRect rect) {
    return rect.size.x == 0 ? 0 : (~Row{0} >> (kMapCells - rect.size.x)) << rect.origin.x;
  }

  std::array<Row, kMapCells> rows_{};
};

// Where the world falls among a cascade's cells.
struct CellGrid {
  CellGrid(const SunFit& fit, const Cascade& cascade)
      : frame(fit.frame),
        cellSize(cascade.texel * static_cast<double>(fit.cellTexels())),
        first(cascade.firstCell) {}

  // The result has no size if the rectangle misses the map.
  [[nodiscard]] CellRect cellsOf(const SunRect& rect) const {
    const auto inMap = [](glm::dvec2 cell) { return glm::ivec2(glm::clamp(cell, 0.0, double{kMapCells})); };
    constexpr double kRounding = 1e-2;
    const glm::ivec2 low = inMap(glm::floor(rect.low / cellSize - kRounding) - first);
    return {low, inMap(glm::ceil(rect.high / cellSize + kRounding) - first) - low};
  }
  [[nodiscard]] CellRect cellsOf(const Bounds& box) const { return cellsOf(SunRect::round(box, frame)); }
  [[nodiscard]] SunRect rectOf(CellRect cells) const {
    const glm::dvec2 low = first + glm::dvec2(cells.origin);
    return {low * cellSize, (low + glm::dvec2(cells.size)) * cellSize};
  }

  SunFrame frame;
  glm::dvec2 cellSize, first;
};

}  // namespace relief::render
