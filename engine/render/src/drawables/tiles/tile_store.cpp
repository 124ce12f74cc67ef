#include "drawables/tiles/tile_store.hpp"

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
  expect(grid.cellPixels.x > 0 && grid.cellPixels.y > 0, "InvalidGrid", "a grid needs cells of some size");
  const bool isSkewed = grid.skew != glm::ivec2(0);
  expect(grid.plane == GridPlane::XY || (grid.orientation == GridOrientation::Orthogonal && !isSkewed),
         "InvalidGrid", "only a plain orthogonal grid can stand in the XZ plane");
  expect(!isSkewed ||
             (grid.orientation == GridOrientation::Orthogonal && glm::determinant(grid.pixelSteps()) > 0),
         "InvalidGrid", "only an orthogonal grid is skewed, and not so far that it folds over");
}

bool castAlike(const TileLayer& a, const TileLayer& b) {
  const auto facts = [](const TileLayer& layer) {
    const TileGrid& grid = layer.grid;
    return std::tie(grid.orientation, grid.cellPixels, grid.position, grid.plane, grid.artPitchDegrees,
                    grid.skew, layer.color.a, layer.visible, layer.castsShadows);
  };
  return facts(a) == facts(b);
}

TileTypeRecord withFoot(TileTypeRecord record, float foot) {
  const auto shape = static_cast<Shape>(record.shape);
  if (shape == Shape::Box) return record;
  record.shape = static_cast<std::uint16_t>(Shape::Card);
  record.liesAsFlat = shape == Shape::Flat || foot < 0 ? 1 : 0;
  record.height = foot;
  return record;
}

}  // namespace

TileStore::TileStore(const Atlas& atlas, int chunkSize)
    : atlas_(atlas), chunkShift_(std::countr_zero(static_cast<unsigned>(chunkSize))) {
  expect(chunkSize >= 4 && chunkSize <= 256 && std::has_single_bit(static_cast<unsigned>(chunkSize)),
         "InvalidChunkSize", "a chunk's side is a power of two from 4 to 256");
}

void TileStore::expectOnePiece(const TileType& type) const {
  expect(atlas_.image(type.image).count == 1, "TileImageTooLarge",
         "a tile's image is at most kMaxTileImageSide on a side");
}

TileTypeRecord TileStore::recordOf(const TileType& type) const {
  const AtlasPiece& piece = atlas_.image(type.image);
  return {piece.first,
          static_cast<std::uint16_t>(type.shape),
          0,
          type.shape == Shape::Card ? 0 : type.height,
          type.elevation,
          type.offset * glm::vec2(1, -1),
          packPair(piece.imageSize),
          packPair(piece.origin)};
}

TileTypeId TileStore::addType(const TileType& type) {
  expectOnePiece(type);
  given_[types_.size()] = {type, atlas_.shapeRevisionOf(type.image)};
  types_.push_back(recordOf(type));
  return static_cast<TileTypeId>(
      variants_.emplace_back(Variant{static_cast<std::uint32_t>(variants_.size())}).base);
}

std::uint32_t TileStore::indexOf(Variant variant) {
  if (!variant.foot || variant.base == 0) return variant.base;
  const auto [entry, isNew] = variantIndices_.try_emplace({variant.base, *variant.foot}, types_.size());
  if (isNew) {
    types_.push_back(withFoot(types_[variant.base], *variant.foot));
    variants_.push_back(variant);
  }
  return entry->second;
}

void TileStore::updateType(TileTypeId id, const TileType& type) {
  const auto index = static_cast<std::uint32_t>(id);
  expect(index > 0 && isGameType(index), "UnknownTileType", "the tile type is not of this scene");
  expectOnePiece(type);
  rewriteType(index, type, true);
}

void TileStore::refresh() {
  for (const auto& [index, given] : given_) {
    if (given.imageRevision != atlas_.shapeRevisionOf(given.type.image))
      rewriteType(index, given.type, false);
  }
}

void TileStore::rewriteType(std::uint32_t index, const TileType& type, bool keepsFlatShadow) {
  given_[index] = {type, atlas_.shapeRevisionOf(type.image)};
  const TileTypeRecord record = recordOf(type);
  replaceType(index, record, keepsFlatShadow);
  for (auto variant = variantIndices_.lower_bound({index, -LayerReach::kNone});
       variant != variantIndices_.end() && variant->first.first == index; ++variant)
    replaceType(variant->second, withFoot(record, variant->first.second), keepsFlatShadow);
}

