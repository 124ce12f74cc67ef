#include "bounce/probe_table.hpp"

#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr std::uint32_t kHeaderRows = kMostGridChunks.x * kMostGridChunks.y * kMostGridChunks.z;
constexpr std::uint32_t kRowsPerProbe = 2 + 8;

std::uint32_t rowsOf(const ShownBlock& shown) {
  return static_cast<std::uint32_t>((shown.block->probes.size() * kRowsPerProbe) +
                                    shown.block->pockets.size());
}

}  // namespace

// New blocks go at the end. When that is full, all are laid out again with no gaps.
void ProbeTable::update(ShownBlocks& blocks, glm::ivec3 firstChunk, glm::ivec3 chunks, Uploader& uploader) {
  std::size_t allRows = kHeaderRows;
  std::size_t newRows = 0;
  for (const auto& [chunk, shown] : blocks) {
    allRows += rowsOf(shown);
    newRows += shown.firstRow == 0 ? rowsOf(shown) : 0;
  }
  if (endRow_ == 0 || (endRow_ + newRows) * sizeof(glm::uvec4) > table.capacity()) {
    uploader.renew(table, (allRows + (allRows / 4)) * sizeof(glm::uvec4));
    for (auto& [chunk, shown] : blocks) shown.firstRow = 0;
    endRow_ = kHeaderRows;
    sentHeader_.clear();
  }
  const auto send = [&](std::size_t row, std::span<const glm::uvec4> rows) {
    uploader.write(table, row * sizeof(glm::uvec4), std::as_bytes(rows));
  };
  for (auto& [chunk, shown] : blocks) {
    if (shown.firstRow == 0) {
      shown.firstRow = std::exchange(endRow_, endRow_ + rowsOf(shown));
      shown.hasNewColors = true;
      rows_.clear();
      for (const Probe& probe : shown.block->probes) appendRows(rows_, probe.planes);
      send(shown.firstRow + shown.colors.size(), rows_);
    }
    if (std::exchange(shown.hasNewColors, false)) send(shown.firstRow, shown.colors);
  }

  rows_.assign(static_cast<std::size_t>(chunks.x) * chunks.y * chunks.z, glm::uvec4(0));
  for (const auto& [chunk, shown] : blocks) {
    const glm::ivec3 place = chunk - firstChunk;
    if (place != glm::clamp(place, glm::ivec3(0), chunks - 1)) continue;
    // A block with no probes has no rows to be read.
    const std::uint32_t first = shown.colors.empty() ? 0 : shown.firstRow;
    rows_[(((place.z * chunks.y) + place.y) * chunks.x) + place.x] = {
        first, shown.block->lowLevel, shown.block->endLevel, first + shown.colors.size()};
  }
  if (rows_ == sentHeader_) return;
  send(0, rows_);
  sentHeader_ = rows_;
}

}  // namespace relief::render
