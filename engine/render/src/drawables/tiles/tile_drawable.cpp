// Tile layers. Each is an underlay, or shares one with the pieces that it lines up with, and the QuadDrawable
// draws its items.
#include "drawables/drawable_list.hpp"
#include "drawables/sprites/sprite_drawable.hpp"
#include "drawables/tiles/resident_tiles.hpp"
#include "drawables/tiles/tile_casters.hpp"
#include "drawables/tiles/tile_culling.hpp"
#include "drawables/tiles/tile_pieces.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// Sends the span of rows that holds all those which were written since the log's first `seen` entries.
template <class Row>
void sendWritten(Uploader& uploader, Table& table, std::span<const Row> rows,
                 const ChangeLog<std::uint32_t>& written, std::uint64_t& seen) {
  std::size_t first = rows.size();
  std::size_t end = 0;
  const bool isKnown = written.since(std::exchange(seen, written.count()), [&](std::size_t row) {
    first = std::min(first, row);
    end = std::max(end, row + 1);
  });
  if (uploader.reserve(table, rows.size_bytes(), Slack::Quarter) || !isKnown) {
    uploader.write(table, 0, std::as_bytes(rows));
  } else if (first < end) {
    uploader.write(table, first * sizeof(Row), std::as_bytes(rows.subspan(first, end - first)));
  }
}

class TileDrawable final : public Drawable {
 public:
  explicit TileDrawable(const Setup& setup)
      : Drawable(setup),
        store_(scene_.tiles),
        quads_(setup.others.get<QuadDrawable>()),
        sprites_(setup.others.get<SpriteDrawable>()),
        shaper_(scene_.atlas, setup.others),
        casters_(scene_, quads_, shaper_) {
    quads_.tables()[kCellSlot] = &cellTable_;
    quads_.tables()[kChunkSlot] = &chunkTable_;
    quads_.tables()[kTileTypeSlot] = &typeTable_;
  }

  static void declare(Glsl& glsl) {
    glsl.constant("kFlipX", Cell::kFlipX);
    glsl.constant("kFlipY", Cell::kFlipY);
    glsl.constant("kFlipDiagonal", Cell::kFlipDiagonal);
    glsl.constant("kFilteredLayer", TileLayerRecord::kFiltered);
    glsl.constant("kStandsUpright", TileLayerRecord::kStandsUpright);
    glsl.constant("kHexagonal", TileLayerRecord::kHexagonal);
    glsl.constant("kOrthogonal", TileLayerRecord::kOrthogonal);
    glsl.constant("kLightFlagsShift", TileLayerRecord::kLightFlagsShift);
    glsl.constant("kLayerSurfaceRow", int{offsetof(TileLayerRecord, surface) / sizeof(glm::uvec4)});
    glsl.constant("kCardSurfaceRow", int{offsetof(TileLayerRecord, cardSurface) / sizeof(glm::uvec4)});
    RELIEF_RECORD(glsl, ChunkRecord, RELIEF_FIELD(firstCell), RELIEF_FIELD(layer));
    RELIEF_RECORD(glsl, TileTypeRecord, RELIEF_FIELD(piece), RELIEF_FIELD(shape), RELIEF_FIELD(liesAsFlat),
                  RELIEF_FIELD(height), RELIEF_FIELD(elevation), RELIEF_FIELD(offset),
                  RELIEF_FIELD(imageSize), RELIEF_FIELD(pieceOrigin));
    RELIEF_RECORD(glsl, TileLayerRecord, RELIEF_FIELD(base), RELIEF_FIELD(pbr), RELIEF_FIELD(baseCell),
                  RELIEF_FIELD(color), RELIEF_FIELD(flags), RELIEF_FIELD(columnStep), RELIEF_FIELD(rowStep),
                  RELIEF_FIELD(shingle), RELIEF_FIELD(firstBias), RELIEF_FIELD(cardShingleTop),
                  RELIEF_FIELD(surface.up));
    if (kMayCompute) ResidentTiles::declare(glsl);
  }

  void cull(VisibleSet& visible) override {
    const std::span<const StoredLayer> layers = store_.layers();
    records_.resize(layers.size());
    chunksInView_.clear();
    underlays_.clear();
    resident_.clear();
    inView_ = 0;
    for (std::span<const std::uint32_t> left = store_.layerOrder(); !left.empty();) {
      const auto end = std::find_if(left.begin() + 1, left.end(), [&](std::uint32_t slot) {
        return !arePiecesOfOne(layers[left.front()].settings, layers[slot].settings);
      });
      cullPieces({left.begin(), end}, visible);
      left = {end, left.end()};
    }
  }