void TileStore::replaceType(std::uint32_t index, const TileTypeRecord& record, bool keepsFlatShadow) {
  const TileTypeRecord old = std::exchange(types_[index], record);
  ++typeRevision_;
  // Water and lava run all the time, so what lies flat keeps the shadow that it had.
  const auto isFlat = [](const TileTypeRecord& type) {
    return Shape(type.shape) == Shape::Flat || type.liesAsFlat != 0;
  };
  const bool staysFlat =
      keepsFlatShadow && isFlat(record) && isFlat(old) && old.elevation == record.elevation;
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
  expect(isGameType(type), "UnknownTileType", "the tile type is not of this scene");
  write(id, cell, {type, variantIndices_.empty() ? std::nullopt : footOf(id, cell)}, tile.flips);
}

void TileStore::setFoot(TileLayerId id, glm::ivec2 cell, std::optional<float> foot) {
  const Cell stored = storedAt(id, cell);
  write(id, cell, {variants_[stored.type()].base, foot}, stored.flips());
}

std::optional<float> TileStore::footOf(TileLayerId id, glm::ivec2 cell) const {
  return variants_[storedAt(id, cell).type()].foot;
}

void TileStore::write(TileLayerId id, glm::ivec2 cell, Variant variant, Flips flips) {
  const std::uint32_t type = indexOf(variant);
  const std::uint64_t key = keyOf(cell);
  const bool hasChunk = layer(id).chunkAt.contains(key);
  StoredLayer& stored = layers_[static_cast<std::size_t>(id)];
  if (!hasChunk) {
    if (type == 0) return;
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
  const Cell value{type | (flips.x ? Cell::kFlipX : 0) | (flips.y ? Cell::kFlipY : 0) |
                   (flips.diagonal ? Cell::kFlipDiagonal : 0)};
  const Cell old = std::exchange(cells_[indexOf(chunk, cell)], type == 0 ? Cell{} : value);
  ++revisions_[chunk];
  if (old.bits != 0) changes_.add({static_cast<std::uint32_t>(id), cell, old});
  if (type == 0) return;
  changes_.add({static_cast<std::uint32_t>(id), cell, value});
  stored.firstCell = glm::min(stored.firstCell, cell);
  stored.lastCell = glm::max(stored.lastCell, cell);
  if (stored.kinds.insert(value.bits).second) widenReach(stored, value);
}

Cell TileStore::storedAt(TileLayerId id, glm::ivec2 cell) const {
  const auto& chunkAt = layer(id).chunkAt;
  const auto chunk = chunkAt.find(keyOf(cell));
  return chunk != chunkAt.end() ? cells_[indexOf(chunk->second, cell)] : Cell{};
}

Tile TileStore::get(TileLayerId id, glm::ivec2 cell) const {
  const Cell value = storedAt(id, cell);
  return {static_cast<TileTypeId>(variants_[value.type()].base), value.flips()};
}

glm::dvec3 TileStore::anchorOf(Cell cell, glm::ivec2 place, const TileGrid& grid) const {
  const TileTypeRecord& type = types_[cell.type()];
  glm::dvec2 point = glm::dvec2(place) + 0.5;
  if (type.foot() != 0) point += grid.pixelsToCells({0, type.foot()});
  return grid.cellToWorld(point) + grid.lift() * double{type.elevation};
}

ArtPlacement TileStore::placementOf(Cell cell, const TileLayer& layer) const {
  const TileTypeRecord& type = types_[cell.type()];
  ArtPlacement art = placeFlipped(atlas_.piece(type.piece), cell.flips());
  art.origin += type.offset - 0.5f * glm::vec2(layer.grid.cellPixels - layer.grid.skew);
  art.origin.y += type.foot();
  return art;
}

ArtRect TileStore::artOf(Cell cell, const TileLayer& layer) const {
  return placementOf(cell, layer)
      .bounds(atlas_.piece(types_[cell.type()].piece).size,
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
  ArtRect art = artOf(cell, layer.settings);
  art.low.y -= type.foot();
  art.high.y -= type.foot();
  LayerReach& reach = layer.reach;
  reach.foot = std::max(reach.foot, std::abs(type.foot()));
  reach.hasFeet = reach.hasFeet || variants_[cell.type()].foot;
  reach.art = {glm::min(reach.art.low, art.low), glm::max(reach.art.high, art.high)};
  if (shape != Shape::Card) reach.fixedTop = std::max(reach.fixedTop, art.high.y);
  reach.rise = std::max(reach.rise, std::abs(type.elevation) + (shape == Shape::Box ? type.height : 0));
}

}  // namespace relief::render
