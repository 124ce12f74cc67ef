// What the cards that skip the sort share, whether the processor or a shader places them.
#pragma once

#include <array>

#include "drawables/quads/surface.hpp"
#include "drawables/sprites/sprite_store.hpp"
#include "order/sorted_items.hpp"

namespace relief::render {

// Returns the level of the key of a card at the sprite's position, moved `offset` along the normal.
[[nodiscard]] inline std::int64_t cardLevelOf(const SpriteRecord& sprite, const VisibleSet& visible,
                                              double offset = 0) {
  const glm::vec3 normal = visible.cards.normal;
  const double towardsViewer = glm::dot(glm::dvec3(normal), glm::dvec3(sprite.position)) -
                               (sprite.forward * glm::dot(normal, visible.view.frame.axis)) + offset;
  return std::isfinite(towardsViewer) ? levelAt(towardsViewer) : 0;
}

// A card with more than this share of its height below its pivot has a skirt.
[[nodiscard]] inline float skirtShareOf(const Surface& surface, const VisibleSet& visible) {
  return !visible.cards.isLevel && surface.hasGround() ? 1e-4f : std::numeric_limits<float>::max();
}
[[nodiscard]] inline bool hasSkirt(float low, float high, float skirtShare) {
  return low < skirtShare * (low - high);
}

// What a few cards tell of a crowd that the processor does not cull.
struct CardSample {
  // `positionOf` returns the position of the card with that index, or null for a sprite of another kind.
  template <class PositionOf>
  CardSample(const ViewConstants& view, std::uint64_t size, std::uint64_t samples, PositionOf positionOf) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b9;  // A fixed stride could fall on one column of a grid.
    std::uint64_t found = 0;
    for (std::uint64_t i = 0; i < samples; ++i) {
      const glm::vec3* position = positionOf((((i * kGoldenRatio) & ~0U) * size) >> 32U);
      found += position != nullptr && addIfInView(view, *position) ? 1 : 0;
    }
    inView = static_cast<std::size_t>(size * found / samples);
  }

  // Makes room for all cards whose art reaches so far from positions in that box. It returns false if the box
  // is so much deeper than the sample that the depth buffer would lose by spanning it.
  bool widenDepths(const Bounds& positions, double reach, VisibleSet& visible) const;

  std::size_t inView = 0;  // This is an estimate for the whole crowd.

 private:
  bool addIfInView(const ViewConstants& view, glm::vec3 position);

  float nearest_ = std::numeric_limits<float>::max(), farthest_ = std::numeric_limits<float>::lowest();
};

// The planes of cards in which something lies that has a depth bias. Levels that are far apart can share a
// plane, which only costs time.
struct TakenPlanes {
  static constexpr std::uint32_t kShift = 5;  // A plane has more levels than a card is biased by.
  static constexpr std::uint32_t kCount = 1U << 16U;

  [[nodiscard]] static std::uint32_t planeOf(std::int64_t level) {
    return (static_cast<std::uint32_t>(level) >> kShift) % kCount;
  }
  void takeAround(std::int64_t level) {
    isAny = true;
    for (const std::int64_t side : {-1, 0, 1}) {
      const std::uint32_t plane = planeOf(level + (side * (1 << kShift)));
      words[plane / 32] |= 1U << (plane % 32);
    }
  }
  [[nodiscard]] bool has(std::int64_t level) const {
    return ((words[planeOf(level) / 32] >> (planeOf(level) % 32)) & 1U) != 0;
  }

  std::array<std::uint32_t, kCount / 32> words{};
  bool isAny = false;
};

// This is clipDepth() of shaders/order/depth.glsl, for a card with no bias. Its clip z is
// atMiddle(layer) + (level - middle) * perLevel. That sum is in floats, which a compute shader rounds alike.
struct CardDepths {
  explicit CardDepths(const SortedItems& sorted) : sorted_(sorted) {
    const DepthRange& depths = sorted.depths;
    const double alongAxis = glm::dot(sorted.cards.normal, sorted.view.frame.axis);
    const double ofOrigin = glm::dot(glm::dvec3(sorted.cards.normal), sorted.view.origin);
    const double clipPerDepth = 2 / (double{depths.farDepth - depths.nearDepth} * depths.layerSlots);
    // The cards are within so many units of the view origin, and their levels must not wrap round.
    constexpr double kFarthest = 16000;
    middle = levelAt(ofOrigin +
                     std::clamp(alongAxis * (depths.nearDepth + depths.farDepth) / 2, -kFarthest, kFarthest));
    perLevel = static_cast<float>(clipPerDepth / (kLevelsPerUnit * alongAxis));
    const double depth =
        (towardsViewerOf(static_cast<std::uint64_t>(middle) << kTieBits) - ofOrigin) / alongAxis;
    inSlot_ = (depth - depths.nearDepth) * clipPerDepth;
  }

  [[nodiscard]] float atMiddle(int layer) const {
    const int slots = sorted_.depths.layerSlots;
    return static_cast<float>((2.0 * (slots - 1 - sorted_.slotOf(layer)) / slots) - 1 + inSlot_);
  }

  std::int64_t middle = 0;
  float perLevel = 0;

 private:
  const SortedItems& sorted_;
  double inSlot_ = 0;
};

}  // namespace relief::render
