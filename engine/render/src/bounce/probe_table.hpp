// The probes as shaders/lighting/probes.glsl reads them. The table starts with a row for each chunk of the
// grid: the row of its block's colours, its lowLevel and endLevel, and the row of its planes. The blocks
// follow. A block's colours are two rows for each probe, and then one for each pocket.
#pragma once

#include <map>

#include "bounce/probe_block.hpp"
#include "bounce/probe_grid.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

// The grid has at most so many chunks each way.
inline constexpr glm::ivec3 kMostGridChunks{22, 22, 16};

// A block that is on show.
struct ShownBlock {
  std::unique_ptr<ProbeBlock> block;
  std::vector<glm::uvec4> colors;
  std::uint32_t firstRow = 0;  // This is 0 until it has a place in the table.
  bool hasNewColors = false;
  bool isStale = false;
};

struct ChunkOrder {
  bool operator()(glm::ivec3 a, glm::ivec3 b) const {
    return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
  }
};
using ShownBlocks = std::map<glm::ivec3, ShownBlock, ChunkOrder>;

class ProbeTable {
 public:
  // Sends what has changed, for a grid of those chunks.
  void update(ShownBlocks& blocks, glm::ivec3 firstChunk, glm::ivec3 chunks, Uploader& uploader);

  Table table{4, TableUse::Shared};

 private:
  std::uint32_t endRow_ = 0;
  std::vector<glm::uvec4> rows_, sentHeader_;
};

}  // namespace relief::render
