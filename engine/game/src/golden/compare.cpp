#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <relief/game/golden.hpp>

#include "golden/moved_edges.hpp"

namespace relief::game {
namespace {

constexpr int kOutside = 256;  // past any tolerance that a channel can have

int differenceAt(const Pixels& expected, const Pixels& actual, int x, int y) {
  if (x >= std::min(expected.width(), actual.width()) || y >= std::min(expected.height(), actual.height()))
    return kOutside;
  const Color a = expected.at(x, y);
  const Color b = actual.at(x, y);
  const int alpha = std::abs(a.a - b.a);
  if (a.a == 0 || b.a == 0) return alpha;
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), alpha});
}

bool hidesPixel(Color mask) { return mask.a != 0 && (mask.r != 0 || mask.g != 0 || mask.b != 0); }

// Returns a verdict for each pixel of the rectangle that holds both pictures, row by row.
std::vector<PixelVerdict> judgePixels(const Pixels& expected, const Pixels& actual, Tolerance tolerance,
                                      const Pixels& mask) {
  const glm::ivec2 size = glm::max(expected.size(), actual.size());
  const bool hasMask = mask.size() == size;
  std::vector<PixelVerdict> verdicts;
  verdicts.reserve(static_cast<std::size_t>(size.x) * size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const bool isOff = differenceAt(expected, actual, x, y) > std::min(tolerance.levels, 255);
      verdicts.push_back(isOff ? PixelVerdict::Wrong : PixelVerdict::Same);
      if (hasMask && hidesPixel(mask.at(x, y))) verdicts.back() = PixelVerdict::Masked;
    }
  }
  if (tolerance.forgivesEdges && expected.size() == actual.size())
    forgiveMovedEdges(expected, actual, tolerance.levels, verdicts);
  return verdicts;
}

std::string pixelsDiffer(std::size_t count) {
  return fmt::format("{} {}", count, count == 1 ? "pixel differs" : "pixels differ");
}

std::string describe(const Comparison& result, Tolerance tolerance) {
  if (result.changed == 0 && result.differing == 0) return "the pictures match; the largest difference is 0";
  if (result.differing == 0) {
    return fmt::format("the pictures match; the largest difference is {}; {} at all, 0 beyond the tolerance",
                       result.largest, pixelsDiffer(result.changed));
  }
  const auto [origin, size] = result.bounds;
  std::string text = fmt::format("{} by more than {} levels{} (up to {}), within {}x{} at ({}, {})",
                                 pixelsDiffer(result.differing), tolerance.levels,
                                 tolerance.forgivesEdges ? " and a moved edge" : "", result.largest, size.x,
                                 size.y, origin.x, origin.y);
  if (result.changed != result.differing) text += fmt::format("; {} at all", pixelsDiffer(result.changed));
  return text;
}

}  // namespace

std::optional<Tolerance> toleranceNamed(std::string_view name) {
  if (name == "exact") return Tolerance{};
  if (name == "cross-driver") return kCrossDriver;
  return std::nullopt;
}

Comparison comparePictures(const Pixels& expected, const Pixels& actual, Tolerance tolerance,
                           const Pixels& mask) {
  const glm::ivec2 size = glm::max(expected.size(), actual.size());
  const std::vector<PixelVerdict> verdicts = judgePixels(expected, actual, tolerance, mask);
  Comparison result;
  glm::ivec2 low = size;
  glm::ivec2 high(0);
  auto next = verdicts.begin();
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const PixelVerdict verdict = *next++;
      if (verdict == PixelVerdict::Masked) continue;
      const int difference = differenceAt(expected, actual, x, y);
      result.largest = std::max(result.largest, std::min(difference, 255));
      if (difference > 0) ++result.changed;
      if (verdict != PixelVerdict::Wrong) continue;
      ++result.differing;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  if (result.differing > 0) result.bounds = {low, high - low};
  if (expected.size() != actual.size()) {
    result.summary = fmt::format("the sizes differ: expected {}x{}, got {}x{}", expected.width(),
                                 expected.height(), actual.width(), actual.height());
  } else if (!mask.data().empty() && mask.size() != size) {
    result.summary = fmt::format("the mask is {}x{}, but the pictures are {}x{}", mask.width(), mask.height(),
                                 size.x, size.y);
  } else {
    result.matches = result.differing <= tolerance.pixels;
    result.summary = describe(result, tolerance);
    if (const auto masked = std::ranges::count(verdicts, PixelVerdict::Masked); masked > 0)
      result.summary += fmt::format("; the mask leaves out {} of {}", masked, verdicts.size());
  }
  return result;
}

Pixels differencePicture(const Pixels& expected, const Pixels& actual, Tolerance tolerance,
                         const Pixels& mask) {
  Pixels picture(glm::max(expected.size(), actual.size()));
  const std::vector<PixelVerdict> verdicts = judgePixels(expected, actual, tolerance, mask);
  const auto paleAt = [&](int x, int y) {
    const Color color = expected.at(x, y);
    const int darkness = (255 - ((color.r + color.g + color.b) / 3)) * color.a / 255;
    const auto grey = static_cast<std::uint8_t>(255 - (darkness / 3));
    return Color{grey, grey, grey};
  };
  auto next = verdicts.begin();
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      switch (*next++) {
        case PixelVerdict::Same: picture.at(x, y) = paleAt(x, y); break;
        case PixelVerdict::Masked: picture.at(x, y) = {170, 200, 255}; break;
        case PixelVerdict::Forgiven: picture.at(x, y) = {255, 190, 0}; break;
        case PixelVerdict::Wrong: picture.at(x, y) = {255, 0, 0}; break;
      }
    }
  }
  return picture;
}

}  // namespace relief::game
