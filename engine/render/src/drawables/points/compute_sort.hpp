// A stable radix sort in compute shaders, of entries that are a reference and a key.
#pragma once

#include "shading/uploader.hpp"

namespace relief::render {

inline constexpr Shader kRadixCountShader{"drawables/points/radix_count", Shader::Kind::Compute};
inline constexpr Shader kRadixScatterShader{"drawables/points/radix_scatter", Shader::Kind::Compute};

class ComputeSort {
 public:
  static constexpr std::size_t kEntryBytes = 8;

  // Calls fill(table) to have the `count` entries written, with keys up to `highest`. They end up in
  // `sorted`.
  template <class Fill>
  void sort(Table& sorted, std::uint32_t count, std::uint32_t highest, Slack slack, Uploader& uploader,
            Fill fill) {
    uploader.reserve(sorted, count * kEntryBytes, slack);
    uploader.reserve(scratch_, count * kEntryBytes, slack);
    const bool startsInScratch = passesFor(highest) % 2 == 1;
    Table& first = startsInScratch ? scratch_ : sorted;
    fill(first);
    runPasses(&first, startsInScratch ? &sorted : &scratch_, count, highest, uploader);
  }

  [[nodiscard]] std::size_t bytes() const { return scratch_.capacity() + counts_.capacity(); }

 private:
  [[nodiscard]] static std::uint32_t passesFor(std::uint32_t highest);
  void runPasses(Table* from, Table* to, std::uint32_t count, std::uint32_t highest, Uploader& uploader);

  Table scratch_{2, TableUse::Computed}, counts_{1, TableUse::Computed};
};

}  // namespace relief::render
