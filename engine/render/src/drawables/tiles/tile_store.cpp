#include "drawables/tiles/tile_store.hpp"

#include <algorithm>
#include <array>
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
                    grid.skew, layer.color.a, layer.castsShadows, layer.effect);
  };
  return facts(a) == facts(b);
}

TileTypeRecord withFoot(TileTypeRecord record, float foot) {
  const auto shape = static_cast<Shape>(record.shape);
  if (shape >= Shape::Box) return record;
  record.shape = static_cast<std::uint16_t>(Shape::Card);
  record.liesAsFlat = shape == Shape::Flat || foot < 0 ? 1 : 0;
  record.height = foot;
  return record;
}

std::array<Cell, 8> flipsOf(std::uint32_t type) {
  std::array<Cell, 8> cells;
  for (std::uint32_t flips = 0; flips < cells.size(); ++flips)
    cells.at(flips) = {type | (flips * Cell::kFlipDiagonal)};
  return cells;
}

// The pieces of one layer are next to each other in this order. It sorts the other layers of one tieOrder by
// their serials alone, since only those of one `layer` can tie.
auto orderKeyOf(const StoredLayer& stored) {
  const TileLayer& layer = stored.settings;
  return std::tuple(layer.tieOrder, layer.piece ? int{layer.layer} : std::numeric_limits<int>::max(),
                    layer.piece, stored.serial);
}

}  // namespace

void LayerReach::add(const LayerReach& other) {
  art = {glm::min(art.low, other.art.low), glm::max(art.high, other.art.high)};
  fixedTop = std::max(fixedTop, other.fixedTop);
  rise = std::max(rise, other.rise);
  foot = std::max(foot, other.foot);
  hasFeet = hasFeet || other.hasFeet;
}

Bounds StoredLayer::middles() const {
  Bounds bounds;
  if (firstCell.x > lastCell.x) return bounds;
  for (const glm::dvec2 cell :
       {firstCell, lastCell, glm::ivec2(firstCell.x, lastCell.y), glm::ivec2(lastCell.x, firstCell.y)})
    bounds.add(settings.grid.cellToWorld(cell + 0.5));
  return bounds;
}

TileStore::TileStore(const Atlas& atlas, int chunkSize)
    : atlas_(atlas), chunkShift_(std::countr_zero(static_cast<unsigned>(chunkSize))) {
  expect(chunkSize >= 4 && chunkSize <= 256 && std::has_single_bit(static_cast<unsigned>(chunkSize)),
         "InvalidChunkSize", "a chunk's side is a power of two from 4 to 256");
}

void TileStore::expectOnePiece(const TileType& type) const {
  const AtlasPiece& image = atlas_.image(type.image);
  expect(image.count == image.yaws, "TileImageTooLarge",
         "a tile's image is at most kMaxTileImageSide on a side");
}

TileTypeRecord TileStore::recordOf(const TileType& type) const {
  const AtlasPiece& piece = atlas_.image(type.image);
  const Shape shape = drawnShapeOf(type.shape, atlas_.stored(piece.first));
  return {piece.first,
          static_cast<std::uint16_t>(shape),
          0,
          shape == Shape::Card ? 0 : type.height,
          type.elevation,
          type.offset * glm::vec2(1, -1),
          packPair(piece.imageSize),
          packPair(piece.origin)};
}

std::uint32_t TileStore::slotOfKnown(TileTypeId id) const {
  expect(contains(id), "UnknownTileType", "the tile type was removed, or is not of this scene");
  return TypeIds::slotOf(id);
}

std::uint32_t TileStore::storeType(TileTypeRecord record) {
  expect(!typeIds_.isFull(), "TooManyTileTypes", "a scene holds fewer than 2^24 tile types");
  const std::uint32_t index = typeIds_.take();
  if (index == types_.size()) {
    types_.emplace_back();
    variants_.emplace_back();
    typeNotes_.emplace_back();
  }
  types_[index] = record;
  variants_[index] = {index};
  writtenTypes_.add(index);
  return index;
}

TileTypeId TileStore::addType(const TileType& type) {
  expectOnePiece(type);
  const std::uint32_t index = storeType(recordOf(type));
  typeNotes_[index] = {
      type, atlas_.shapeRevisionOf(type.image), {}, TileOutline::of(atlas_.stored(types_[index].piece))};
  return typeIds_.idOf(index);
}

