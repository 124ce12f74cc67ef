// The loops that run over a whole crowd, four numbers at a time. They keep one level for each sprite, whether
// it is in view or not, so that none of them has to branch.
#pragma once

#include <limits>
#include <span>

#include "drawables/quads/quad_records.hpp"
#include "drawables/sprites/sprite_store.hpp"

namespace relief::render {

// A level counts from that of the view origin, and is less than this far from it.
inline constexpr std::int32_t kFarthestCardLevel = 1 << 30;
// These stand in for a level. The first says that the sprite is not drawn the short way.
inline constexpr std::int32_t kNoCard = std::numeric_limits<std::int32_t>::min(), kCardInDoubt = kNoCard + 1;

struct CardProjection {
  glm::vec3 origin, rowX, rowY;  // The rows give pixels from a place that counts from `origin`.
  glm::dvec3 normal;
  std::int64_t originLevel;
  // A sprite within the first limits is in view whatever its art, and one outside the second is not. They are
  // for x, y, -x and -y.
  glm::vec4 inner{std::numeric_limits<float>::max()}, outer{std::numeric_limits<float>::lowest()};
};

// Writes the level of each sprite, as if it were a plain card. It returns the first number of each group of
// four in which any is in doubt, and `doubts` must have room for all groups.
std::span<const std::uint32_t> findCardLevels(std::span<const SpriteInstance> sprites,
                                              const CardProjection& view, std::int32_t* levels,
                                              std::uint32_t* doubts);

// Returns the box round their positions. It passes over a coordinate that is not a number.
[[nodiscard]] Bounds boundsOfCards(std::span<const SpriteInstance> sprites);

struct CardTally {
  std::int32_t lowest = kFarthestCardLevel, highest = -kFarthestCardLevel;
  std::uint32_t count = 0;
};

[[nodiscard]] CardTally tallyOfCards(std::span<const std::int32_t> levels);

// A card's clip z is atMiddle + (level - middle) * perLevel. See CardDepths.
struct CardDepthRule {
  float atMiddle;
  std::int32_t middle;
  float perLevel;

  // A sprite that is no card goes beyond the far plane, where it is clipped away.
  [[nodiscard]] QuadEntry entryOf(std::uint32_t index, std::int32_t level) const;
  // Does that for sprites whose indices count up from `first`, and writes their entries from the last to the
  // first.
  void writeBackwards(std::uint32_t first, std::span<const std::int32_t> levels, QuadEntry* entries) const;
};

}  // namespace relief::render
