#include "scene/tile_store.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/matrix.hpp>
#include <relief/core/assert.hpp>
#include <tuple>
#include <utility>

namespace relief::render {
namespace {

std::uint32_t packPair(glm::uvec2 pair) { return pair.x | (pair.y << 16U); }

void expectValid(const TileGrid& grid) {
  expect(grid.cellPixels.x > 0 && grid.cellPixels.y > 0 && std::isfinite(glm::length(grid.position)),
         "InvalidGrid", "a grid needs cells of some size and a finite position");
  const bool isSkewed = grid.skew != glm::ivec2(0);
  expect(grid.plane == GridPlane::XY || (grid.orientation == GridOrientation::Orthogonal && !isSkewed),
         "InvalidGrid", "only a plain orthogonal grid can stand in the XZ plane");
  expect(!isSkewed ||
             (grid.orientation == GridOrientation::Orthogonal && glm::determinant(grid.pixelSteps()) > 0),
         "InvalidGrid", "only an orthogonal grid is skewed, and not so far that it folds over");
  const float pitch = grid.artPitchDegrees.value_or(90);
  expect(pitch >= 5 && pitch <= 90, "InvalidGrid", "art looks down on a grid by 5 to 90 degrees");
}

bool castAlike(const TileLayer& a, const TileLayer& b) {
  const auto facts = [](const TileLayer& layer) {
    const TileGrid& grid = layer.grid;
    return std::tie(grid.orientation, grid.cellPixels, grid.position, grid.plane, grid.artPitchDegrees,
                    grid.skew, layer.color.a, layer.visible, layer.castsShadows);
  };
  return facts(a) == facts(b);
}

}  // namespace

TileStore::TileStore(const Atlas& atlas, int chunkSize)
    : atlas_(atlas), chunkShift_(std::countr_zero(static_cast<unsigned>(chunkSize))) {
  expect(chunkSize >= 4 && chunkSize <= 256 && std::has_single_bit(static_cast<unsigned>(chunkSize)),
         "InvalidChunkSize", "a chunk's side is a power of two from 4 to 256");
}

TileTypeRecord TileStore::recordOf(const TileType& type) const {
  const AtlasPiece& piece = atlas_.image(type.image);
  expect(piece.count == 1, "TileImageTooLarge", "a tile's image is at most kMaxTileImageSide on a side");
  expect(std::isfinite(type.offset.x + type.offset.y + type.height + type.elevation) && type.height >= 0,
         "InvalidTileType", "a tile type's numbers must be finite, and its height not negative");
  return {static_cast<std::uint32_t>(type.image),
          static_cast<std::uint32_t>(type.shape),
          type.height,
          type.elevation,
          type.offset * glm::vec2(1, -1),
          packPair(piece.imageSize),
          packPair(piece.origin)};
}

TileTypeId TileStore::addType(const TileType& type) {
  types_.push_back(recordOf(type));
  return static_cast<TileTypeId>(types_.size() - 1);
}

void TileStore::updateType(TileTypeId id, const TileType& type) {
  const auto index = static_cast<std::uint32_t>(id);
  expect(index > 0 && index < types_.size(), "UnknownTileType", "the tile type is not of this scene");
  const TileTypeRecord old = std::exchange(types_[index], recordOf(type));
  ++typeRevision_;
  // Water and lava run all the time, so what lies flat keeps the shadow that it had.
  const bool staysFlat =
      type.shape == Shape::Flat && Shape(old.shape) == Shape::Flat && old.elevation == type.elevation;
  for (StoredLayer& layer : layers_) {
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
      const Cell cell{index | (flips * Cell::kFlipDiagonal)};
      if (!layer.kinds.contains(cell.bits)) continue;
      widenReach(layer, cell);
      if (!staysFlat && layer.settings.castsShadows) changes_.addEverything();
    }
  }
}

TileLayerId TileStore::addLayer(const TileLayer& layer) {
  expectValid(layer.grid);
  layers_.push_back({layer});
  return static_cast<TileLayerId>(layers_.size() - 1);
}

void TileStore::updateLayer(TileLayerId id, const TileLayer& layer) {
  const TileLayer& old = this->layer(id).settings;
  expectValid(layer.grid);
  const bool artMoves = old.grid.pixelSteps() != layer.grid.pixelSteps() || old.sampling != layer.sampling;
  if (!castAlike(old, layer)) changes_.addEverything();
  StoredLayer& stored = layers_[static_cast<std::size_t>(id)];
  stored.settings = layer;
  if (!artMoves) return;
  stored.reach = {};
  for (const std::uint32_t bits : stored.kinds) widenReach(stored, {bits});
}

const StoredLayer& TileStore::layer(TileLayerId id) const {
  expect(static_cast<std::size_t>(id) < layers_.size(), "UnknownTileLayer", "the layer is not of this scene");
  return layers_[static_cast<std::size_t>(id)];
}

