#include "passes/motes/compute_sort.hpp"

#include <bit>

namespace relief::render {
namespace {

constexpr std::uint32_t kDigitBits = 8;  // a group has a thread for each value of a digit
static_assert(1U << kDigitBits == kThreadsPerGroup);
// Each group adds up the counts of all, so there are few.
constexpr std::uint32_t kMostGroups = 256, kLeastRounds = 16;

}  // namespace

std::uint32_t ComputeSort::passesFor(std::uint32_t highest) {
  return (static_cast<std::uint32_t>(std::bit_width(highest)) + kDigitBits - 1) / kDigitBits;
}

void ComputeSort::runPasses(const gpu::Table* from, const gpu::Table* to, std::uint32_t count,
                            std::uint32_t highest, Painter& painter) {
  const std::uint32_t allRounds = (count + kThreadsPerGroup - 1) / kThreadsPerGroup;
  const std::uint32_t rounds = std::max((allRounds + kMostGroups - 1) / kMostGroups, kLeastRounds);
  const std::uint32_t groups = (allRounds + rounds - 1) / rounds;
  const std::size_t threads = std::size_t{groups} * kThreadsPerGroup;
  painter.reserve(counts_, threads * sizeof(std::uint32_t));
  counts_.bindAsStorage(2);
  for (std::uint32_t pass = 0; pass < passesFor(highest); ++pass, std::swap(from, to)) {
    from->bindAsStorage(0);
    to->bindAsStorage(1);
    for (const Shader shader : {Shader::RadixCount, Shader::RadixScatter})
      painter.compute({shader}, threads, {count, pass * kDigitBits, rounds, groups});
  }
}

}  // namespace relief::render
