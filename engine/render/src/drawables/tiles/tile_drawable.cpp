// Tile layers. Each is an underlay, and the QuadDrawable draws its items.
#include "drawables/drawable_list.hpp"
#include "drawables/sprites/sprite_drawable.hpp"
#include "drawables/tiles/tile_casters.hpp"
#include "drawables/tiles/tile_culling.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

class TileDrawable final : public Drawable {
 public:
  explicit TileDrawable(const Setup& setup)
      : Drawable(setup),
        store_(scene_.tiles),
        quads_(setup.others.get<QuadDrawable>()),
        sprites_(setup.others.get<SpriteDrawable>()),
        casters_(scene_) {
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
    RELIEF_RECORD(glsl, TileLayerRecord, RELIEF_FIELD(base), RELIEF_FIELD(baseCell), RELIEF_FIELD(color),
                  RELIEF_FIELD(flags), RELIEF_FIELD(columnStep), RELIEF_FIELD(rowStep), RELIEF_FIELD(shingle),
                  RELIEF_FIELD(firstBias), RELIEF_FIELD(cardShingleTop), RELIEF_FIELD(surface.up));
  }

  void cull(VisibleSet& visible) override {
    const std::span<const StoredLayer> layers = store_.layers();
    records_.resize(layers.size());
    chunksInView_.clear();
    inView_ = 0;
    firstUnderlay_ = visible.underlays.size();
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const auto underlay = static_cast<std::uint32_t>(visible.underlays.size());
      visible.underlays.push_back({layers[i].settings.layer});
      sprites_.cullUnder(TileLayerId(i), underlay, visible);
      if (!layers[i].settings.visible || layers[i].blocks.empty()) continue;
      const LayerCuller layer(scene_, layers[i], visible);
      layer.findCells(cells_, chunksInView_);
      radixSort(cells_, scratch_);
      const int before = inView_;
      for (const SortEntry& cell : cells_)
        inView_ += layer.addCell(indexOf(cell), quads_.id(), underlay) ? 1 : 0;
      if (inView_ > before) visible.underlays.back().steps = layer.describe(records_[i]);
    }
  }

  void arrange(SortedItems& sorted) override {
    for (std::size_t i = 0; i < records_.size(); ++i) {
      if (sorted.underlayBases.empty()) {
        records_[i].shingle = glm::vec2(0);
        records_[i].firstBias = 0;
      } else {
        records_[i].firstBias += sorted.underlayBases[firstUnderlay_ + i];
      }
    }
    quads_.setTileLayers(std::as_bytes(std::span(records_)), store_.chunkShift());
  }

  bool followEdits(CasterSurvey& survey) override { return casters_.followEdits(survey); }
  void measureKept(CasterSurvey& survey) override { casters_.measure(survey); }
  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    if (!query.kept) return;
    casters_.add(query, quads_);
    quads_.endCasters(batches);
  }

  // A chunk is sent when it is first in view, and again after an edit.
  void upload(GpuStep step, Uploader& uploader) override {
    if (step != GpuStep::Upload) return;
    if (std::exchange(sentTypeRevision_, store_.typeRevision()) != store_.typeRevision()) sentTypes_ = 0;
    uploader.append(typeTable_, store_.types(), sentTypes_);
    uploader.append(chunkTable_, store_.chunks(), sentChunks_);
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
    return {TileLayerId{store_.layerOf(index)}, store_.placeOf(index)};
  }

  void listVariants(VariantSet& variants) override {
    for (const StoredLayer& layer : store_.layers()) {
      if (layer.settings.effect != EffectId::None) quads_.listEffect(layer.settings.effect, variants);
      variants.hasFilteredArt = variants.hasFilteredArt || layer.settings.sampling == Sampling::Filtered;
    }
  }

  void count(FrameStats& stats) const override { stats.tiles += inView_; }

 private:
  const TileStore& store_;
  QuadDrawable& quads_;
  SpriteDrawable& sprites_;
  TileCasters casters_;

  std::vector<TileLayerRecord> records_;
  std::vector<SortEntry> cells_, scratch_;
  std::vector<std::uint32_t> chunksInView_;
  std::size_t firstUnderlay_ = 0;
  int inView_ = 0;

  Table cellTable_{1}, chunkTable_{4}, typeTable_{4};
  std::size_t sentChunks_ = 0, sentTypes_ = 0;
  std::uint64_t sentTypeRevision_ = 0;
  std::vector<std::uint64_t> sentRevisions_;
};

}  // namespace

DrawableKind tileKind() { return DrawableKind::of<TileDrawable>("tiles"); }

}  // namespace relief::render
