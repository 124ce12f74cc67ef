#include "software/pixel_masks.hpp"

#include <algorithm>
#include <cmath>

#include "assets/hull.hpp"
#include "view/view_constants.hpp"

namespace relief::render {
namespace {

constexpr unsigned kSlotBits = 14;
constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
constexpr std::size_t kMostWords = std::size_t{1} << 22;
// Making a mask costs more than drawing its pixels, so a zoom must not make all of them in every frame.
constexpr float kLargestArea = 1 << 20;
constexpr int kPixelsPerFrame = 1 << 18;
constexpr float kSizeSteps = 256;

// Key::turn. With kWhole each texel is a whole number of pixels, so where the art starts within a pixel does
// not matter and the mask is exact. Any other mask allows for every start, and begins a pixel early.
constexpr std::uint32_t kBackwardsX = 1, kBackwardsY = 2, kSwapped = 4, kWhole = 8;
// How far the shaders' rounding can move an edge. It is less than kSampleNudgePixels, which moves the usual
// edges clear.
constexpr float kDoubt = 1.0f / 400;

// The texels along one axis that a pixel of the mask may show, as inclusive places in the piece with its
// gutter.
struct Axis {
  int texels;
  double pixels;
  bool backwards, whole;

  [[nodiscard]] int length() const { return static_cast<int>(whole ? std::round(pixels) : pixels + 3); }
  [[nodiscard]] std::pair<int, int> texelsAt(int pixel) const {
    constexpr double kMargin = 4 * kDoubt;
    const auto at = [&](double place) {
      return std::clamp(static_cast<int>(std::floor(place * texels / pixels)), -1, texels);
    };
    const int first = at(whole ? pixel + 0.5 : pixel - 1 - kMargin);
    const int last = whole ? first : at(pixel + kMargin);
    return backwards ? std::pair(texels - last, texels - first)
                     : std::pair(first + kAtlasGutter, last + kAtlasGutter);
  }
};

float areaOf(const PieceRecord& record) {
  const auto corner = [&](std::size_t i) {
    return glm::vec2(static_cast<std::int16_t>(record.corners.at(i)),
                     static_cast<std::int16_t>(record.corners.at(i) >> 16U));
  };
  const glm::vec2 first = corner(2) - corner(0);
  const glm::vec2 second = corner(3) - corner(1);
  return std::abs((first.x * second.y) - (first.y * second.x)) /
         (2 * kHullStepsPerTexel * kHullStepsPerTexel);
}

// For each plane, whether a pixel that shows any of these texels is in it.
std::array<bool, 4> planesOf(const Pixels& texels, std::pair<int, int> xs, std::pair<int, int> ys) {
  bool solid = false;
  bool soft = false;
  bool clear = false;
  for (int y = ys.first; y <= ys.second; ++y) {
    for (int x = xs.first; x <= xs.second; ++x) {
      const int alpha = texels.at(x, y).a;
      solid = solid || alpha == 255;
      soft = soft || (alpha > 0 && alpha < 255);
      clear = clear || alpha == 0;
    }
  }
  return {solid, soft, solid || soft, !soft && !clear};
}

}  // namespace

void PixelMasks::beginFrame(const Atlas& atlas, bool isCapture) {
  atlas_ = &atlas;
  isCapture_ = isCapture;
  pixelsMade_ = 0;
  if (!slots_.empty() && 2 * used_ < kSlots && bits_.size() < kMostWords) return;
  slots_.assign(kSlots, {});
  used_ = 0;
  bits_.reserve(2 * kMostWords);  // Only what is written takes memory.
  bits_.assign(kBlockSide, 0);
}

Footprint PixelMasks::place(std::uint32_t piece, const glm::mat2& pixelFromTexel, ScreenRect rect,
                            float anchorY) {
  const glm::vec2 size = rect.high - rect.low;
  const bool swapped = std::abs(pixelFromTexel[0].x) < std::abs(pixelFromTexel[0].y);
  const glm::vec2 steps(pixelFromTexel[swapped ? 1 : 0].x, pixelFromTexel[swapped ? 0 : 1].y);
  const glm::vec2 skew(pixelFromTexel[swapped ? 1 : 0].y, pixelFromTexel[swapped ? 0 : 1].x);
  const StoredPiece& source = atlas_->stored(piece);
  if (source.piece.isEditable) return {};
  const glm::vec2 stored = source.piece.size;
  const glm::vec2 texels = swapped ? glm::vec2(stored.y, stored.x) : stored;
  if (glm::dot(glm::abs(skew), texels) > kDoubt / 4 || std::max(size.x, size.y) > kLargestMaskSide ||
      size.x * size.y > kLargestArea || std::min(size.x, size.y) < 1)
    return {};

  const glm::vec2 start = rect.low - 0.5f - glm::vec2(kSampleNudgePixels, -kSampleNudgePixels);
  const glm::ivec2 first(ceilToInt(start.x), ceilToInt(start.y));
  const glm::vec2 fromEdge = 0.5f - glm::abs(glm::vec2(first) - start - 0.5f);
  const glm::vec2 scale = glm::abs(steps);
  const glm::vec2 wholeScale = glm::ivec2(scale + 0.5f);
  const glm::vec2 drift = glm::abs(scale - wholeScale) * texels;
  const bool whole = std::min(fromEdge.x, fromEdge.y) > kDoubt && std::max(drift.x, drift.y) < kDoubt / 4;
  const Key key{piece, source.shapeRevision,
                (steps.x < 0 ? kBackwardsX : 0) | (steps.y < 0 ? kBackwardsY : 0) | (swapped ? kSwapped : 0) |
                    (whole ? kWhole : 0),
                (scale * texels * kSizeSteps) + 0.5f};
  const glm::ivec2 corner = first - (whole ? 0 : 1);

  return {find(key), static_cast<std::int16_t>(corner.x), static_cast<std::int16_t>(corner.y), anchorY};
}

std::uint16_t PixelMasks::find(const Key& key) {
  const glm::uvec2 size = key.size;
  const std::uint32_t hash =
      (((key.piece * 16) + key.turn) * 0x9e3779b1U) + (size.x * 0x85ebca6bU) + (size.y * 0xc2b2ae35U);
  for (std::size_t index = hash >> (32 - kSlotBits);; index = (index + 1) % kSlots) {
    if (index == 0) continue;
    Slot& slot = slots_[index];
    if (slot.key.size.x == 0) {
      if (2 * used_ >= kSlots) return 0;
      slot.key = key;
      ++used_;
      if (!isCapture_) return 0;
    }
    if (slot.key != key) continue;
    if (slot.mask.columns == 0 && bits_.size() < kMostWords && (isCapture_ || pixelsMade_ < kPixelsPerFrame))
      slot.mask = build(key);
    return slot.mask.columns == 0 ? 0 : static_cast<std::uint16_t>(index);
  }
}

PixelMask PixelMasks::build(const Key& key) {
  const Pixels& texels = atlas_->texels(key.piece).pixels;
  const glm::ivec2 stored = atlas_->piece(key.piece).size;
  const auto has = [&](std::uint32_t bit) { return (key.turn & bit) != 0; };
  const glm::dvec2 pixels = glm::dvec2(key.size) / double{kSizeSteps};
  const Axis across{has(kSwapped) ? stored.y : stored.x, pixels.x, has(kBackwardsX), has(kWhole)};
  const Axis upwards{has(kSwapped) ? stored.x : stored.y, pixels.y, has(kBackwardsY), has(kWhole)};

  const auto blocks = [](const Axis& axis) { return (axis.length() + kBlockSide - 1) / kBlockSide; };
  const auto area = static_cast<float>(pixels.x * pixels.y);
  const auto hull = [&](std::size_t pass) {
    return areaOf(atlas_->stored(key.piece).records.at(pass)) * area /
           static_cast<float>(stored.x * stored.y);
  };
  PixelMask mask{blocks(across), blocks(upwards) * kBlockSide, {}, {hull(0), hull(1), area}};
  pixelsMade_ += across.length() * upwards.length();
  for (std::uint32_t& plane : mask.planes) {
    plane = static_cast<std::uint32_t>(bits_.size() + mask.rows);
    bits_.resize(bits_.size() + (static_cast<std::size_t>(mask.columns + 2) * mask.rows));
  }
  bits_.resize(bits_.size() + kBlockSide);
  for (int x = 0; x < across.length(); ++x) {
    const auto columns = across.texelsAt(x);
    const std::size_t start = static_cast<std::size_t>(x / kBlockSide) * mask.rows;
    for (int y = 0; y < upwards.length(); ++y) {
      const auto rows = upwards.texelsAt(y);
      const std::array<bool, 4> in =
          has(kSwapped) ? planesOf(texels, rows, columns) : planesOf(texels, columns, rows);
      for (std::size_t plane = 0; plane < in.size(); ++plane) {
        bits_[mask.planes.at(plane) + start + y] |= (in.at(plane) ? 1U : 0U) << (x % kBlockSide);
      }
    }
  }
  return mask;
}

}  // namespace relief::render
