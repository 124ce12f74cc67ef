#include "drawables/tiles/tile_casters.hpp"

#include <bit>

#include "scene/scene_data.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {
namespace {

bool casts(const TileLayer& layer) { return layer.visible && layer.castsShadows && layer.color.a > 0; }

}  // namespace

ArtCaster TileCasters::casterOf(std::size_t layer, glm::ivec2 place, Cell cell) const {
  const TileLayer& settings = scene_.tiles.layers()[layer].settings;
  const TileGrid& grid = settings.grid;
  const TileTypeRecord& type = scene_.tiles.types()[cell.type()];
  const Shape shape = shapeOf(type, grid);
  return {&layers_[layer].surfaces.of(shape),
          shape,
          scene_.tiles.anchorOf(cell, place, grid),
          scene_.tiles.placementOf(cell, settings),
          {1, 1, type.height},
          scene_.atlas.piece(type.piece).size,
          &scene_.atlas.texels(type.piece),
          {settings.color, scene_.effectTraits.ifShapesShadow(settings.effect), casts(settings),
           settings.lighting == Lighting::Unlit,
           mixRevisions(cell.bits, std::bit_cast<std::uint32_t>(type.height))},
          scene_.atlas.piece(type.piece).isStrip};
}

StandIns TileCasters::standInsOf(std::size_t layer) const {
  return {scene_, scene_.tiles.layers()[layer], layers_[layer].surfaces, quads_.casterView()};
}

Bounds TileCasters::boundsOf(std::size_t layer, glm::ivec2 place, Cell cell, CasterSurvey& survey) const {
  Bounds bounds;
  if (scene_.tiles.needsArtMesh(cell)) {
    forEachYaw(standInsOf(layer).shapeOf(cell, place), scene_.atlas,
               [&](const ShapedArt& yaw) { bounds.add(shaper_.measure(yaw, survey)); });
    return bounds;
  }
  ArtCaster caster = casterOf(layer, place, cell);
  bounds = caster.bounds();
  caster.surface = &layers_[layer].surfaces.fixed;
  if (layers_[layer].surfaces.isTurnedAway) bounds.add(caster.bounds());
  return bounds;
}

// Joined art casts as it does in its own view.
void TileCasters::addCell(std::size_t layer, glm::ivec2 place, Cell cell, const CasterQuery& query) const {
  ArtCaster caster = casterOf(layer, place, cell);
  const std::optional<ShapedArt> standIn = standInsOf(layer).of(cell, place);
  if (standIn && scene_.tiles.needsArtMesh(cell)) {
    forEachYaw(*standIn, scene_.atlas,
               [&](const ShapedArt& yaw) { shaper_.addCaster(yaw, caster.look, query); });
    return;
  }
  if (standIn) caster.surface = &layers_[layer].surfaces.fixed;
  quads_.addCaster(caster, query);
}

void TileCasters::widenLayer(std::size_t layer, Cell cell, CasterSurvey& survey) {
  const StoredLayer& stored = scene_.tiles.layers()[layer];
  const TileGrid& grid = stored.settings.grid;
  const ArtCaster caster = casterOf(layer, {0, 0}, cell);
  const Bounds bounds = boundsOf(layer, {0, 0}, cell, survey);
  layers_[layer].reach.add(bounds.moved(-grid.cellToWorld({0.5, 0.5})));
  layers_[layer].isLevel = layers_[layer].isLevel && caster.isLevel();
  // An upright grid's floor is its lowest row.
  const double footing = caster.shape >= Shape::Depth ? caster.position.z : caster.footing(bounds);
  survey.lowerFloor(footing + (grid.cellToWorld({0, stored.lastCell.y}).z - grid.position.z));
  survey.widenArtReach(reachOf(bounds, caster.position));
  const bool hasYaws = scene_.atlas.piece(scene_.tiles.types()[cell.type()].piece).yaws > 1;
  if (caster.shape == Shape::Card || (hasYaws && caster.shape != Shape::Depth)) survey.followView();
}

bool TileCasters::followEdits(CasterSurvey& survey) {
  const std::span<const StoredLayer> stored = scene_.tiles.layers();
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const TileSurfaces surfaces(stored[i].settings.grid, survey.view());
    if (i == layers_.size()) layers_.push_back({surfaces});
    layers_[i].surfaces = surfaces;
  }
  // These come first, while each layer's reach is still that of what the shadow maps hold.
  const bool knowsLayers =
      survey.follow(scene_.tiles.layerChanges(), seenLayerEdits_, 0, [&](const LayerChange& change) {
        const Bounds before = reachFrom(change.slot, change.middles);
        for (const Bounds& bounds : {before, measureLayer(change.slot, survey)}) {
          if (change.isQuiet) {
            survey.addQuietChange(bounds);
          } else {
            survey.addChange(bounds);
          }
        }
      });
  const auto followCell = [&](const TileChange& change) {
    const std::uint32_t slot = TileStore::slotOf(change.layer);
    // A LayerChange has told of a layer or a type that is gone.
    if (!scene_.tiles.contains(change.layer) || !stored[slot].settings.visible ||
        !stored[slot].kinds.contains(change.cell.bits))
      return;
    widenLayer(slot, change.cell, survey);
    const Bounds bounds = boundsOf(slot, change.place, change.cell, survey);
    survey.addKept(bounds);
    // In a view that has turned away, its neighbours may be joined to it.
    if (casts(stored[slot].settings)) {
      const TileSurfaces& surfaces = layers_[slot].surfaces;
      const ArtRect& any = stored[slot].reach.art;  // The maps may hold a larger frame of an animated flat.
      const double frames = glm::length(glm::max(any.high - any.low, 0.0f)) * surfaces.fixed.unitsPerArt;
      survey.addChange(bounds.grown(frames + (surfaces.isTurnedAway ? 2 + survey.artReach() : 0)));
    } else {
      survey.addQuietChange(bounds);
    }
  };
  return survey.follow(scene_.tiles.changes(), seenEdits_, stored.size(), followCell) && knowsLayers;
}

