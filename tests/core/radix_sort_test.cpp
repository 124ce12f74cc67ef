#include <algorithm>
#include <relief/core/radix_sort.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

std::vector<SortEntry> entriesUnder(std::uint64_t mask, std::size_t count) {
  std::mt19937_64 random(mask + count);
  std::vector<SortEntry> entries(count);
  for (std::size_t i = 0; i < count; ++i) entries[i] = {random() & mask, i};
  return entries;
}

TEST_CASE("the sort agrees with a stable sort, whichever bits vary") {
  std::vector<SortEntry> scratch;
  for (const std::uint64_t mask : {0ULL, 3ULL, 0x8000000000000001ULL, 0x00ff00000ff00000ULL, ~0ULL}) {
    for (const std::size_t count : {0, 1, 48, 49, 5000}) {
      CAPTURE(mask, count);
      std::vector<SortEntry> entries = entriesUnder(mask, count);
      std::vector<SortEntry> expected = entries;
      std::ranges::stable_sort(expected, {}, &SortEntry::key);
      radixSort(entries, scratch);
      CHECK(std::ranges::equal(
          entries, expected, [](SortEntry a, SortEntry b) { return a.key == b.key && a.value == b.value; }));
    }
  }
}

TEST_CASE("a second sort of as many entries allocates nothing") {
  std::vector<SortEntry> entries = entriesUnder(~0ULL, 1000);
  std::vector<SortEntry> scratch;
  radixSort(entries, scratch);
  std::ranges::reverse(entries);
  const std::size_t before = allocations();
  radixSort(entries, scratch);
  const std::size_t after = allocations();
  CHECK(after == before);
}

}  // namespace
}  // namespace relief::test
