// A stable sort on 64-bit keys, in time proportional to the entries and to the key bits that vary.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace relief {

struct SortEntry {
  std::uint64_t key;
  std::uint64_t value;
};

// A key that rises with a float of either sign.
[[nodiscard]] inline std::uint32_t risingBits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value + 0.0f);
  return value < 0 ? ~bits : bits | (1U << 31U);
}

// Sorts by ascending key. The two vectors may swap their storage; once `scratch` has served entries of this
// capacity, nothing is allocated.
void radixSort(std::vector<SortEntry>& entries, std::vector<SortEntry>& scratch);

}  // namespace relief
