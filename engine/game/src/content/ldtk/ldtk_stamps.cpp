#include "content/ldtk/ldtk_stamps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <unordered_map>

#include "content/tiled/tile_art.hpp"

namespace relief::game {
namespace {

glm::ivec2 squareHolding(glm::dvec2 pixel, glm::dvec2 side) { return glm::floor(pixel / side); }

std::uint64_t keyOfSquare(glm::ivec2 square) {
  return (std::uint64_t{static_cast<std::uint32_t>(square.y)} << 32U) | static_cast<std::uint32_t>(square.x);
}

bool comesFirstInRows(glm::ivec2 a, glm::ivec2 b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

// LDtk masks a layer to the level, less the layer's own offset on the right and below.
void addInsideLevel(LdtkStamp stamp, const LdtkLevel& level, const LdtkLayer& layer,
                    std::vector<LdtkStamp>& stamps) {
  const glm::ivec2 end = stamp.corner + stamp.source.size;
  const glm::ivec2 low = glm::max(stamp.corner, -layer.offset);
  const glm::ivec2 high = glm::min(end, level.size - glm::max(layer.ownOffset, 0) - layer.offset);
  if (glm::any(glm::greaterThanEqual(low, high))) return;
  stamp.isWhole = stamp.isWhole && high - low == stamp.source.size;
  stamp.source.origin += glm::mix(low - stamp.corner, end - high, glm::bvec2(stamp.flips.x, stamp.flips.y));
  stamp.source.size = high - low;
  stamp.corner = low;
  stamps.push_back(stamp);
}

// Returns the way from a tile's position to its top left corner. It is zero unless the layer has a pivot, or
// the tile is flipped and has another size than the grid. Each case follows LDtk's renderer, which mirrors
// about the far side of the cell, and takes a tile layer's horizontal pivot for both axes of the cell.
glm::ivec2 shiftOfTile(const LdtkLayer& layer, glm::dvec2 pivot, double tileSize, render::Flips flips) {
  const bool isByHand = layer.kind == LdtkLayer::Kind::Tiles;
  const glm::dvec2 inCell = isByHand ? glm::dvec2(pivot.x) : pivot;
  const glm::dvec2 inTile = isByHand ? pivot : glm::dvec2(0);
  const glm::dvec2 flipped(flips.x ? 1 : 0, flips.y ? 1 : 0);
  return glm::ceil((inCell + flipped) * static_cast<double>(layer.gridSize) -
                   glm::mix(inTile, 1.0 - inTile, flipped) * tileSize - 0.5);
}

// Finds the lowest tile layer that shows each stamp over the earlier ones which it touches.
class StampPile {
 public:
  explicit StampPile(int side) : side_(side) {}

  std::size_t add(const LdtkStamp& stamp, glm::ivec2 cell, const Place& place) {
    constexpr std::size_t kMostInSquare = 4096;
    const glm::ivec2 end = stamp.corner + stamp.source.size;
    std::size_t& free = firstFree_[keyOfSquare(cell)];
    std::size_t depth = free;
    forEachSquare(stamp, [&](const std::vector<Entry>& entries) {
      for (const Entry& under : entries) {
        if (glm::all(glm::lessThan(glm::max(under.low, stamp.corner), glm::min(under.high, end))))
          depth = std::max(depth, under.depth + (comesFirstInRows(under.cell, cell) ? 0 : 1));
      }
    });
    forEachSquare(stamp, [&](std::vector<Entry>& entries) {
      if (entries.size() == kMostInSquare)
        place.refuse(fmt::format("over {} tiles lie on one spot", kMostInSquare), ErrorCode::Unsupported);
      entries.push_back({stamp.corner, end, cell, depth});
    });
    free = depth + 1;
    return depth;
  }

 private:
  struct Entry {
    glm::ivec2 low, high, cell;
    std::size_t depth;
  };

  template <class Visit>
  void forEachSquare(const LdtkStamp& stamp, Visit visit) {
    const glm::ivec2 first = squareHolding(stamp.corner, side_);
    const glm::ivec2 last = squareHolding(stamp.corner + stamp.source.size - 1, side_);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visit(squares_[keyOfSquare({x, y})]);
    }
  }

  glm::dvec2 side_;
  std::unordered_map<std::uint64_t, std::vector<Entry>> squares_;
  std::unordered_map<std::uint64_t, std::size_t> firstFree_;  // by cell
};

// The upper layers of a pile are nearly empty, so each run of a row is a block.
std::vector<CellBlock> runsOfCells(std::vector<std::pair<glm::ivec2, Gid>> cells) {
  std::ranges::sort(cells, comesFirstInRows, &std::pair<glm::ivec2, Gid>::first);
  std::vector<CellBlock> blocks;
  for (const auto& [cell, gid] : cells) {
    if (blocks.empty() || cell != blocks.back().origin + glm::ivec2(blocks.back().size.x, 0))
      blocks.push_back({cell, {0, 1}});
    blocks.back().cells.push_back(gid);
    ++blocks.back().size.x;
  }
  return blocks;
}

}  // namespace

std::vector<LdtkStamp> stampsOfTiles(const LdtkLevel& level, const LdtkLayer& layer,
                                     const LdtkLayerDefinition& definition, const Tileset& tileset) {
  std::vector<LdtkStamp> stamps;
  const bool hasImage = tileset.sheet && tileset.sheet->pixels;
  const glm::ivec2 grid = gridOf(tileset);
  const glm::ivec2 step = tileset.tileSize + tileset.spacing;
  bool hasWarned = false;
  for (const LdtkTile& tile : layer.tiles) {
    const PixelRect source{tile.source, tileset.tileSize};
    const glm::ivec2 cell = glm::max(tile.source - tileset.margin, 0) / step;
    // A tile with no image keeps its place, so that a missing file takes no solid away.
    if (hasImage && (!tileset.sheet->pixels->contains(source) || cell.x >= grid.x || cell.y >= grid.y)) {
      if (!std::exchange(hasWarned, true)) {
        layer.place.warn(
            fmt::format("the image of {} has no tile at ({}, {}); the map is drawn without such tiles",
                        inQuotes(tileset.name), tile.source.x, tile.source.y));
      }
      continue;
    }
    const glm::ivec2 shift = shiftOfTile(layer, definition.tilePivot, tileset.tileSize.x, tile.flips);
    addInsideLevel({tileset.firstGid + (hasImage ? (cell.y * grid.x) + cell.x : 0),
                    source,
                    tile.position + shift,
                    {tile.position, glm::ivec2(layer.gridSize)},
                    tile.flips,
                    tile.alpha,
                    cell * step + tileset.margin == tile.source},
                   level, layer, stamps);
  }
  return stamps;
}

std::vector<LdtkStamp> stampsOfValues(const LdtkLevel& level, const LdtkLayer& layer,
                                      const Tileset& tileset) {
  std::vector<LdtkStamp> stamps;
  for (int i = 0; i < std::ssize(layer.values); ++i) {
    if (layer.values[i] == 0) continue;
    const glm::ivec2 corner = glm::ivec2(i % layer.cells.x, i / layer.cells.x) * layer.gridSize;
    addInsideLevel(
        {tileset.firstGid + layer.values[i], {{0, 0}, tileset.tileSize}, corner, {corner, tileset.tileSize}},
        level, layer, stamps);
  }
  return stamps;
}

Gid StampDealer::gidOf(const LdtkStamp& stamp, glm::ivec2 cell, const Place& place) {
  constexpr std::size_t kMostVariants = 1 << 20;
  const glm::ivec2 home = cell * map_.cellPixels;
  // A map puts the bottom left corner of art on that of its cell.
  const glm::ivec2 offset = stamp.corner - home + glm::ivec2(0, stamp.source.size.y - map_.cellPixels.y);
  const PixelRect ground{stamp.ground.origin - home, stamp.ground.size};
  const auto alpha = static_cast<std::uint8_t>(std::lround(stamp.alpha * 255));
  if (stamp.isWhole && offset == glm::ivec2(0) && alpha == 255 &&
      ground == PixelRect{{0, 0}, map_.cellPixels})
    return Gid::of(stamp.tile, stamp.flips);
  const auto [entry, isNew] = variants_.try_emplace(
      {static_cast<int>(stamp.tile), stamp.source.origin.x, stamp.source.origin.y, stamp.source.size.x,
       stamp.source.size.y, offset.x, offset.y, ground.origin.x, ground.origin.y, ground.size.x, alpha},
      TileVariant::kFirstId + static_cast<std::uint32_t>(map_.variants.size()));
  if (isNew) {
    if (map_.variants.size() == kMostVariants) {
      place.refuse(fmt::format("a level has at most {} different tiles that are off the grid or translucent",
                               kMostVariants),
                   ErrorCode::Unsupported);
    }
    map_.variants.push_back({stamp.tile, stamp.source, offset, ground, alpha});
  }
  return Gid::of(entry->second, stamp.flips);
}

void StampDealer::deal(std::span<const LdtkStamp> stamps, const TiledLayer& blank) {
  int side = 1;
  for (const LdtkStamp& stamp : stamps) side = std::max({side, stamp.source.size.x, stamp.source.size.y});
  StampPile pile(side);
  std::vector<std::vector<std::pair<glm::ivec2, Gid>>> layers(1);
  LoadSteps steps(stamps.size());
  for (const LdtkStamp& stamp : stamps) {
    steps.nextOfMany();
    const glm::ivec2 cell = squareHolding(stamp.ground.origin + stamp.ground.size / 2, map_.cellPixels);
    const std::size_t depth = pile.add(stamp, cell, blank.place);
    if (map_.layers.size() + depth >= kMaxMapLayers) {
      blank.place.refuse(fmt::format("its stacked tiles take the level past {} layers", kMaxMapLayers),
                         ErrorCode::Unsupported);
    }
    if (depth == layers.size()) layers.emplace_back();
    layers[depth].emplace_back(cell, gidOf(stamp, cell, blank.place));
  }
  for (auto& cells : layers) map_.layers.emplace_back(blank).blocks = runsOfCells(std::move(cells));
}

}  // namespace relief::game
