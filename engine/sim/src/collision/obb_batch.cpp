#include <algorithm>
#include <cstring>
#include <relief/core/assert.hpp>
#include <relief/core/detail/vector_clones.hpp>

#include "collision/overlap_kernel.hpp"

namespace relief::sim {

#if RELIEF_VECTOR_EXTENSIONS
namespace {

// Vectors go by reference, because how one is passed by value depends on the instructions in use.
struct EightLanes {
  using Number = float __attribute__((vector_size(32)));
  using Mask = int __attribute__((vector_size(32)));

  [[gnu::always_inline]] static void magnitude(const Number& value, Number& result) {
    result = reinterpret_cast<Number>(reinterpret_cast<Mask>(value) & 0x7fffffff);
  }
  // Eight pairs are seldom all apart, and asking costs a misprediction when they are.
  static constexpr bool none(const Mask& /*hits*/) { return false; }
};

using Eight = EightLanes::Number;
using Four = float __attribute__((vector_size(16)));

// Four numbers of each of eight boxes, from the `first`, become four vectors.
[[gnu::always_inline]] inline void loadFour(const std::array<const Obb*, 8>& boxes, std::size_t first,
                                            Eight* numbers) {
  std::array<Eight, 4> rows;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    Four low;
    Four high;
    std::memcpy(&low, reinterpret_cast<const char*>(boxes[i]) + (first * sizeof(float)), sizeof(low));
    std::memcpy(&high, reinterpret_cast<const char*>(boxes[i + 4]) + (first * sizeof(float)), sizeof(high));
    rows[i] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
  }
  const Eight a = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
  const Eight b = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
  const Eight c = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
  const Eight d = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
  numbers[first] = __builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13);
  numbers[first + 1] = __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15);
  numbers[first + 2] = __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13);
  numbers[first + 3] = __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15);
}

// The count of pairs is a multiple of 8.
RELIEF_VECTOR_CLONES void testEights(const Obb* boxes, std::span<const IndexPair> pairs, CollisionSpace space,
                                     std::uint8_t* hits) {
  constexpr std::size_t kPairsAhead = 16;
  for (std::size_t at = 0; at < pairs.size(); at += 8) {
    std::array<std::array<const Obb*, 8>, 2> sides;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < 8; ++lane) {
      sides[0][lane] = boxes + pairs[at + lane].first;
      sides[1][lane] = boxes + pairs[at + lane].second;
      const IndexPair later = pairs[std::min(at + lane + kPairsAhead, pairs.size() - 1)];
      RELIEF_PREFETCH(&boxes[later.first].axes[1]);
      RELIEF_PREFETCH(&boxes[later.second].axes[1]);
    }
    std::array<BoxNumbers<Eight>, 2> numbers;
#pragma GCC unroll 8
    for (std::size_t part = 0; part < 8; ++part)
      loadFour(sides[part / 4], std::min<std::size_t>(4 * (part % 4), 11), numbers[part / 4].data());
    EightLanes::Mask hit = EightLanes::Mask{} + 1;
    OverlapKernel<EightLanes>::test(numbers[0], numbers[1], space, hit);
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < 8; ++lane) hits[at + lane] = static_cast<std::uint8_t>(hit[lane]);
  }
}

}  // namespace
#endif

void overlaps(std::span<const Obb> boxes, std::span<const IndexPair> pairs, CollisionSpace space,
              std::span<std::uint8_t> hits) {
  expect(hits.size() == pairs.size(), "SizesDiffer", "there must be one result for each pair");
  std::uint32_t highest = 0;
  for (const IndexPair pair : pairs)
    highest = std::max(highest, pair.first > pair.second ? pair.first : pair.second);
  expect(pairs.empty() || highest < boxes.size(), "NoSuchBox", "a pair names a box that is not there");
#if RELIEF_VECTOR_EXTENSIONS
  const std::size_t whole = pairs.size() / 8 * 8;
  testEights(boxes.data(), pairs.first(whole), space, hits.data());
#else
  const std::size_t whole = 0;
#endif
  for (std::size_t i = whole; i < pairs.size(); ++i)
    hits[i] = overlaps(boxes[pairs[i].first], boxes[pairs[i].second], space) ? 1 : 0;
}

}  // namespace relief::sim
