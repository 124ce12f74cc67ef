#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <relief/core/radix_sort.hpp>

namespace relief {
namespace {

constexpr int kMaxDigitBits = 12;  // the counts of one digit fill 16 KiB, which stays in the first cache
constexpr std::size_t kInsertionLimit = 48;

void insertionSort(std::vector<SortEntry>& entries) {
  for (auto next = entries.begin(); next != entries.end(); ++next) {
    const auto place = std::ranges::upper_bound(entries.begin(), next, next->key, {}, &SortEntry::key);
    std::rotate(place, next, next + 1);
  }
}

void sortByDigit(const std::vector<SortEntry>& from, std::vector<SortEntry>& to, int shift, int bits) {
  std::array<std::uint32_t, std::size_t{1} << kMaxDigitBits> places;
  const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
  std::uint32_t* const end = std::fill_n(places.data(), mask + 1, 0U);
  for (const SortEntry& entry : from) ++places[(entry.key >> shift) & mask];
  std::exclusive_scan(places.data(), end, places.data(), 0U);
  for (const SortEntry& entry : from) to[places[(entry.key >> shift) & mask]++] = entry;
}

}  // namespace

void radixSort(std::vector<SortEntry>& entries, std::vector<SortEntry>& scratch) {
  scratch.reserve(entries.capacity());
  if (entries.size() <= kInsertionLimit) {
    insertionSort(entries);
    return;
  }
  std::uint64_t varying = 0;
  bool descends = false;
  for (std::size_t i = 1; i < entries.size(); ++i) {
    varying |= entries[i].key ^ entries[i - 1].key;
    descends |= entries[i].key < entries[i - 1].key;
  }
  if (!descends) return;

  scratch.resize(entries.size());
  const int widest = std::min(kMaxDigitBits, static_cast<int>(std::bit_width(entries.size())));
  while (varying != 0) {
    const int shift = std::countr_zero(varying);
    const std::uint64_t digit = (varying >> shift) & ((std::uint64_t{1} << widest) - 1);
    sortByDigit(entries, scratch, shift, static_cast<int>(std::bit_width(digit)));
    entries.swap(scratch);
    varying ^= digit << shift;
  }
}

}  // namespace relief
