// A stable radix sort in compute shaders, of entries that are a reference and a key.
#pragma once

#include "passes/painter.hpp"

namespace relief::render {

class ComputeSort {
 public:
  static constexpr std::size_t kEntryBytes = 8;

  explicit ComputeSort(gpu::Context& context)
      : scratch_(context, 2, gpu::Stage::Computed), counts_(context, 1, gpu::Stage::Computed) {}

  // Calls fill(table) to have the `count` entries written, with keys up to `highest`. They end up in
  // `sorted`.
  template <class Fill>
  void sort(gpu::Table& sorted, std::uint32_t count, std::uint32_t highest, gpu::Slack slack,
            Painter& painter, Fill fill) {
    painter.reserve(sorted, count * kEntryBytes, slack);
    painter.reserve(scratch_, count * kEntryBytes, slack);
    const bool startsInScratch = passesFor(highest) % 2 == 1;
    gpu::Table& first = startsInScratch ? scratch_ : sorted;
    fill(first);
    runPasses(&first, startsInScratch ? &sorted : &scratch_, count, highest, painter);
  }

  [[nodiscard]] std::size_t bytes() const { return scratch_.capacity() + counts_.capacity(); }

 private:
  [[nodiscard]] static std::uint32_t passesFor(std::uint32_t highest);
  void runPasses(const gpu::Table* from, const gpu::Table* to, std::uint32_t count, std::uint32_t highest,
                 Painter& painter);

  gpu::Table scratch_, counts_;
};

}  // namespace relief::render
