#include "drawables/points/compute_sort.hpp"

#include <bit>

namespace relief::render {
namespace {

constexpr std::uint32_t kDigitBits = 8;  // A group has a thread for each value of a digit.
static_assert(1U << kDigitBits == kThreadsPerGroup);
// Each group adds up the counts of all, so there are few.
constexpr std::uint32_t kMostGroups = 256, kLeastRounds = 16;

}  // namespace

std::uint32_t ComputeSort::passesFor(std::uint32_t highest) {
  return (static_cast<std::uint32_t>(std::bit_width(highest)) + kDigitBits - 1) / kDigitBits;
}

void ComputeSort::runPasses(Table* from, Table* to, std::uint32_t count, std::uint32_t highest,
                            Uploader& uploader) {
  const std::uint32_t allRounds = (count + kThreadsPerGroup - 1) / kThreadsPerGroup;
  const std::uint32_t rounds = std::max((allRounds + kMostGroups - 1) / kMostGroups, kLeastRounds);
  const std::uint32_t groups = (allRounds + rounds - 1) / rounds;
  const std::size_t threads = std::size_t{groups} * kThreadsPerGroup;
  uploader.reserve(counts_, threads * sizeof(std::uint32_t), Slack::Quarter);
  for (std::uint32_t pass = 0; pass < passesFor(highest); ++pass, std::swap(from, to)) {
    for (const Shader* shader : {&kRadixCountShader, &kRadixScatterShader})
      uploader.compute({shader, threads, {count, pass * kDigitBits, rounds, groups}, {from, to, &counts_}});
  }
}

}  // namespace relief::render
