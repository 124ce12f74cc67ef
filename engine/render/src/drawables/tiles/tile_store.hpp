// A scene's tile layers. Cells live in square chunks, made when first written, in one pool that the GPU
// mirrors. The slots of removed types, layers and chunks are used again.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <relief/render/tiles.hpp>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "assets/atlas.hpp"
#include "drawables/quads/art_placement.hpp"
#include "drawables/tiles/tile_ids.hpp"
#include "drawables/tiles/tile_outline.hpp"
#include "scene/bounds.hpp"
#include "scene/change_log.hpp"
#include "scene/store.hpp"

namespace relief::render {

// A stored cell is a type's index under three flip bits. This and the records are read in
// shaders/drawables/tiles/tile_item.glsl.
struct Cell {
  static constexpr std::uint32_t kFlipX = 1U << 31U, kFlipY = 1U << 30U, kFlipDiagonal = 1U << 29U;
  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t type() const { return bits & (kFlipDiagonal - 1); }
  [[nodiscard]] Flips flips() const {
    return {(bits & kFlipX) != 0, (bits & kFlipY) != 0, (bits & kFlipDiagonal) != 0};
  }
};

struct TileTypeRecord {
  std::uint32_t piece;
  std::uint16_t shape;
  std::uint16_t liesAsFlat;  // What its foot leaves on the ground is lit and filtered as a flat is.
  float height;              // This is a box's height, or a card's foot.
  float elevation;
  glm::vec2 offset;           // Its y runs up.
  std::uint32_t imageSize;    // It has 16 bits of x under 16 of y.
  std::uint32_t pieceOrigin;  // So has this.

  // How many pixels of art below its cell's middle the tile stands.
  [[nodiscard]] float foot() const { return Shape(shape) == Shape::Card ? height : 0; }
};

struct ChunkRecord {
  glm::ivec2 firstCell;
  std::uint32_t layer;
  std::uint32_t unused = 0;
};

// What the art of a layer can cover about a cell's middle, in pixels. It grows with edits and never shrinks.
struct LayerReach {
  static constexpr float kNone = std::numeric_limits<float>::max();
  ArtRect art{glm::vec2(kNone), glm::vec2(-kNone)};
  float fixedTop = 0;  // This is the top of all but cards.
  float rise = 0;      // This is the largest elevation plus box height, in units.
  float foot = 0;      // No card stands farther from the middle.
  bool hasFeet = false;

  void add(const LayerReach& other);
};

// A square of chunks, so that a large map is passed over in large steps.
struct ChunkBlock {
  static constexpr int kShift = 4;  // A block has 2 to this power chunks along a side.
  glm::ivec2 firstCell;
  std::vector<std::uint32_t> chunks;
};

// That of a free slot has no cells.
struct StoredLayer {
  // Returns the box round the middles of its cells.
  [[nodiscard]] Bounds middles() const;

  TileLayer settings;
  std::uint64_t serial = 0;    // It counts the layers that were added before.
  std::uint64_t updates = 0;   // It counts the changes of its settings.
  std::uint64_t reshapes = 0;  // It counts the changes of alpha in the images of its tiles.
  LayerReach reach;
  std::vector<ChunkBlock> blocks;
  std::unordered_map<std::uint64_t, std::uint32_t> chunkAt, blockAt;
  // Like the reach, these only grow, except that a type which is removed leaves the kinds.
  std::unordered_set<std::uint32_t> kinds;  // These are the bits of its cells.
  glm::ivec2 firstCell{kMaxCellCoordinate}, lastCell{-kMaxCellCoordinate};
};

// What a cell held before an edit, or holds after.
struct TileChange {
  TileLayerId layer;
  glm::ivec2 place;
  Cell cell;
};

// A layer was shown, hidden or removed, or has lost a type.
struct LayerChange {
  std::uint32_t slot;
  Bounds middles;  // These are of the cells that it showed before.
  bool isQuiet;    // It changes the scenery, but no shadow.
};

class TileStore final : public Store {
 public:
  static constexpr std::size_t kMaxCells = std::size_t{1} << 27;

  TileStore(const Atlas& atlas, int chunkSize);

