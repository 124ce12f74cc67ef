#include "content/tiled/odd_diamonds.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

namespace relief::game {
namespace {

int longestSideOf(const Tileset& tileset) {
  glm::ivec2 size = tileset.tileSize;
  for (const auto& [index, tile] : tileset.tiles) {
    if (tile.image && tile.image->pixels)
      size = glm::max(size, tile.rect.size.x > 0 ? tile.rect.size : tile.image->pixels->size());
  }
  return tileset.fillsCell ? 0 : std::max(size.x, size.y);
}

// The top left corner of what Tiled paints: the chunks of 16 cells that hold tiles, and room for those tiles.
glm::dvec2 startOfPainting(const TiledMap& map, const TiledLayer& layer, double originX) {
  glm::ivec2 low(std::numeric_limits<int>::max());
  int lastRow = -low.y;
  std::vector<bool> isUsed(map.tilesets.size() + 1);
  for (const CellBlock& block : layer.blocks) {
    for (int i = 0; i < std::ssize(block.cells); ++i) {
      if (block.cells[i].id() == 0) continue;
      const glm::ivec2 cell = block.origin + glm::ivec2(i % block.size.x, i / block.size.x);
      low = glm::min(low, cell & ~15);
      lastRow = std::max(lastRow, cell.y | 15);
      isUsed[std::ranges::upper_bound(map.tilesets, block.cells[i].id(), {}, &Tileset::firstGid) -
             map.tilesets.begin()] = true;
    }
  }
  glm::dvec2 offset(0);
  int longest = 0;
  for (std::size_t i = 0; i < map.tilesets.size(); ++i) {
    if (!isUsed[i + 1]) continue;
    offset = glm::max(offset, glm::dvec2(map.tilesets[i].offset));
    longest = std::max(longest, longestSideOf(map.tilesets[i]));
  }
  const glm::dvec2 halves(static_cast<double>(low.x) - lastRow - 1, static_cast<double>(low.x) + low.y);
  return glm::trunc(halves * glm::dvec2(map.cellPixels) / 2.0) +
         glm::dvec2(originX - std::max(offset.x + longest - map.cellPixels.x, 0.0), -offset.y);
}

}  // namespace

glm::dvec2 oddDiamondShift(const TiledMap& map, const TiledLayer& layer) {
  if (map.orientation != TiledMap::Orientation::Isometric || map.cellPixels % 2 == glm::ivec2(0))
    return {0, 0};
  const glm::dvec2 cell = map.cellPixels;
  const glm::dvec2 half = glm::floor(cell / 2.0);
  const double originX = std::floor(map.size.y * cell.x / 2);
  const glm::dvec2 start = startOfPainting(map, layer, originX);
  const glm::dvec2 spans = (start - glm::dvec2(originX, 0)) / cell;
  const glm::dvec2 first = glm::floor(glm::dvec2(spans.y + spans.x, spans.y - spans.x));

  // These are the left edge of the first cell in the first row, as it should be and as Tiled has it.
  double exact = originX + ((first.x - first.y - 1) * cell.x / 2);
  double rounded = exact + (cell.x / 2) - half.x;
  const bool stepsUp = ((first.x + first.y + 2) * cell.y / 2) - start.y > half.y;
  const bool isOnLeft = start.x - rounded < half.x;
  const auto stepBy = [&](double way) {
    exact += way * cell.x / 2;
    rounded += way * half.x;
    return std::trunc(rounded) - exact;
  };
  const int sideways = isOnLeft ? -1 : 1;
  const double firstRow = stepBy(stepsUp ? sideways : 0);
  const double secondRow = stepBy(stepsUp != isOnLeft ? -1 : 1);
  return {(firstRow + secondRow) / 2, stepsUp ? (cell.y / 2) - half.y : 0};
}

}  // namespace relief::game