Bounds TileCasters::reachFrom(std::size_t layer, const Bounds& middles) const {
  const Bounds& reach = layers_[layer].reach;
  return {middles.low + reach.low, middles.high + reach.high};
}

Bounds TileCasters::measureLayer(std::size_t layer, CasterSurvey& survey) {
  const StoredLayer& stored = scene_.tiles.layers()[layer];
  layers_[layer] = {layers_[layer].surfaces};
  if (!stored.settings.visible) return {};
  for (const std::uint32_t bits : stored.kinds) widenLayer(layer, {bits}, survey);
  const Bounds bounds = reachFrom(layer, stored.middles());
  survey.addKept(bounds);
  return bounds;
}

void TileCasters::measure(CasterSurvey& survey) {
  for (std::size_t i = 0; i < layers_.size(); ++i) measureLayer(i, survey);
}

void TileCasters::measureShaped(CasterSurvey& survey) const {
  for (const std::uint32_t slot : scene_.tiles.layerOrder()) {
    const StoredLayer& stored = scene_.tiles.layers()[slot];
    const EffectTraits& effect = scene_.effectTraits[stored.settings.effect];
    const Bounds bounds = reachFrom(slot, stored.middles());
    const bool isFloor = layers_[slot].isLevel && bounds.high.z <= survey.floor() + kHair;
    if (!effect.shapesShadow || !casts(stored.settings) || isFloor) continue;
    // Chunk by chunk, a sparse layer of trees leaves most of the shadow maps as they are.
    const int side = 1 << scene_.tiles.chunkShift();
    for (const auto& [key, chunk] : stored.chunkAt) {
      Bounds middles;
      for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
        middles.add(stored.settings.grid.cellToWorld(glm::dvec2(scene_.tiles.chunks()[chunk].firstCell) +
                                                     corner * (side - 1.0) + 0.5));
      survey.addSubmitted(reachFrom(slot, middles).within(bounds).grown(effect.reach), true);
    }
  }
}

void TileCasters::addLayer(std::size_t index, const CasterQuery& query) const {
  const TileStore& tiles = scene_.tiles;
  const StoredLayer& stored = tiles.layers()[index];
  const TileGrid& grid = stored.settings.grid;
  const Layer& layer = layers_[index];
  // Ground that casts nothing is scenery all the same, and particles meet whatever shows.
  const bool counts =
      query.scenery != nullptr
          ? casts(stored.settings) ||
                (stored.settings.visible &&
                 (layer.isLevel || (query.scenery->isForParticles() && stored.settings.color.a > 0)))
          : casts(stored.settings) &&
                (!layer.isLevel || grid.position.z + layer.reach.high.z > floorFor(query));
  if (!counts || !query.takes(false, scene_.effectTraits.ifShapesShadow(stored.settings.effect))) return;
  const auto boundsAt = [&](glm::ivec2 cell) {
    return layer.reach.moved(grid.cellToWorld(glm::dvec2(cell) + 0.5));
  };
  const auto isWanted = [&](glm::ivec2 first, int cells) {
    Bounds bounds = boundsAt(first);
    for (const glm::ivec2 corner : {glm::ivec2(1, 0), {0, 1}, {1, 1}})
      bounds.add(boundsAt(first + corner * (cells - 1)));
    return query.reaches(bounds);
  };
  const int shift = tiles.chunkShift();
  const int side = 1 << shift;
  tiles.forEachChunk(stored, isWanted, [&](std::uint32_t chunk) {
    const glm::ivec2 first = tiles.chunks()[chunk].firstCell;
    const std::span<const Cell> cells = tiles.cellsOf(chunk);
    for (int i = 0; i < side * side; ++i) {
      const glm::ivec2 place = first + glm::ivec2(i & (side - 1), i >> shift);
      if (cells[i].bits != 0 && query.reaches(boundsAt(place))) addCell(index, place, cells[i], query);
    }
  });
}

void TileCasters::add(const CasterQuery& query) const {
  for (const std::uint32_t slot : scene_.tiles.layerOrder()) addLayer(slot, query);
}

}  // namespace relief::render