  TileTypeId addType(const TileType& type);
  void updateType(TileTypeId id, const TileType& type);
  // Makes anew the types whose image has changed.
  void refresh();
  void removeType(TileTypeId id);
  [[nodiscard]] bool contains(TileTypeId id) const {
    return typeIds_.contains(id) && !variants_[TypeIds::slotOf(id)].foot;
  }
  [[nodiscard]] const TileType& type(TileTypeId id) const { return typeNotes_[slotOfKnown(id)].given; }
  TileLayerId addLayer(const TileLayer& layer);
  void removeLayer(TileLayerId id);
  [[nodiscard]] bool contains(TileLayerId id) const { return layerIds_.contains(id); }
  void updateLayer(TileLayerId id, const TileLayer& layer);
  [[nodiscard]] const StoredLayer& layer(TileLayerId id) const;
  void set(TileLayerId id, glm::ivec2 cell, Tile tile);
  [[nodiscard]] Tile get(TileLayerId id, glm::ivec2 cell) const;

  void setFoot(TileLayerId id, glm::ivec2 cell, std::optional<float> foot);
  [[nodiscard]] std::optional<float> footOf(TileLayerId id, glm::ivec2 cell) const;

  // Returns an empty cell for a place that is out of range.
  [[nodiscard]] Cell cellOf(const StoredLayer& layer, glm::ivec2 place) const;
  [[nodiscard]] const TileType& givenOf(Cell cell) const {
    return typeNotes_[variants_[cell.type()].base].given;
  }
  [[nodiscard]] const TileOutline& outlineOf(Cell cell) const {
    return typeNotes_[variants_[cell.type()].base].outline;
  }
  [[nodiscard]] bool needsArtMesh(Cell cell) const {
    const TileTypeRecord& type = types_[cell.type()];
    return render::needsArtMesh(Shape(type.shape), atlas_.piece(type.piece));
  }

  // The point of the world that a cell's art stands on: its middle, moved by its elevation and its foot.
  [[nodiscard]] glm::dvec3 anchorOf(Cell cell, glm::ivec2 place, const TileGrid& grid) const;
  // Where a cell's texels fall, and the pixels that they cover, about that point.
  [[nodiscard]] ArtPlacement placementOf(Cell cell, const TileLayer& layer) const;
  [[nodiscard]] ArtRect artOf(Cell cell, const TileLayer& layer) const;

  [[nodiscard]] int chunkShift() const { return chunkShift_; }
  [[nodiscard]] std::size_t cellsPerChunk() const { return std::size_t{1} << (2 * chunkShift_); }
  // These are by slot.
  [[nodiscard]] std::span<const StoredLayer> layers() const { return layers_; }
  [[nodiscard]] static std::uint32_t slotOf(TileLayerId id) { return LayerIds::slotOf(id); }
  [[nodiscard]] TileLayerId idOfLayer(std::uint32_t slot) const { return layerIds_.idOf(slot); }
  // These are the slots in use, from the layer that lies lowest in a tie.
  [[nodiscard]] std::span<const std::uint32_t> layerOrder() const { return layerOrder_; }
  [[nodiscard]] std::span<const TileTypeRecord> types() const { return types_; }
  [[nodiscard]] std::span<const ChunkRecord> chunks() const { return chunks_; }
  // These have the index of each record that was written.
  [[nodiscard]] const ChangeLog<std::uint32_t>& writtenTypes() const { return writtenTypes_; }
  [[nodiscard]] const ChangeLog<std::uint32_t>& writtenChunks() const { return writtenChunks_; }
  // Calls visit(chunk) for those of which wants(firstCell, side) holds, as it must of any square round them.
  template <class Wants, class Visit>
  void forEachChunk(const StoredLayer& layer, Wants wants, Visit visit) const {
    for (const ChunkBlock& block : layer.blocks) {
      if (!wants(block.firstCell, 1 << (chunkShift_ + ChunkBlock::kShift))) continue;
      for (const std::uint32_t chunk : block.chunks) {
        if (wants(chunks_[chunk].firstCell, 1 << chunkShift_)) visit(chunk);
      }
    }
  }
  // Row by row.
  [[nodiscard]] std::span<const Cell> cellsOf(std::uint32_t chunk) const {
    return std::span(cells_).subspan(chunk * cellsPerChunk(), cellsPerChunk());
  }
  // These look a cell up by its place in the pool.
  [[nodiscard]] Cell cellAt(std::uint32_t index) const { return cells_[index]; }
  [[nodiscard]] std::uint32_t layerOf(std::uint32_t index) const {
    return chunks_[index >> (2 * chunkShift_)].layer;
  }
  [[nodiscard]] glm::ivec2 placeOf(std::uint32_t index) const {
    return chunks_[index >> (2 * chunkShift_)].firstCell +
           (glm::ivec2(index, index >> chunkShift_) & ((1 << chunkShift_) - 1));
  }
  // Above 0, and rises with each edit of the chunk.
  [[nodiscard]] std::uint64_t revisionOf(std::uint32_t chunk) const { return revisions_[chunk]; }
  // The edits of a hidden layer's cells are left out.
  [[nodiscard]] const ChangeLog<TileChange>& changes() const { return changes_; }
  [[nodiscard]] const ChangeLog<LayerChange>& layerChanges() const { return layerChanges_; }