std::uint32_t TileStore::indexOf(Variant variant) {
  if (!variant.foot || variant.base == 0) return variant.base;
  const std::pair key(variant.base, *variant.foot);
  if (const auto known = variantIndices_.find(key); known != variantIndices_.end()) return known->second;
  const std::uint32_t index = storeType(withFoot(types_[variant.base], *variant.foot));
  variants_[index] = variant;
  return variantIndices_[key] = index;
}

void TileStore::updateType(TileTypeId id, const TileType& type) {
  const std::uint32_t index = slotOfKnown(id);
  expectOnePiece(type);
  rewriteType(index, type, true);
}

void TileStore::refresh() {
  for (std::uint32_t index = 0; index < typeNotes_.size(); ++index) {
    const TypeNote& note = typeNotes_[index];
    if (!note.imageRevision || note.imageRevision == atlas_.shapeRevisionOf(note.given.image)) continue;
    rewriteType(index, note.given, false);
    for (const std::uint32_t slot : note.users) ++layers_[slot].reshapes;
  }
}

void TileStore::rewriteType(std::uint32_t index, const TileType& type, bool keepsFlatShadow) {
  typeNotes_[index].given = type;
  typeNotes_[index].imageRevision = atlas_.shapeRevisionOf(type.image);
  const TileTypeRecord record = recordOf(type);
  typeNotes_[index].outline = TileOutline::of(atlas_.stored(record.piece));
  replaceType(index, record, keepsFlatShadow);
  for (auto variant = firstVariantOf(index);
       variant != variantIndices_.end() && variant->first.first == index; ++variant)
    replaceType(variant->second, withFoot(record, variant->first.second), keepsFlatShadow);
}

void TileStore::replaceType(std::uint32_t index, const TileTypeRecord& record, bool keepsFlatShadow) {
  const TileTypeRecord old = std::exchange(types_[index], record);
  writtenTypes_.add(index);
  // Water and lava run all the time, so what lies flat keeps the shadow that it had.
  const auto isFlat = [](const TileTypeRecord& type) {
    return Shape(type.shape) == Shape::Flat || type.liesAsFlat != 0;
  };
  const bool staysFlat =
      keepsFlatShadow && isFlat(record) && isFlat(old) && old.elevation == record.elevation;
  const bool hasOtherForm =
      old.shape != record.shape || old.height != record.height || old.elevation != record.elevation;
  for (const std::uint32_t slot : typeNotes_[index].users) {
    StoredLayer& layer = layers_[slot];
    for (const Cell cell : flipsOf(index)) {
      if (layer.kinds.contains(cell.bits)) widenReach(layer, cell);
    }
    if (!staysFlat && layer.settings.castsShadows) {
      changes_.addEverything();
    } else if (hasOtherForm) {
      noteChangeOf(slot, true);
    }
  }
}

void TileStore::removeType(TileTypeId id) {
  const std::uint32_t index = slotOfKnown(id);
  for (auto variant = firstVariantOf(index);
       variant != variantIndices_.end() && variant->first.first == index;
       variant = variantIndices_.erase(variant))
    releaseType(variant->second);
  releaseType(index);
}

// No cell is left with the index, so the next type can have it at once.
void TileStore::releaseType(std::uint32_t index) {
  const auto hasIt = [index](Cell cell) { return cell.type() == index; };
  for (const std::uint32_t slot : std::exchange(typeNotes_[index], {}).users) {
    noteChangeOf(slot);
    StoredLayer& layer = layers_[slot];
    for (const Cell cell : flipsOf(index)) layer.kinds.erase(cell.bits);
    for (const auto& [key, chunk] : layer.chunkAt) {
      if (std::ranges::any_of(cellsOf(chunk), hasIt))
        std::ranges::replace_if(cellsToEdit(chunk), hasIt, Cell{});
    }
  }
  types_[index] = {};
  typeIds_.release(index);
}

void TileStore::placeInOrder(std::uint32_t slot) {
  const auto keyAt = [this](std::uint32_t other) { return orderKeyOf(layers_[other]); };
  layerOrder_.insert(std::ranges::upper_bound(layerOrder_, keyAt(slot), {}, keyAt), slot);
}

