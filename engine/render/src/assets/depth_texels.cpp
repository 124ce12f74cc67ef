#include "assets/depth_texels.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "assets/atlas_piece.hpp"

namespace relief::render {
namespace {

constexpr int kNoValue = -1, kLastValue = 65535;
// A steeper slope, in times the usual one, is that of an outline and would throw a texel's corners far out.
constexpr float kSteepestSlope = 12;

// The whole values of a piece and of a margin round it.
class DepthGrid {
 public:
  DepthGrid(const Pixels& map, const Pixels& colors, PixelRect image, PixelRect kept)
      : width_(kept.size.x + (2 * kMargin)),
        values_(static_cast<std::size_t>(width_) * (kept.size.y + (2 * kMargin)), kNoValue) {
    const glm::ivec2 low = glm::max(kept.origin - kMargin, image.origin);
    const glm::ivec2 high = glm::min(kept.origin + kept.size + kMargin, image.origin + image.size);
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) {
        const Color texel = map.at(x, y);
        const int value = (texel.r << 8U) | texel.g;
        // A renderer that smooths its colours leaves the background's depth in the faint texels of a rim.
        const int leastAlpha = value == 0 || value == kLastValue ? 128 : 1;
        if (colors.at(x, y).a < leastAlpha) continue;
        values_[indexOf(glm::ivec2(x, y) - kept.origin)] = value;
        isCoarse_ = isCoarse_ && texel.r == texel.g;
      }
    }
  }

  [[nodiscard]] int at(glm::ivec2 texel) const { return values_[indexOf(texel)]; }
  [[nodiscard]] int quantum() const { return isCoarse_ ? 257 : 1; }
  // The texel must have a value.
  [[nodiscard]] glm::vec2 slopeAt(glm::ivec2 texel) const {
    const int* own = &values_[indexOf(texel)];
    return {slopeAlong(own, 1), slopeAlong(own, width_)};
  }

 private:
  // The steps of an 8-bit map are smoothed over so many texels.
  static constexpr int kCoarseReach = 3, kMargin = 2 * kCoarseReach;

  [[nodiscard]] std::size_t indexOf(glm::ivec2 texel) const {
    return (static_cast<std::size_t>(texel.y + kMargin) * width_) + texel.x + kMargin;
  }

  // At a crease or a jump, the side on which the surface is the straighter counts alone.
  [[nodiscard]] float slopeAlong(const int* own, std::ptrdiff_t stride) const {
    constexpr int kUnknown = 1 << 24;
    for (int reach = isCoarse_ ? kCoarseReach : 1; reach > 0; reach -= 2) {
      const auto sideOf = [&](std::ptrdiff_t step) {
        if (own[step] == kNoValue) return std::pair(0, kUnknown);
        const int rise = own[step] - *own;
        return std::pair(
            rise, own[2 * step] == kNoValue ? std::abs(rise) : std::abs(own[2 * step] - own[step] - rise));
      };
      const auto [ahead, bendAhead] = sideOf(stride * reach);
      const auto [behind, bendBehind] = sideOf(-stride * reach);
      const auto [least, most] = std::minmax(bendAhead, bendBehind);
      if (least == kUnknown) continue;
      const int oneSided = bendAhead < bendBehind ? 2 * ahead : -2 * behind;
      return static_cast<float>(most <= 2 * (least + quantum()) ? ahead - behind : oneSided) /
             static_cast<float>(2 * reach);
    }
    return 0;
  }

  int width_;
  std::vector<int> values_;
  bool isCoarse_ = true;
};

// Returns the median over a sample of the texels.
float usualSlopeOf(const DepthGrid& grid, glm::ivec2 size) {
  const glm::ivec2 stride = size / 48 + 1;
  std::vector<float> slopes;
  for (int y = 0; y < size.y; y += stride.y) {
    for (int x = 0; x < size.x; x += stride.x) {
      const float slope = grid.at({x, y}) != kNoValue ? glm::length(grid.slopeAt({x, y})) : 0;
      if (slope > 0) slopes.push_back(slope);
    }
  }
  if (slopes.empty()) return static_cast<float>(grid.quantum());
  const auto middle = slopes.begin() + (std::ssize(slopes) / 2);
  std::ranges::nth_element(slopes, middle);
  return *middle;
}

Color withValue(Color texel, int value) {
  return {static_cast<std::uint8_t>(value >> 8), static_cast<std::uint8_t>(value), texel.b, texel.a};
}

