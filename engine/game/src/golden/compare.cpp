#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <relief/game/golden.hpp>

namespace relief::game {
namespace {

constexpr int kOutside = 256;  // past any tolerance that a channel can have

int differenceAt(const Pixels& expected, const Pixels& actual, int x, int y) {
  const glm::ivec2 shared = glm::min(expected.size(), actual.size());
  if (x >= shared.x || y >= shared.y) return kOutside;
  const Color a = expected.at(x, y);
  const Color b = actual.at(x, y);
  const int alpha = std::abs(a.a - b.a);
  if (a.a == 0 || b.a == 0) return alpha;
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), alpha});
}

std::string describe(const Comparison& result, glm::ivec2 expected, glm::ivec2 actual, Tolerance tolerance) {
  if (expected != actual) {
    return fmt::format("the sizes differ: expected {}x{}, got {}x{}", expected.x, expected.y, actual.x,
                       actual.y);
  }
  if (result.differing == 0)
    return fmt::format("the pictures match; the largest difference is {}", result.largest);
  const auto [origin, size] = result.bounds;
  return fmt::format("{} {} by more than {} levels (up to {}), within {}x{} at ({}, {})", result.differing,
                     result.differing == 1 ? "pixel differs" : "pixels differ", tolerance.levels,
                     result.largest, size.x, size.y, origin.x, origin.y);
}

}  // namespace

Comparison comparePictures(const Pixels& expected, const Pixels& actual, Tolerance tolerance) {
  const glm::ivec2 size = glm::max(expected.size(), actual.size());
  Comparison result;
  glm::ivec2 low = size;
  glm::ivec2 high(0);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const int difference = differenceAt(expected, actual, x, y);
      result.largest = std::max(result.largest, std::min(difference, 255));
      if (difference <= tolerance.levels) continue;
      ++result.differing;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  if (result.differing > 0) result.bounds = {low, high - low};
  result.matches = expected.size() == actual.size() && result.differing <= tolerance.pixels;
  result.summary = describe(result, expected.size(), actual.size(), tolerance);
  return result;
}

Pixels differencePicture(const Pixels& expected, const Pixels& actual, Tolerance tolerance) {
  Pixels picture(glm::max(expected.size(), actual.size()), {255, 0, 0, 255});
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (differenceAt(expected, actual, x, y) > std::min(tolerance.levels, 255)) continue;
      const Color color = expected.at(x, y);
      const int darkness = (255 - ((color.r + color.g + color.b) / 3)) * color.a / 255;
      const auto grey = static_cast<std::uint8_t>(255 - (darkness / 3));
      picture.at(x, y) = {grey, grey, grey, 255};
    }
  }
  return picture;
}

}  // namespace relief::game
