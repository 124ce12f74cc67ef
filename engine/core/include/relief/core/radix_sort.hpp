// A stable sort on 64-bit keys, in time proportional to the entries and to the key bits that vary.
#pragma once

#include <cstdint>
#include <vector>

namespace relief {

struct SortEntry {
  std::uint64_t key;
  std::uint64_t value;
};

// Sorts by ascending key. The two vectors may swap their storage; once `scratch` has served entries of this
// capacity, nothing is allocated.
void radixSort(std::vector<SortEntry>& entries, std::vector<SortEntry>& scratch);

}  // namespace relief