// Carries each surface on into the texels that have no value, the nearest first. Those have no slope yet.
void fillOutwards(Pixels& pixels, float slopeScale) {
  std::vector<glm::ivec2> ring;
  const auto spreadFrom = [&](glm::ivec2 from) {
    const Color own = pixels.at(from.x, from.y);
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const glm::ivec2 to = from + step;
      if (to.x < 0 || to.y < 0 || to.x == pixels.width() || to.y == pixels.height() ||
          pixels.at(to.x, to.y).a != 0)
        continue;
      const float share = static_cast<float>((step.x != 0 ? own.b : own.a) - 128) / 128;
      const float rise = static_cast<float>(step.x + step.y) * slopeScale * share / (1 - std::abs(share));
      pixels.at(to.x, to.y) = withValue(
          own, std::clamp(((own.r << 8U) | own.g) + static_cast<int>(std::lround(rise)), 0, kLastValue));
      ring.push_back(to);
    }
  };
  std::vector<bool> isGiven;
  isGiven.reserve(pixels.data().size());
  for (const Color texel : pixels.data()) isGiven.push_back(texel.a != 0);
  for (int i = 0; i < std::ssize(isGiven); ++i) {
    if (isGiven[i]) spreadFrom({i % pixels.width(), i / pixels.width()});
  }
  while (!ring.empty()) std::ranges::for_each(std::exchange(ring, {}), spreadFrom);
}

// Returns rows of blocks that hold each texel whose alpha is from `least` to `most`, and its neighbours.
std::vector<PixelRect> coverOf(const Pixels& colors, PixelRect kept, int least, int most) {
  const int side = std::max(kept.size.x, kept.size.y) > 512 ? 16 : 8;
  const glm::ivec2 size = kept.size + 2 * kAtlasGutter;
  const int columns = (size.x + side - 1) / side;
  std::vector<PixelRect> cover;
  std::vector<bool> isUsed;
  for (int top = 0; top < size.y; top += side) {
    isUsed.assign(columns + 1, false);
    for (int y = std::max(top - 2, 0); y < std::min(top + side, kept.size.y); ++y) {
      const Color* row =
          &colors.data()[(static_cast<std::size_t>(kept.origin.y + y) * colors.width()) + kept.origin.x];
      for (int x = 0; x < kept.size.x; ++x) {
        if (row[x].a >= least && row[x].a <= most) isUsed[x / side] = isUsed[(x + 2) / side] = true;
      }
    }
    for (int first = 0, column = 0; column <= columns; ++column) {
      if (isUsed[column]) continue;
      if (column > first)
        cover.push_back({{first * side, top},
                         glm::min({column * side, top + side}, size) - glm::ivec2(first * side, top)});
      first = column + 1;
    }
  }
  return cover;
}

}  // namespace

DepthTexels::DepthTexels(const Pixels& map, glm::vec2 itsRange, const Pixels& colors, PixelRect image,
                         PixelRect kept)
    : pixels(kept.size + 2 * kAtlasGutter), range(itsRange) {
  const DepthGrid grid(map, colors, image, kept);
  const float usual = usualSlopeOf(grid, kept.size);
  int least = kLastValue;
  int most = 0;
  for (int y = 0; y < kept.size.y; ++y) {
    for (int x = 0; x < kept.size.x; ++x) {
      const int value = grid.at({x, y});
      if (value == kNoValue) continue;
      const glm::vec2 slope = glm::clamp(grid.slopeAt({x, y}) / usual, -kSteepestSlope, kSteepestSlope);
      const glm::vec<2, std::uint8_t> bytes = (128.0f * slope / (glm::abs(slope) + 1.0f)) + 128.5f;
      pixels.at(x + kAtlasGutter, y + kAtlasGutter) = withValue({0, 0, bytes.x, bytes.y}, value);
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
  if (least > most) {
    // All of it is faint, and lies at one end of the range.
    least = most = map.at(kept.origin.x + (kept.size.x / 2), kept.origin.y + (kept.size.y / 2)).r * 257;
    pixels.at(0, 0) = withValue({0, 0, 128, 128}, least);
  }
  fillOutwards(pixels, usual);
  covers = {coverOf(colors, kept, 255, 255), coverOf(colors, kept, 1, 254), coverOf(colors, kept, 1, 255)};
  values = glm::vec2(least, most) / float{kLastValue};
  slopeScale = usual / kLastValue;
  quantum = static_cast<float>(grid.quantum()) / kLastValue;
}

}  // namespace relief::render
