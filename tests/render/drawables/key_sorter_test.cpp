// The sort of particles and splats, against the standard library's.
#include "drawables/points/key_sorter.hpp"

#include <algorithm>

#include "support/test.hpp"

namespace relief::test {
namespace {

TEST_CASE("keys sort stably, however they are spread and on any number of threads") {
  constexpr std::uint32_t kHighest = (1U << 30U) - 1;
  const JobThreads threads(GENERATE(1, 3));
  const int spread = GENERATE(1, 300, 1 << 21, 1 << 30);
  render::KeySorter sorter;
  for (const std::size_t count : {0, 1, 500, 70'001}) {
    CAPTURE(spread, count);
    Random random(spread);
    std::vector<std::uint64_t> entries;
    for (std::uint64_t i = 0; i < count; ++i) {
      // Some are dead, and a few stray far from the rest.
      std::uint64_t key = random.oneIn(5) ? kHighest : ((kHighest - spread + 1) / 2) + random.below(spread);
      if (random.oneIn(3000)) key = random.below(kHighest);
      entries.push_back((key << 32U) | (count - i));
    }
    std::vector<std::uint64_t> expected = entries;
    std::ranges::stable_sort(expected, {}, render::keyOfEntry);
    std::vector<std::uint32_t> refs(count / 2);
    sorter.sort(entries, kHighest, refs);
    CHECK(std::ranges::equal(entries, expected));
    CHECK(std::equal(refs.begin(), refs.end(), expected.begin(),
                     [](std::uint32_t ref, std::uint64_t entry) { return ref == (entry & ~0U); }));
  }
}

}  // namespace
}  // namespace relief::test