 private:
  using TypeIds = TileIds<TileTypeId, 24, 1>;
  using LayerIds = TileIds<TileLayerId, 20, 0>;

  // A cell with a foot holds a variant of its type, which a game never sees.
  struct Variant {
    std::uint32_t base;
    std::optional<float> foot;  // A type that a game added has none.
  };

  struct TypeNote {
    TileType given;
    std::optional<std::uint64_t> imageRevision;  // The record of a game's type was made for this one.
    std::vector<std::uint32_t> users;  // These are the slots of the layers that have it among their kinds.
    TileOutline outline;
  };

  [[nodiscard]] TileTypeRecord recordOf(const TileType& type) const;
  [[nodiscard]] std::uint32_t slotOfKnown(TileTypeId id) const;
  std::uint32_t storeType(TileTypeRecord record);
  void releaseType(std::uint32_t index);
  // Returns where the variants of that type begin.
  [[nodiscard]] auto firstVariantOf(std::uint32_t base) {
    return variantIndices_.lower_bound({base, -LayerReach::kNone});
  }
  void placeInOrder(std::uint32_t slot);
  void noteChangeOf(std::uint32_t slot, bool isQuiet = false);
  std::uint32_t addChunk(std::uint32_t slot, glm::ivec2 cell);
  void addKind(std::uint32_t slot, Cell cell);
  [[nodiscard]] std::span<Cell> cellsToEdit(std::uint32_t chunk);
  [[nodiscard]] std::uint32_t indexOf(Variant variant);
  void expectOnePiece(const TileType& type) const;
  void rewriteType(std::uint32_t index, const TileType& type, bool keepsFlatShadow);
  void replaceType(std::uint32_t index, const TileTypeRecord& record, bool keepsFlatShadow);
  [[nodiscard]] Cell storedAt(TileLayerId id, glm::ivec2 cell) const;
  void write(TileLayerId id, glm::ivec2 cell, Variant variant, Flips flips);
  [[nodiscard]] std::uint64_t keyOf(glm::ivec2 cell) const;
  [[nodiscard]] std::size_t indexOf(std::uint32_t chunk, glm::ivec2 cell) const;
  void widenReach(StoredLayer& layer, Cell cell) const;

  const Atlas& atlas_;
  int chunkShift_;
  LayerIds layerIds_;
  std::vector<StoredLayer> layers_;
  std::vector<std::uint32_t> layerOrder_;
  std::uint64_t addedLayers_ = 0;
  TypeIds typeIds_;
  std::vector<TileTypeRecord> types_{TileTypeRecord{}};  // The first stands for TileTypeId::None.
  std::vector<Variant> variants_{Variant{}};             // There is one for each type.
  std::vector<TypeNote> typeNotes_{TypeNote{}};          // So there is of these.
  std::map<std::pair<std::uint32_t, float>, std::uint32_t>
      variantIndices_;  // The keys are a base and a foot.
  std::vector<ChunkRecord> chunks_;
  std::vector<std::uint32_t> freeChunks_;  // Their cells are empty.
  std::vector<std::uint64_t> revisions_;
  std::vector<Cell> cells_;
  ChangeLog<TileChange> changes_;
  ChangeLog<LayerChange> layerChanges_;
  ChangeLog<std::uint32_t> writtenTypes_, writtenChunks_;
};

}  // namespace relief::render