void TileStore::set(TileLayerId id, glm::ivec2 cell, Tile tile) {
  const auto type = static_cast<std::uint32_t>(tile.type);
  expect(type < types_.size(), "UnknownTileType", "the tile type is not of this scene");
  const std::uint64_t key = keyOf(cell);
  const bool hasChunk = layer(id).chunkAt.contains(key);
  StoredLayer& stored = layers_[static_cast<std::size_t>(id)];
  if (!hasChunk) {
    if (tile.type == TileTypeId::None) return;
    expect(cells_.size() < kMaxCells, "TooManyCells", "a scene's chunks hold at most 2^27 cells");
    const int shift = chunkShift_ + ChunkBlock::kShift;
    const glm::ivec2 corner = (cell >> shift) * (1 << shift);
    const auto [block, isNew] =
        stored.blockAt.try_emplace(keyOf(cell >> ChunkBlock::kShift), stored.blocks.size());
    if (isNew) stored.blocks.push_back({corner});
    stored.blocks[block->second].chunks.push_back(static_cast<std::uint32_t>(chunks_.size()));
    stored.chunkAt.emplace(key, chunks_.size());
    chunks_.push_back({(cell >> chunkShift_) * (1 << chunkShift_), static_cast<std::uint32_t>(id)});
    revisions_.push_back(0);
    cells_.resize(cells_.size() + cellsPerChunk());
  }
  const std::uint32_t chunk = stored.chunkAt.at(key);
  const Cell value{type | (tile.flips.x ? Cell::kFlipX : 0) | (tile.flips.y ? Cell::kFlipY : 0) |
                   (tile.flips.diagonal ? Cell::kFlipDiagonal : 0)};
  const Cell old = std::exchange(cells_[indexOf(chunk, cell)], type == 0 ? Cell{} : value);
  ++revisions_[chunk];
  if (old.bits != 0) changes_.add({static_cast<std::uint32_t>(id), cell, old});
  if (type == 0) return;
  changes_.add({static_cast<std::uint32_t>(id), cell, value});
  stored.firstCell = glm::min(stored.firstCell, cell);
  stored.lastCell = glm::max(stored.lastCell, cell);
  if (stored.kinds.insert(value.bits).second) widenReach(stored, value);
}

Tile TileStore::get(TileLayerId id, glm::ivec2 cell) const {
  const auto& chunkAt = layer(id).chunkAt;
  const auto chunk = chunkAt.find(keyOf(cell));
  if (chunk == chunkAt.end()) return {};
  const Cell value = cells_[indexOf(chunk->second, cell)];
  return {static_cast<TileTypeId>(value.type()), value.flips()};
}

ArtPlacement TileStore::placementOf(Cell cell, const TileLayer& layer) const {
  const TileTypeRecord& type = types_[cell.type()];
  ArtPlacement art = placeFlipped(atlas_.pieces()[type.piece], cell.flips());
  art.origin += type.offset - 0.5f * glm::vec2(layer.grid.cellPixels - layer.grid.skew);
  return art;
}

ArtRect TileStore::artOf(Cell cell, const TileLayer& layer) const {
  return placementOf(cell, layer)
      .bounds(atlas_.pieces()[types_[cell.type()].piece].size,
              marginTexels(layer.sampling == Sampling::Filtered));
}

std::uint64_t TileStore::keyOf(glm::ivec2 cell) const {
  expect(std::min(cell.x, cell.y) >= -kMaxCellCoordinate && std::max(cell.x, cell.y) <= kMaxCellCoordinate,
         "CellOutOfRange", "a column or row is at most kMaxCellCoordinate from 0");
  const glm::uvec2 chunk = cell >> chunkShift_;
  return (std::uint64_t{chunk.y} << 32U) | chunk.x;
}

std::size_t TileStore::indexOf(std::uint32_t chunk, glm::ivec2 cell) const {
  const glm::ivec2 inside = cell - chunks_[chunk].firstCell;
  return (chunk * cellsPerChunk()) + (inside.y << chunkShift_) + inside.x;
}

void TileStore::widenReach(StoredLayer& layer, Cell cell) const {
  const TileTypeRecord& type = types_[cell.type()];
  const auto shape = static_cast<Shape>(type.shape);
  const ArtRect art = artOf(cell, layer.settings);
  LayerReach& reach = layer.reach;
  reach.art = {glm::min(reach.art.low, art.low), glm::max(reach.art.high, art.high)};
  if (shape != Shape::Card) reach.fixedTop = std::max(reach.fixedTop, art.high.y);
  reach.rise = std::max(reach.rise, std::abs(type.elevation) + (shape == Shape::Box ? type.height : 0));
}

}  // namespace relief::render