void TileStore::noteChangeOf(std::uint32_t slot, bool isQuiet) {
  layerChanges_.add({slot, layers_[slot].settings.visible ? layers_[slot].middles() : Bounds{}, isQuiet});
}

TileLayerId TileStore::addLayer(const TileLayer& layer) {
  expectValid(layer.grid);
  expect(!layerIds_.isFull(), "TooManyTileLayers", "a scene holds at most 2^20 tile layers");
  const std::uint32_t slot = layerIds_.take();
  if (slot == layers_.size()) layers_.emplace_back();
  layers_[slot] = {layer, addedLayers_++};
  placeInOrder(slot);
  return layerIds_.idOf(slot);
}

void TileStore::removeLayer(TileLayerId id) {
  const StoredLayer& stored = layer(id);
  const std::uint32_t slot = slotOf(id);
  noteChangeOf(slot);
  for (const std::uint32_t bits : stored.kinds) std::erase(typeNotes_[Cell{bits}.type()].users, slot);
  for (const ChunkBlock& block : stored.blocks) {
    for (const std::uint32_t chunk : block.chunks) {
      std::ranges::fill(cellsToEdit(chunk), Cell{});
      freeChunks_.push_back(chunk);
    }
  }
  std::erase(layerOrder_, slot);
  layers_[slot] = {};
  layerIds_.release(slot);
}

void TileStore::updateLayer(TileLayerId id, const TileLayer& layer) {
  const TileLayer old = this->layer(id).settings;
  expectValid(layer.grid);
  const std::uint32_t slot = slotOf(id);
  if (old.visible != layer.visible) {
    noteChangeOf(slot);
  } else if (layer.visible && !castAlike(old, layer)) {
    noteChangeOf(slot, !old.castsShadows && !layer.castsShadows);
  } else if (layer.visible && (old.color != layer.color || old.lighting != layer.lighting)) {
    noteChangeOf(slot, true);
  }
  StoredLayer& stored = layers_[slot];
  const auto oldKey = orderKeyOf(stored);
  stored.settings = layer;
  ++stored.updates;
  if (orderKeyOf(stored) != oldKey) {
    std::erase(layerOrder_, slot);
    placeInOrder(slot);
  }
  if (old.grid.pixelSteps() == layer.grid.pixelSteps() && old.sampling == layer.sampling) return;
  stored.reach = {};
  for (const std::uint32_t bits : stored.kinds) widenReach(stored, {bits});
}

const StoredLayer& TileStore::layer(TileLayerId id) const {
  expect(contains(id), "UnknownTileLayer", "the layer was removed, or is not of this scene");
  return layers_[slotOf(id)];
}

void TileStore::set(TileLayerId id, glm::ivec2 cell, Tile tile) {
  const std::uint32_t type = tile.type == TileTypeId::None ? 0 : slotOfKnown(tile.type);
  write(id, cell, {type, variantIndices_.empty() ? std::nullopt : footOf(id, cell)}, tile.flips);
}

void TileStore::setFoot(TileLayerId id, glm::ivec2 cell, std::optional<float> foot) {
  const Cell stored = storedAt(id, cell);
  write(id, cell, {variants_[stored.type()].base, foot}, stored.flips());
}

std::optional<float> TileStore::footOf(TileLayerId id, glm::ivec2 cell) const {
  return variants_[storedAt(id, cell).type()].foot;
}

std::uint32_t TileStore::addChunk(std::uint32_t slot, glm::ivec2 cell) {
  if (freeChunks_.empty()) {
    expect(cells_.size() < kMaxCells, "TooManyCells", "a scene's chunks hold at most 2^27 cells");
    freeChunks_.push_back(static_cast<std::uint32_t>(chunks_.size()));
    chunks_.emplace_back();
    revisions_.push_back(0);
    cells_.resize(cells_.size() + cellsPerChunk());
  }
  const std::uint32_t chunk = freeChunks_.back();
  freeChunks_.pop_back();
  chunks_[chunk] = {(cell >> chunkShift_) * (1 << chunkShift_), slot};
  writtenChunks_.add(chunk);

  StoredLayer& stored = layers_[slot];
  const int shift = chunkShift_ + ChunkBlock::kShift;
  const auto [block, isNew] =
      stored.blockAt.try_emplace(keyOf(cell >> ChunkBlock::kShift), stored.blocks.size());
  if (isNew) stored.blocks.push_back({(cell >> shift) * (1 << shift)});
  stored.blocks[block->second].chunks.push_back(chunk);
  stored.chunkAt.emplace(keyOf(cell), chunk);
  return chunk;
}

