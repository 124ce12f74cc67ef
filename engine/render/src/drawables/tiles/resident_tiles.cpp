#include "drawables/tiles/resident_tiles.hpp"

#include "scene/scene_data.hpp"
#include "shading/rows.hpp"
#include "view/volume.hpp"

namespace relief::render {
namespace {

constexpr Shader kCullTilesShader{"drawables/tiles/cull_tiles", Shader::Kind::Compute};

}  // namespace

void ResidentTiles::declare(Glsl& glsl) {
  RELIEF_RECORD(glsl, SeenChunk, RELIEF_FIELD(pixel), RELIEF_FIELD(chunk), RELIEF_FIELD(layer));
  RELIEF_RECORD(glsl, SeenLayer, RELIEF_FIELD(perColumn), RELIEF_FIELD(perRow), RELIEF_FIELD(limits),
                RELIEF_FIELD(firstKind), RELIEF_FIELD(endKind), RELIEF_FIELD(slot));
  RELIEF_RECORD(glsl, SeenKind, RELIEF_FIELD(bits), RELIEF_FIELD(parts));
}

void ResidentTiles::listVariants(VariantSet& variants) {
  ComputedQuads::listVariants(kCullTilesShader, variants);
}

void ResidentTiles::clear() {
  chunks_.clear();
  layers_.clear();
  kinds_.clear();
}

// `index` is that of any of the layer's cells in the pool.
bool ResidentTiles::addKinds(const SceneData& scene, const StoredLayer& layer, const LayerCuller& culler,
                             std::uint32_t index, std::uint8_t drawable, VisibleSet& visible) {
  const auto isPlain = [&](std::uint32_t bits) {
    const TileTypeRecord& type = scene.tiles.types()[Cell{bits}.type()];
    // A mesh that ties with an upright face must find that face among the items.
    const bool mayTie = !visible.stacks.empty() && shapeOf(type, layer.settings.grid) != Shape::Flat;
    return !scene.atlas.piece(type.piece).hasTranslucent && !scene.tiles.needsArtMesh({bits}) && !mayTie;
  };
  if (!std::ranges::all_of(layer.kinds, isPlain)) return false;
  const auto first = static_cast<std::ptrdiff_t>(kinds_.size());
  for (const std::uint32_t bits : layer.kinds) {
    if (!scene.atlas.piece(scene.tiles.types()[Cell{bits}.type()].piece).hasOpaque) continue;
    const auto underlay = static_cast<std::uint32_t>(visible.underlays.size() - 1);
    if (!culler.addItem({bits}, culler.cellAtOrigin(layer.settings.grid), index, drawable, underlay)) {
      kinds_.resize(first);
      return false;
    }
    kinds_.push_back({bits, std::exchange(visible.items.back().draw.parts, 0)});
  }
  std::ranges::sort(kinds_.begin() + first, kinds_.end(), {}, &SeenKind::bits);
  return std::ssize(kinds_) > first;
}

bool ResidentTiles::take(const SceneData& scene, const StoredLayer& layer, const LayerCuller& culler,
                         std::span<const std::uint32_t> chunks, std::uint8_t drawable, VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  const TileLayer& settings = layer.settings;
  const std::size_t cellsPerChunk = scene.tiles.cellsPerChunk();
  const TileGrid& grid = settings.grid;
  const glm::vec2 perColumn = view.projectVector(grid.cellToWorld({1, 0}) - grid.position);
  const glm::vec2 perRow = view.projectVector(grid.cellToWorld({0, 1}) - grid.position);
  const bool holdsMany =
      view.size.x * view.size.y >= kFewest * std::abs(glm::determinant(glm::mat2(perColumn, perRow)));
  if (chunks.size() * cellsPerChunk < kFewest || !holdsMany || view.perspective || culler.isTurnedAway() ||
      settings.color.a < 255 || settings.sampling != Sampling::Nearest || settings.effect != EffectId::None)
    return false;
  const float radius = culler.radius();
  const Volume volume(layer.middles().grown(radius), Region::seenBy(view));
  const auto firstKind = static_cast<std::uint32_t>(kinds_.size());
  if (volume.empty() || !addKinds(scene, layer, culler, static_cast<std::uint32_t>(chunks[0] * cellsPerChunk),
                                  drawable, visible))
    return false;

  const Extent extent = extentOfCorners(view, volume);
  const float depthRadius = radius + culler.depthRadius();
  visible.widenDepths(extent.nearest - depthRadius, extent.farthest + depthRadius);
  visible.hasComputedTiles = true;
  for (const std::uint32_t chunk : chunks) {
    const glm::dvec2 cell = glm::dvec2(scene.tiles.chunks()[chunk].firstCell) + 0.5;
    chunks_.push_back({view.project(grid.cellToWorld(cell) - view.origin), chunk,
                       static_cast<std::uint32_t>(layers_.size())});
  }
  const glm::vec2 margin =
      radius * glm::vec2(glm::length(glm::vec3(view.rowX)), glm::length(glm::vec3(view.rowY)));
  layers_.push_back({.perColumn = perColumn,
                     .perRow = perRow,
                     .limits = {-margin, view.size + margin},
                     .firstKind = firstKind,
                     .endKind = static_cast<std::uint32_t>(kinds_.size()),
                     .layer = settings.layer});
  return true;
}

void ResidentTiles::arrange(const SortedItems& sorted) {
  for (SeenLayer& layer : layers_) layer.slot = sorted.slotOf(layer.layer);
}

void ResidentTiles::compute(Table& cells, int chunkShift, Uploader& uploader) {
  rows_.clear();
  appendRows(rows_, chunks_);
  appendRows(rows_, layers_);
  const std::size_t kindsAt = rows_.size();
  appendRows(rows_, kinds_);
  uploader.replace(table_, rows_);
  std::size_t mostParts = 1;
  for (const SeenKind& kind : kinds_) mostParts = std::max<std::size_t>(mostParts, std::popcount(kind.parts));
  TableSet read{};
  read[kVertexTableSlots] = &table_;
  quads_.compute({.shader = &kCullTilesShader,
                  .threads = (chunks_.size() << (2 * chunkShift)) * mostParts,
                  .arguments = {0, chunkShift, chunks_.size(), kindsAt},
                  .storage = {nullptr, nullptr, &cells},
                  .tables = &read},
                 uploader);
}

}  // namespace relief::render
