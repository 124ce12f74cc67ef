#include "content/tiled/map_terrains.hpp"

#include <fmt/format.h>

#include "content/tiled/map_builder.hpp"

namespace relief::game {
namespace {

// Tiled flips a tile about its diagonal first.
WangId flippedWangId(const WangId& id, render::Flips flips) {
  WangId flipped{};
  for (std::size_t from = 0; from < id.size(); ++from) {
    std::size_t to = from;
    if (flips.diagonal) to = (14 - to) % 8;
    if (flips.x) to = (8 - to) % 8;
    if (flips.y) to = (12 - to) % 8;
    flipped.at(to) = id.at(from);
  }
  return flipped;
}

bool isAllowed(render::Flips flips, const TileTransformations& ways) {
  if (!ways.rotates) return !flips.diagonal && (ways.flipsX || !flips.x) && (ways.flipsY || !flips.y);
  const bool mirrors = flips.x != (flips.y != flips.diagonal);
  return !mirrors || ways.flipsX || ways.flipsY;
}

// A tile's probability is multiplied by those of its terrains, once for each place that has one.
std::vector<MapTerrains::Pattern> patternsOf(const TerrainSet& set, const Tileset& tileset) {
  std::set<WangId> plain;
  for (const auto& [index, id] : set.tiles) plain.insert(id);
  std::vector<MapTerrains::Pattern> patterns;
  for (const auto& [index, id] : set.tiles) {
    const auto tile = tileset.tiles.find(index);
    double weight = tile != tileset.tiles.end() ? tile->second.probability : 1;
    for (const std::uint8_t terrain : id) weight *= terrain > 0 ? set.terrains[terrain - 1].probability : 1;
    for (unsigned way = 0; way < 8; ++way) {
      const render::Flips flips{(way & 1U) != 0, (way & 2U) != 0, (way & 4U) != 0};
      const WangId terrains = flippedWangId(id, flips);
      const bool isPlaced = way == 0 || (isAllowed(flips, tileset.transformations) && !tileset.fillsCell &&
                                         !(tileset.transformations.prefersNone && plain.contains(terrains)));
      // As in Tiled, a tile of no probability is still placed where no other fits.
      patterns.push_back({Gid::of(index, flips), terrains,
                          isPlaced ? static_cast<float>(std::clamp(weight, 1e-20, 1e20)) : 0});
    }
  }
  std::ranges::sort(patterns, {}, [](const MapTerrains::Pattern& pattern) { return pattern.tile.bits; });
  return patterns;
}

}  // namespace

render::Tile MapTerrains::Layer::tileOf(TileKey key) const {
  const auto known = tiles.find(key);
  return known != tiles.end() ? known->second.tile : render::Tile{};
}

std::vector<sim::Collider> MapTerrains::Layer::solidsOf(TileKey key, glm::ivec2 cell) const {
  const auto known = tiles.find(key);
  std::vector<sim::Collider> solids =
      known != tiles.end() ? known->second.solids : std::vector<sim::Collider>();
  for (sim::Collider& solid : solids) solid = solidInCell(solid, grid, cell);
  return solids;
}

void MapBuilder::describeTerrains() {
  constexpr std::size_t kMostTiles = 1 << 18;
  if (isHexagonal()) return;
  MapTerrains terrains;
  std::size_t placed = 0;
  for (const Tileset& tileset : map_.tilesets) {
    for (const TerrainSet& set : tileset.terrainSets) {
      const std::vector<MapTerrains::Pattern> patterns = patternsOf(set, tileset);
      placed +=
          std::ranges::count_if(patterns, [](const MapTerrains::Pattern& one) { return one.weight > 0; });
      terrains.sets.push_back({set.name, static_cast<std::uint32_t>(&tileset - map_.tilesets.data()),
                               set.kind, set.terrains, patterns});
    }
  }
  if (placed * std::ranges::count(map_.layers, TiledLayer::Kind::Tiles, &TiledLayer::kind) > kMostTiles) {
    map_.place.warn(fmt::format(
        "its terrain tiles times its tile layers are over {}, so it cannot be painted", kMostTiles));
  } else if (!terrains.sets.empty()) {
    made().terrains = std::make_shared<MapTerrains>(std::move(terrains));
  }
}

// Most layers leave a tile as it is, and so can share its plain type.
MapBuilder::CellKind MapBuilder::terrainKindOf(const PaintableLayer& layer, const TileArt& art, Gid gid) {
  CellKind kind{&art, gid, standingOf(art, {}, layer.storey, layer.isGround)};
  const Standing plain = placed_ ? standingOf(art, knownOf(art).placing, groundRise_) : Standing{};
  const bool isPlain =
      !layer.mixesTint && kind.standing.shape == plain.shape && kind.standing.height == plain.height;
  kind.tile = isPlain ? render::Tile{plainTypeOf(art), gid.flips()}
                      : tileOf(art, gid, kind.standing, layer.storey.layer.place, layer.mixesTint);
  kind.solids = solidsOf(art, gid, kind.standing, layer.storey);
  return kind;
}

void MapBuilder::addTerrainTiles() {
  if (!made().terrains) return;
  MapTerrains& terrains = *made().terrains;
  LoadSteps steps(paintable_.size());
  for (const PaintableLayer& layer : paintable_) {
    steps.next();
    MapTerrains::Layer& kept = terrains.layers.emplace_back(MapTerrains::Layer{layer.storey.grid});
    for (const auto& [bits, kind] : layer.kinds) {
      kept.tiles[{tilesetIndexOf(*kind.art), Gid::of(kind.art->index, kind.gid.flips()).bits}] = {
          kind.tile, kind.solids};
    }
    for (MapTerrains::Set& set : terrains.sets) {
      const Tileset& tileset = map_.tilesets[set.tileset];
      for (MapTerrains::Pattern& pattern : set.patterns) {
        const MapTerrains::TileKey key{set.tileset, pattern.tile.bits};
        if (pattern.weight == 0 || kept.tiles.contains(key)) continue;
        const TileArt& art = art_.find(tileset, pattern.tile.id(), map_.place);
        const CellKind kind =
            terrainKindOf(layer, art, Gid::of(tileset.firstGid + art.index, pattern.tile.flips()));
        kept.tiles[key] = {kind.tile, kind.solids};
        if (kind.tile.type == render::TileTypeId::None) pattern.weight = 0;
      }
    }
  }
}

}  // namespace relief::game