  void arrange(SortedItems& sorted) override {
    for (const auto& [slot, underlay] : underlays_) {
      if (sorted.underlayBases.empty()) {
        records_[slot].shingle = glm::vec2(0);
        records_[slot].firstBias = 0;
      } else {
        records_[slot].firstBias += sorted.underlayBases[underlay];
      }
    }
    quads_.setTileLayers(std::as_bytes(std::span(records_)), store_.chunkShift());
    if (isComputed()) resident_.arrange(sorted);
  }

  void addBatches(const SortedItems& /*sorted*/, DrawPass /*pass*/, ItemRun /*run*/,
                  std::vector<DrawBatch>& batches) override {
    if (isComputed()) batches.push_back(resident_.batchOf(quads_));
  }

  bool followEdits(CasterSurvey& survey) override { return casters_.followEdits(survey); }
  void measureKept(CasterSurvey& survey) override { casters_.measure(survey); }
  void measureSubmitted(CasterSurvey& survey) override { casters_.measureShaped(survey); }
  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    casters_.add(query);
    shaper_.endCasters(batches);
  }

  // A chunk is sent when it is first in view, and again after an edit.
  void upload(GpuStep step, Uploader& uploader) override {
    if (step == GpuStep::Sort && isComputed()) resident_.compute(cellTable_, store_.chunkShift(), uploader);
    if (step != GpuStep::Upload) return;
    sendWritten(uploader, typeTable_, store_.types(), store_.writtenTypes(), seenTypes_);
    sendWritten(uploader, chunkTable_, store_.chunks(), store_.writtenChunks(), seenChunks_);
    const std::size_t chunkBytes = store_.cellsPerChunk() * sizeof(Cell);
    if (uploader.reserve(cellTable_, store_.chunks().size() * chunkBytes, Slack::Quarter))
      sentRevisions_.clear();
    sentRevisions_.resize(store_.chunks().size());
    for (const std::uint32_t chunk : chunksInView_) {
      if (std::exchange(sentRevisions_[chunk], store_.revisionOf(chunk)) != store_.revisionOf(chunk))
        uploader.write(cellTable_, chunk * chunkBytes, std::as_bytes(store_.cellsOf(chunk)));
    }
  }

  [[nodiscard]] Pick pick(std::uint32_t index) const override {
    return {store_.idOfLayer(store_.layerOf(index)), store_.placeOf(index)};
  }

  void listVariants(VariantSet& variants) override {
    bool hasStandIns = false;
    for (const StoredLayer& layer : store_.layers()) {
      if (kMayCompute && variants.limits.computesTiles &&
          layer.chunkAt.size() * store_.cellsPerChunk() >= ResidentTiles::kFewest)
        ResidentTiles::listVariants(variants);
      if (layer.settings.effect != EffectId::None) quads_.listEffect(layer.settings.effect, variants);
      variants.hasFilteredArt = variants.hasFilteredArt || layer.settings.sampling == Sampling::Filtered;
      for (const std::uint32_t bits : layer.kinds) {
        const TileTypeRecord& type = store_.types()[Cell{bits}.type()];
        const Shape shape = shapeOf(type, layer.settings.grid);
        const auto& [left, right] = store_.outlineOf({bits}).edges;
        if (store_.needsArtMesh({bits})) {
          const Texels texels = Texels::of(scene_.atlas.piece(type.piece), layer.settings.color, false,
                                           layer.settings.sampling == Sampling::Filtered,
                                           scene_.effectTraits[layer.settings.effect]);
          shaper_.list(shape, layer.settings.effect, texels.translucent, variants);
        } else if (shape == Shape::Card && !hasStandIns &&
                   !store_.givenOf({bits}).facesViewer.value_or(left.top == left.bottom &&
                                                                right.top == right.bottom)) {
          hasStandIns = true;
          variants.whenTurned.push_back(shaper_.meshes().sampleOf(ArtMesh::Kind::Art, layer.settings.effect));
        }
      }
    }
  }

  void count(FrameStats& stats) const override {
    stats.tiles += inView_;
    stats.computeCulled += resident_.chunks() * store_.cellsPerChunk();
  }

 private:
  [[nodiscard]] bool isComputed() const { return kMayCompute && !resident_.empty(); }

  // A layer that may have cells in view.
  struct Piece {
    LayerCuller culler;
    std::uint32_t slot;
    std::size_t firstFound, endFound;
    glm::ivec2 shift{0};  // This leads from its cells to those of the lattice that it is drawn on.
    bool isDrawn = false;
  };

  // The slots are those of one layer, or of all the pieces of a larger one.
  void cullPieces(std::span<const std::uint32_t> slots, VisibleSet& visible) {
    const int layer = store_.layers()[slots.front()].settings.layer;
    visible.underlays.push_back({layer});
    sprites_.cullUnder(slots, static_cast<std::uint32_t>(visible.underlays.size() - 1), visible);
    pieces_.clear();
    found_.clear();
    for (const std::uint32_t slot : slots) {
      const StoredLayer& stored = store_.layers()[slot];
      if (!stored.settings.visible || stored.kinds.empty() ||
          scene_.isMaskedOut(store_.idOfLayer(slot), visible.view.mask))
        continue;
      const LayerCuller culler(scene_, stored, visible);
      const std::size_t firstChunk = chunksInView_.size();
      culler.findChunks(chunksInView_);
      const std::span<const std::uint32_t> chunks = std::span(chunksInView_).subspan(firstChunk);
      if (kMayCompute && visible.view.limits.computesTiles && !visible.isFiltered && slots.size() == 1 &&
          resident_.take(scene_, stored, culler, chunks, quads_.id(), visible)) {
        visible.underlays.back().steps =
            culler.describe(records_[slot], stored.settings.grid, {}, stored.reach);
        underlays_.emplace_back(slot, visible.underlays.size() - 1);
        return;
      }
      const std::size_t first = found_.size();
      culler.findCells(chunks, found_);
      if (found_.size() > first) pieces_.push_back({culler, slot, first, found_.size()});
    }
    for (std::size_t first = 0; first < pieces_.size(); ++first) {
      if (pieces_[first].isDrawn) continue;
      if (first > 0) visible.underlays.push_back({layer});
      if (!sortCellsOn(first, pieces_.size())) {
        // Two tiles in one cell would have one depth, so each piece gets an underlay of its own.
        sortCellsOn(first, first + 1);
      }
      addSorted(visible);
    }
  }

  // Lists the pieces before `end` that line up with the first, and their cells in the order of painting. It
  // returns whether no two have the same cell.
  bool sortCellsOn(std::size_t first, std::size_t end) {
    const TileGrid& lattice = store_.layers()[pieces_[first].slot].settings.grid;
    joined_.clear();
    cells_.clear();
    for (std::size_t i = first; i < end; ++i) {
      Piece& piece = pieces_[i];
      if (piece.isDrawn) continue;
      const std::optional<glm::ivec2> shift =
          i == first ? glm::ivec2(0) : shiftOnto(lattice, store_.layers()[piece.slot].settings.grid);
      if (!shift) continue;
      piece.shift = *shift;
      joined_.push_back(i);
      for (const std::uint32_t cell : std::span(found_).first(piece.endFound).subspan(piece.firstFound))
        cells_.push_back({lattice.paintKey(store_.placeOf(cell) + *shift), (std::uint64_t{i} << 32U) | cell});
    }
    radixSort(cells_, scratch_);
    return joined_.size() == 1 || std::ranges::adjacent_find(cells_, {}, &SortEntry::key) == cells_.end();
  }

  // Adds what sortCellsOn() has listed to the last underlay.
  void addSorted(VisibleSet& visible) {
    const auto underlay = static_cast<std::uint32_t>(visible.underlays.size() - 1);
    const int before = inView_;
    for (const SortEntry& cell : cells_)
      inView_ +=
          pieces_[cell.value >> 32U].culler.addCell(indexOf(cell), quads_.id(), underlay, shaper_) ? 1 : 0;
    LayerReach reach;
    for (const std::size_t i : joined_) {
      pieces_[i].isDrawn = true;
      reach.add(store_.layers()[pieces_[i].slot].reach);
    }
    if (inView_ == before) return;
    const TileGrid& lattice = store_.layers()[pieces_[joined_.front()].slot].settings.grid;
    for (const std::size_t i : joined_) {
      const Piece& piece = pieces_[i];
      visible.underlays.back().steps =
          piece.culler.describe(records_[piece.slot], lattice, piece.shift, reach);
      underlays_.emplace_back(piece.slot, underlay);
    }
  }

  const TileStore& store_;
  QuadDrawable& quads_;
  SpriteDrawable& sprites_;
  ArtShaper shaper_;
  TileCasters casters_;
  ResidentTiles resident_;

  std::vector<TileLayerRecord> records_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> joined_;
  std::vector<std::uint32_t> found_, chunksInView_;
  std::vector<SortEntry> cells_, scratch_;  // A value has the index of a piece, over that of its cell.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> underlays_;  // These are by the slots in view.
  int inView_ = 0;

  Table cellTable_{1}, chunkTable_{4}, typeTable_{4};
  std::uint64_t seenTypes_ = 0, seenChunks_ = 0;
  std::vector<std::uint64_t> sentRevisions_;
};

}  // namespace

DrawableKind tileKind() { return DrawableKind::of<TileDrawable>("tiles"); }

}  // namespace relief::render
