#include "drawables/sprites/card_levels.hpp"

#include <bit>
#include <cstring>
#include <relief/core/detail/vector_clones.hpp>

#include "order/depth_key.hpp"

namespace relief::render {
namespace {

constexpr std::uint32_t kCardRef =
    QuadEntry::kOwnDepth | (static_cast<std::uint32_t>(Part::Whole) << QuadEntry::kPartShift);
constexpr float kBeyondFarPlane = 2;

#if RELIEF_VECTOR_EXTENSIONS
using FourFloats = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));
using FourWords = std::uint32_t __attribute__((vector_size(16)));
using FourDoubles = double __attribute__((vector_size(32)));
using EightWords = std::uint32_t __attribute__((vector_size(32)));

template <class Vector>
[[gnu::always_inline]] inline Vector vectorAt(const void* address) {
  Vector vector;
  std::memcpy(&vector, address, sizeof(vector));
  return vector;
}

[[gnu::always_inline]] inline FourFloats sizesOf(FourFloats numbers) {
  return std::bit_cast<FourFloats>(std::bit_cast<FourInts>(numbers) & 0x7fffffff);
}

// The sprites' number is a multiple of four. It returns the end of the doubts that it has written.
RELIEF_VECTOR_CLONES std::uint32_t* findLevelsByFours(std::span<const SpriteInstance> sprites,
                                                      const CardProjection& view, std::int32_t* levels,
                                                      std::uint32_t* doubts) {
  // Both sets of limits are taken about one middle, with a margin for the rounding of that.
  constexpr float kMargin = 1.0f / (1 << 18);
  const auto middleOf = [&](int axis) { return (view.outer[axis] - view.outer[axis + 2]) / 2; };
  const auto marginOf = [&](int axis) {
    return kMargin * (std::abs(view.outer[axis]) + std::abs(view.outer[axis + 2]));
  };
  const auto innerOf = [&](int axis) {
    return std::min(view.inner[axis] - middleOf(axis), view.inner[axis + 2] + middleOf(axis)) -
           marginOf(axis);
  };
  const auto outerOf = [&](int axis) { return view.outer[axis] - middleOf(axis) + marginOf(axis); };
  const auto [middleX, middleY, innerX, innerY, outerX, outerY] =
      std::array{middleOf(0), middleOf(1), innerOf(0), innerOf(1), outerOf(0), outerOf(1)};

  // A level is rounded as levelAt() does it, so that a pan changes no tie. From 2^35 on a double has 17 bits
  // after its point, so the whole number can be read from its bits with no conversion.
  constexpr double kBase = 0x1p35;
  constexpr std::uint32_t kTopOfBase = std::bit_cast<std::uint64_t>(kBase) >> 48U;
  const double toBase = kBase - static_cast<double>(view.originLevel - kFarthestCardLevel);
  const CardProjection own = view;
  for (std::uint32_t i = 0; i < sprites.size(); i += 4) {
    const auto at = [&](std::size_t next) { return vectorAt<FourFloats>(&sprites[i + next]); };
    const FourFloats firstXy = __builtin_shufflevector(at(0), at(1), 0, 4, 1, 5);
    const FourFloats lastXy = __builtin_shufflevector(at(2), at(3), 0, 4, 1, 5);
    const FourFloats x = __builtin_shufflevector(firstXy, lastXy, 0, 1, 4, 5);
    const FourFloats y = __builtin_shufflevector(firstXy, lastXy, 2, 3, 6, 7);
    const FourFloats z =
        __builtin_shufflevector(__builtin_shufflevector(at(0), at(1), 2, 6, 3, 7),
                                __builtin_shufflevector(at(2), at(3), 2, 6, 3, 7), 0, 1, 4, 5);
    const auto along = [&](const glm::vec3& row) {
      return (row.x * (x - own.origin.x)) + (row.y * (y - own.origin.y)) + (row.z * (z - own.origin.z));
    };
    const FourFloats across = sizesOf(along(own.rowX) - middleX);
    const FourFloats up = sizesOf(along(own.rowY) - middleY);

    const FourDoubles towards = (own.normal.x * kLevelsPerUnit * __builtin_convertvector(x, FourDoubles)) +
                                (own.normal.y * kLevelsPerUnit * __builtin_convertvector(y, FourDoubles)) +
                                (own.normal.z * kLevelsPerUnit * __builtin_convertvector(z, FourDoubles));
    const auto words = __builtin_bit_cast(EightWords, (towards + (kLevelOffset + 0.5)) + toBase);
    const FourWords low = __builtin_shufflevector(words, words, 0, 2, 4, 6);
    const FourWords high = __builtin_shufflevector(words, words, 1, 3, 5, 7);
    const auto level = std::bit_cast<FourInts>(((high << 15U) | (low >> 17U)) - kFarthestCardLevel);

    const FourInts isIn = (across < innerX) & (up < innerY) & (high >> 16U == kTopOfBase);
    const FourInts isInDoubt = ~(isIn | (across > outerX) | (up > outerY));
    const FourInts found = isIn ? level : kNoCard - isInDoubt;
    std::memcpy(levels + i, &found, sizeof(found));
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(isInDoubt);
    if ((halves[0] | halves[1]) != 0) [[unlikely]]
      *doubts++ = i;
  }
  return doubts;
}
#endif

