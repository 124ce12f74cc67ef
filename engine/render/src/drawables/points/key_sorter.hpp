// A stable radix sort of entries that hold a key above a reference. A long run is first dealt into buckets
// that fit the cache, and both steps are shared among the job threads.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace relief::render {

[[nodiscard]] inline std::uint32_t keyOfEntry(std::uint64_t entry) {
  return static_cast<std::uint32_t>(entry >> 32U);
}

class KeySorter {
 public:
  // No key is above `highest`. Unless `refs` is empty, it gets the references of the first sorted entries.
  void sort(std::span<std::uint64_t> entries, std::uint32_t highest, std::span<std::uint32_t> refs);

 private:
  static constexpr std::uint32_t kBuckets = 256;
  using Counts = std::array<std::uint32_t, kBuckets>;

  // Deals the entries into `scratch_`, and returns where each bucket ends.
  Counts deal(std::span<const std::uint64_t> entries, std::uint32_t highest);

  std::vector<std::uint64_t> scratch_;
  std::vector<Counts> places_;  // Each range of the entries has its own.
};

}  // namespace relief::render
