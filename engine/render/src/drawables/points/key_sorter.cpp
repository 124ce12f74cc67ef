#include "drawables/points/key_sorter.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/detail/vector_clones.hpp>
#include <utility>

namespace relief::render {
namespace {

constexpr std::size_t kDealtRange = 65536;

// Sorts the entries of `from` by their least significant digit first. The passes go back and forth between
// that and `to`, and `result` is one of the two.
void sortByDigits(std::span<std::uint64_t> from, std::span<std::uint64_t> to,
                  std::span<std::uint64_t> result) {
  constexpr int kWidestDigit = 12;  // Its counts stay in the first cache.
  std::uint32_t least = ~0U;
  std::uint32_t most = 0;
  for (const std::uint64_t entry : from) {
    least = std::min(least, keyOfEntry(entry));
    most = std::max(most, keyOfEntry(entry));
  }
  const int bits = least < most ? static_cast<int>(std::bit_width(most - least)) : 0;
  const int widest = std::clamp(static_cast<int>(std::bit_width(from.size())), 4, kWidestDigit);
  const int passes = std::max((bits + widest - 1) / widest, 1);
  const int digitBits = (bits + passes - 1) / passes;
  const std::uint32_t mask = (1U << digitBits) - 1;
  std::array<std::uint32_t, std::size_t{1} << kWidestDigit> places;
  for (int shift = 0; shift < bits; shift += digitBits, std::swap(from, to)) {
    const auto digitOf = [=](std::uint64_t entry) { return ((keyOfEntry(entry) - least) >> shift) & mask; };
    std::uint32_t* const end = std::fill_n(places.data(), mask + 1, 0U);
    for (const std::uint64_t entry : from) ++places[digitOf(entry)];
    std::exclusive_scan(places.data(), end, places.data(), 0U);
    for (const std::uint64_t entry : from) to[places[digitOf(entry)]++] = entry;
  }
  if (from.data() != result.data()) std::ranges::copy(from, result.begin());
}

// The buckets span the keys of a sample, so a few strays do not crowd all the rest into one. The highest key,
// which dead particles share, has the last bucket to itself.
class Buckets {
 public:
  Buckets(std::span<const std::uint64_t> entries, std::uint32_t highest, std::uint32_t count)
      : highest_(highest), last_(count - 1) {
    constexpr std::size_t kSamples = 256;
    std::uint32_t most = 0;
    for (std::size_t i = 0; i < entries.size(); i += entries.size() / kSamples) {
      if (keyOfEntry(entries[i]) == highest) continue;
      least_ = std::min(least_, keyOfEntry(entries[i]));
      most = std::max(most, keyOfEntry(entries[i]));
    }
    while (most > least_ && (most - least_) >> shift_ >= last_) ++shift_;
  }

  [[nodiscard]] std::uint32_t of(std::uint64_t entry) const {
    const std::uint32_t key = keyOfEntry(entry);
    return std::min((std::max(key, least_) - least_) >> shift_, last_ - 1) | (key == highest_ ? last_ : 0);
  }

 private:
  std::uint32_t highest_, last_, least_ = ~0U, shift_ = 0;
};

}  // namespace

KeySorter::Counts KeySorter::deal(std::span<const std::uint64_t> entries, std::uint32_t highest) {
  constexpr std::size_t kEntriesAhead = 16;
  const Buckets buckets(entries, highest, kBuckets);
  places_.assign(detail::rangesIn(entries.size(), kDealtRange), {});
  detail::forEachRange("count keys", entries.size(), kDealtRange, [&](std::size_t first, std::size_t end) {
    Counts counts{};
    for (const Buckets own = buckets; const std::uint64_t entry : entries.subspan(first, end - first))
      ++counts[own.of(entry)];
    places_[first / kDealtRange] = counts;
  });
  Counts ends{};
  for (std::uint32_t bucket = 0, next = 0; bucket < kBuckets; ends[bucket++] = next) {
    for (Counts& counts : places_) next += std::exchange(counts[bucket], next);
  }
  detail::forEachRange("deal keys", entries.size(), kDealtRange, [&](std::size_t first, std::size_t end) {
    Counts places = places_[first / kDealtRange];
    std::uint64_t* const target = scratch_.data();
    for (const Buckets own = buckets; const std::uint64_t entry : entries.subspan(first, end - first)) {
      std::uint64_t* const slot = target + places[own.of(entry)]++;
      *slot = entry;
      RELIEF_PREFETCH(slot + kEntriesAhead, 1);  // There are too many streams for the processor to follow.
    }
  });
  return ends;
}

void KeySorter::sort(std::span<std::uint64_t> entries, std::uint32_t highest, std::span<std::uint32_t> refs) {
  scratch_.resize(std::max(scratch_.size(), entries.size()));
  const auto copyRefs = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, refs.size()); ++i)
      refs[i] = static_cast<std::uint32_t>(entries[i]);
  };
  if (entries.size() <= kDealtRange) {
    sortByDigits(entries, std::span(scratch_).first(entries.size()), entries);
    copyRefs(0, entries.size());
    return;
  }
  const Counts ends = deal(entries, highest);
  detail::forEachPart("sort buckets", kBuckets, [&](std::size_t bucket) {
    const std::size_t first = bucket == 0 ? 0 : ends[bucket - 1];
    const std::span<std::uint64_t> own = entries.subspan(first, ends[bucket] - first);
    sortByDigits(std::span(scratch_).subspan(first, own.size()), own, own);
    copyRefs(first, ends[bucket]);
  });
}

}  // namespace relief::render