RELIEF_VECTOR_CLONES void tallyLevels(std::span<const std::int32_t> levels, CardTally& tally) {
  std::uint32_t least = ~0U;  // Counted from the lowest that a card can have, no other is less than a card's.
  std::int32_t highest = tally.highest;
  std::uint32_t count = 0;
  // Clang 19 does not instantiate an iterator's constructor that only a cloned function calls.
  for (std::size_t i = 0; i < levels.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const std::int32_t level = levels[i];
    least = std::min(least, static_cast<std::uint32_t>(level) + kFarthestCardLevel);
    highest = std::max(highest, level);
    count += level != kNoCard ? 1 : 0;
  }
  tally.lowest = static_cast<std::int32_t>(least - kFarthestCardLevel);
  tally.highest = highest;
  tally.count = count;
}

}  // namespace

std::span<const std::uint32_t> findCardLevels(std::span<const SpriteInstance> sprites,
                                              [[maybe_unused]] const CardProjection& view,
                                              std::int32_t* levels, std::uint32_t* doubts) {
  std::size_t done = 0;
  std::uint32_t* end = doubts;
#if RELIEF_VECTOR_EXTENSIONS
  done = sprites.size() / 4 * 4;
  end = findLevelsByFours(sprites.first(done), view, levels, doubts);
#endif
  std::fill(levels + done, levels + sprites.size(), kCardInDoubt);
  for (; done < sprites.size(); done += 4) *end++ = static_cast<std::uint32_t>(done);
  return {doubts, end};
}

Bounds boundsOfCards(std::span<const SpriteInstance> sprites) {
  glm::vec3 low(std::numeric_limits<float>::infinity());
  glm::vec3 high = -low;
#if RELIEF_VECTOR_EXTENSIONS
  // A record's number is a denormal float, which some processors are slow to compare.
  constexpr FourInts kPositionAlone{-1, -1, -1, 0};
  // Four boxes grow side by side, so that none waits for its last step.
  std::array<FourFloats, 4> lows{};
  std::array<FourFloats, 4> highs{};
  lows.fill(FourFloats{} + low.x);
  highs.fill(FourFloats{} + high.x);
  // The last sprites were written last, so they are the likeliest to be in a cache.
  for (; sprites.size() >= 4; sprites = sprites.first(sprites.size() - 4)) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      const auto position =
          std::bit_cast<FourFloats>(vectorAt<FourInts>(&sprites.last(4)[i]) & kPositionAlone);
      lows[i] = position < lows[i] ? position : lows[i];
      highs[i] = highs[i] < position ? position : highs[i];
    }
  }
  for (std::size_t i = 0; i < 4; ++i) {
    low = glm::min(low, glm::vec3(std::bit_cast<glm::vec4>(lows[i])));
    high = glm::max(high, glm::vec3(std::bit_cast<glm::vec4>(highs[i])));
  }
#endif
  for (const SpriteInstance& sprite : sprites) {
    low = glm::min(low, sprite.position);
    high = glm::max(high, sprite.position);
  }
  return {low, high};
}

CardTally tallyOfCards(std::span<const std::int32_t> levels) {
  CardTally tally;
  tallyLevels(levels, tally);
  return tally;
}

QuadEntry CardDepthRule::entryOf(std::uint32_t index, std::int32_t level) const {
  const float depth =
      level == kNoCard ? kBeyondFarPlane : atMiddle + (static_cast<float>(level - middle) * perLevel);
  return {kCardRef | index, std::bit_cast<std::uint32_t>(depth)};
}

void CardDepthRule::writeBackwards(std::uint32_t first, std::span<const std::int32_t> levels,
                                   QuadEntry* entries) const {
  auto left = static_cast<std::uint32_t>(levels.size());
#if RELIEF_VECTOR_EXTENSIONS
  const CardDepthRule own = *this;
  FourWords refs = FourWords{1, 2, 3, 4} * ~0U + ((kCardRef | first) + left);
  for (; left >= 4; left -= 4, entries += 4, refs -= 4) {
    const auto forwards = vectorAt<FourInts>(&levels[left - 4]);
    const FourInts level = __builtin_shufflevector(forwards, forwards, 3, 2, 1, 0);
    const auto fromMiddle =
        std::bit_cast<FourInts>(std::bit_cast<FourWords>(level) - static_cast<std::uint32_t>(own.middle));
    const FourFloats depth = own.atMiddle + (__builtin_convertvector(fromMiddle, FourFloats) * own.perLevel);
    const auto bits = std::bit_cast<FourWords>(level == kNoCard ? kBeyondFarPlane : depth);
    const std::array pairs{__builtin_shufflevector(refs, bits, 0, 4, 1, 5),
                           __builtin_shufflevector(refs, bits, 2, 6, 3, 7)};
    std::memcpy(static_cast<void*>(entries), pairs.data(), sizeof(pairs));
  }
#endif
  while (left-- > 0) *entries++ = entryOf(first + left, levels[left]);
}

}  // namespace relief::render