std::span<Cell> TileStore::cellsToEdit(std::uint32_t chunk) {
  ++revisions_[chunk];
  return std::span(cells_).subspan(chunk * cellsPerChunk(), cellsPerChunk());
}

void TileStore::addKind(std::uint32_t slot, Cell cell) {
  StoredLayer& stored = layers_[slot];
  if (stored.kinds.contains(cell.bits)) return;
  if (std::ranges::none_of(flipsOf(cell.type()),
                           [&](Cell other) { return stored.kinds.contains(other.bits); }))
    typeNotes_[cell.type()].users.push_back(slot);
  stored.kinds.insert(cell.bits);
  widenReach(stored, cell);
}

void TileStore::write(TileLayerId id, glm::ivec2 cell, Variant variant, Flips flips) {
  const auto& chunkAt = layer(id).chunkAt;
  const auto known = chunkAt.find(keyOf(cell));
  const std::uint32_t type = indexOf(variant);
  if (known == chunkAt.end() && type == 0) return;
  const std::uint32_t chunk = known != chunkAt.end() ? known->second : addChunk(slotOf(id), cell);
  const Cell value{type | (flips.x ? Cell::kFlipX : 0) | (flips.y ? Cell::kFlipY : 0) |
                   (flips.diagonal ? Cell::kFlipDiagonal : 0)};
  const Cell old = std::exchange(cells_[indexOf(chunk, cell)], type == 0 ? Cell{} : value);
  ++revisions_[chunk];
  StoredLayer& stored = layers_[slotOf(id)];
  if (old.bits != 0 && stored.settings.visible) changes_.add({id, cell, old});
  if (type == 0) return;
  if (stored.settings.visible) changes_.add({id, cell, value});
  stored.firstCell = glm::min(stored.firstCell, cell);
  stored.lastCell = glm::max(stored.lastCell, cell);
  addKind(slotOf(id), value);
}

Cell TileStore::storedAt(TileLayerId id, glm::ivec2 cell) const {
  static_cast<void>(keyOf(cell));  // This checks the cell.
  return cellOf(layer(id), cell);
}

Cell TileStore::cellOf(const StoredLayer& layer, glm::ivec2 place) const {
  if (std::max(std::abs(place.x), std::abs(place.y)) > kMaxCellCoordinate) return {};
  const auto chunk = layer.chunkAt.find(keyOf(place));
  return chunk != layer.chunkAt.end() ? cells_[indexOf(chunk->second, place)] : Cell{};
}

Tile TileStore::get(TileLayerId id, glm::ivec2 cell) const {
  const Cell value = storedAt(id, cell);
  return value.bits != 0 ? Tile{typeIds_.idOf(variants_[value.type()].base), value.flips()} : Tile{};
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
  const StoredPiece& stored = atlas_.stored(type.piece);
  if (stored.piece.yaws > 1) {
    // The other yaws are trimmed otherwise.
    ArtPlacement whole = placementOf(cell, layer.settings);
    whole.origin -= whole.artFromTexel * stored.piece.origin;
    art = whole.bounds(stored.piece.imageSize, 1);
  }
  const float depth = depthReachOf(stored, 2.0f / static_cast<float>(layer.settings.grid.cellPixels.x));
  const float height = shape >= Shape::Box ? type.height : 0;
  art.low.y -= type.foot();
  art.high.y -= type.foot();
  layer.reach.add({.art = art,
                   .fixedTop = shape != Shape::Card ? art.high.y : 0,
                   .rise = std::abs(type.elevation) + (shape == Shape::Depth ? depth : height),
                   .foot = std::abs(type.foot()),
                   .hasFeet = variants_[cell.type()].foot.has_value()});
}

}  // namespace relief::render
