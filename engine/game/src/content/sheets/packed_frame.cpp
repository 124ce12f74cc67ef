#include "content/sheets/packed_frame.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

namespace relief::game {
namespace {

// The least and greatest x of a triangle at a height. The first is the greater if it does not reach there.
std::pair<double, double> spanOf(const std::array<glm::dvec2, 3>& corners, double y) {
  std::pair span(HUGE_VAL, -HUGE_VAL);
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec2 a = corners.at(i);
    const glm::dvec2 b = corners.at((i + 1) % 3);
    if (a.y == b.y || y < std::min(a.y, b.y) || y > std::max(a.y, b.y)) continue;
    const double x = a.x + ((b.x - a.x) * (y - a.y) / (b.y - a.y));
    span = {std::min(span.first, x), std::max(span.second, x)};
  }
  return span;
}

// Whether the middle of each pixel of `rect`, row by row, is in one of the triangles.
std::vector<bool> coverageOf(std::span<const std::array<glm::dvec2, 3>> triangles, PixelRect rect) {
  std::vector<bool> covered;
  std::vector<int> changes;
  for (int row = 0; row < rect.size.y; ++row) {
    changes.assign(rect.size.x + 1, 0);
    for (const auto& corners : triangles) {
      const auto [left, right] = spanOf(corners, rect.origin.y + row + 0.5);
      const double first = std::max(std::ceil(left - rect.origin.x - 0.5), 0.0);
      const double end = std::min<double>(std::floor(right - rect.origin.x - 0.5) + 1, rect.size.x);
      if (first >= end) continue;
      ++changes[static_cast<std::size_t>(first)];
      --changes[static_cast<std::size_t>(end)];
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    covered.insert(covered.end(), changes.begin(), changes.end() - 1);
  }
  return covered;
}

}  // namespace

PixelRect PackedFrame::rectOnPage() const {
  return {rect.origin, rotated ? glm::ivec2(rect.size.y, rect.size.x) : rect.size};
}

Pixels PackedFrame::unpackedFrom(const Pixels& page) const {
  Pixels pixels(wholeSize);
  const PixelRect onPage = rectOnPage();
  const std::vector<bool> covered = triangles.empty() ? std::vector<bool>() : coverageOf(triangles, onPage);
  const glm::ivec2 from = glm::max(-offset, 0);
  const glm::ivec2 end = glm::min(rect.size, wholeSize - offset);
  for (int y = from.y; y < end.y; ++y) {
    for (int x = from.x; x < end.x; ++x) {
      const glm::ivec2 at = rotated ? glm::ivec2(rect.size.y - 1 - y, x) : glm::ivec2(x, y);
      if (covered.empty() || covered[(static_cast<std::size_t>(at.y) * onPage.size.x) + at.x])
        pixels.at(offset.x + x, offset.y + y) = page.at(rect.origin.x + at.x, rect.origin.y + at.y);
    }
  }
  return pixels;
}

}  // namespace relief::game
