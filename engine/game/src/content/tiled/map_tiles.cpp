// A map's tile layers.
#include <fmt/format.h>

#include "content/tiled/map_builder.hpp"
#include "content/tiled/map_placement.hpp"

namespace relief::game {
namespace {

std::int64_t cellsOf(const TiledLayer& layer) {
  std::int64_t cells = 0;
  for (const CellBlock& block : layer.blocks) cells += std::ssize(block.cells);
  return cells;
}

bool isLarge(const TileArt& art) {
  return art.source != nullptr && !art.tileset->fillsCell &&
         std::max(art.rect.size.x, art.rect.size.y) > render::kMaxTileImageSide;
}

}  // namespace

template <class Visit>
void MapBuilder::forEachTile(const TiledLayer& layer, Visit visit) {
  for (const CellBlock& block : layer.blocks) {
    for (int i = 0; i < std::ssize(block.cells); ++i) {
      const Gid gid = block.cells[i];
      if (gid.id() == 0) continue;
      const glm::ivec2 cell = block.origin + glm::ivec2(i % block.size.x, i / block.size.x);
      const Result<const TileArt*> art = art_.find(gid.id());
      if (!art) layer.place.refuse(fmt::format("column {}, row {}: {}", cell.x, cell.y, art.error().cause()));
      visit(cell, gid, **art);
    }
  }
}

// The bottom layer is the ground. If tall tiles fill it, as where the ground is drawn as thick blocks, they
// are to be walked on and not behind.
bool MapBuilder::isThickGround(const Storey& storey) {
  const TiledLayer& layer = storey.layer;
  if (!placed_ || !storey.visible() || std::exchange(hasGround_, true)) return false;
  std::int64_t tall = 0;
  forEachTile(layer, [&](glm::ivec2, Gid, const TileArt& art) {
    tall += isTall(knownOf(art).rise, layout_) ? 1 : 0;
  });
  constexpr std::int64_t kFewestOfGround = 16;
  return tall >= kFewestOfGround && 2 * tall > cellsOf(layer);
}

glm::dvec2 MapBuilder::sizeInCell(const TileArt& art) const {
  return art.tileset->fillsCell ? map_.cellPixels : art.rect.size;
}

// The renderer flips tiles. Those that are scaled or turned are drawn so here.
render::Tile MapBuilder::tileOf(const TileArt& art, Gid gid, const Standing& standing, const Place& place) {
  const std::vector<TileFrame> frames = art_.framesOf(art, place);
  if (frames.empty() || isLarge(art)) return {};
  const bool bakes =
      (isHexagonal() && gid.hexDegrees() != 0) || std::ranges::any_of(frames, [&](const TileFrame& frame) {
        return sizeInCell(art) != glm::dvec2(frame.art->rect.size);
      });
  FlipBook<render::TileType> book;
  for (const auto& [shown, seconds] : frames) {
    const std::optional<BakedArt> baked =
        bakes ? art_.baked(*shown, placeArt(*shown, gid, sizeInCell(art), isHexagonal())) : std::nullopt;
    const glm::ivec2 size = baked ? baked->rect.size : shown->rect.size;
    if (bakes && !baked)
      place.refuse("its scaled and turned tiles have too many pixels", ErrorCode::Unsupported);
    if (std::max(size.x, size.y) > render::kMaxTileImageSide) {
      place.refuse(
          fmt::format("a tile of {} is {}x{}; the limit for one that is scaled or turned is {} a side",
                      inQuotes(art.tileset->name), size.x, size.y, render::kMaxTileImageSide),
          ErrorCode::Unsupported);
    }
    const glm::vec2 offset =
        baked ? glm::vec2(baked->rect.origin + glm::ivec2(0, size.y)) : art.tileset->offset;
    book.add({baked ? baked->image : art_.imageOf(*shown), offset + glm::vec2(layout_.artOffset()),
              standing.shape, standing.height, standing.elevation},
             seconds);
  }
  const render::TileTypeId type = world_.scene.addTileType(book.shown());
  if (book.moves()) motionOf(world_).types.push_back({type, std::move(book)});
  WorldMap::Tile& told =
      world_.maps.back().tiles[type] = {{art.tileset->name}, gid.id() - art.tileset->firstGid};
  if (art.tile != nullptr)
    std::tie(told.type, told.properties) = std::pair(art.tile->type, valuesOf(art.tile->properties));
  return {type, bakes ? render::Flips{} : gid.flips()};
}

// About the world's origin, for a cell whose middle is there. With no shapes it is the cell; hexagons are
// then boxes that fit together as bricks do.
std::vector<sim::Collider> MapBuilder::solidsOf(const TileArt& art, Gid gid, const Standing& standing,
                                                const Storey& storey) {
  std::vector<sim::Collider> solids;
  if (!standing.solid) return solids;
  Storey atOrigin = storey;
  atOrigin.grid.position = glm::dvec3(0);
  const Extrusion extrusion = standing.on(atOrigin);
  const glm::dmat2 plane = layout_.planeFromPicture();
  const Affine2 placing = composed(affineOf(plane, plane * layout_.artCorner()),
                                   placeArt(art, gid, sizeInCell(art), isHexagonal()));
  for (const Outline& shape : knownOf(art).shapes) addSolids(shape.mapped(placing), extrusion, solids);
  if (!knownOf(art).shapes.empty()) return solids;
  glm::dvec2 half(0.5);
  if (isHexagonal())
    half = grid_.planeSteps()[0] * (map_.stagger->alongX ? glm::dvec2(0.5, 1) : glm::dvec2(1, 0.5));
  return {levelSolid(PlaneBox{-half, half}.inWorld(extrusion), extrusion.oneWay)};
}

void MapBuilder::addTiles(const Storey& storey) {
  constexpr std::size_t kMostSolids = 1 << 24;
  constexpr std::size_t kMostLargeTiles = 65536;
  render::Scene& scene = world_.scene;
  WorldMap& made = world_.maps.back();
  const TiledLayer& layer = storey.layer;
  const render::TileLayerId id = scene.addTileLayer(withLighting<render::TileLayer>(
      {storey.drawn, storey.color, settings_.sampling, storey.sceneLayer, storey.visible()}, storey.placing));
  made.layers.push_back({{layer.name, layer.type, valuesOf(layer.properties)}, id});
  world_.things.push_back({id, "", layer.name});
  if (storey.drift) motionOf(world_).layers.push_back({id, storey.grid.position, *storey.drift});
  const bool isGround = isThickGround(storey);

  struct Kind {
    render::Tile tile;
    std::vector<sim::Collider> solids;
  };
  std::unordered_map<std::uint32_t, Kind> kinds;                // by all the bits of a cell
  std::unordered_map<std::uint32_t, render::TileTypeId> plain;  // by id, of those that the renderer flips
  std::size_t solids = world_.solids.size();
  LoadSteps steps(cellsOf(layer));
  forEachTile(layer, [&](glm::ivec2 cell, Gid gid, const TileArt& art) {
    steps.nextOfMany();
    const auto [entry, isNew] = kinds.try_emplace(gid.bits);
    Kind& kind = entry->second;
    if (isNew) {
      const Standing standing = standingOf(art, {}, storey.placing, isGround);
      const bool mayShare = !art.tileset->fillsCell && (!isHexagonal() || gid.hexDegrees() == 0);
      kind.tile = mayShare && plain.contains(gid.id()) ? render::Tile{plain.at(gid.id()), gid.flips()}
                                                       : tileOf(art, gid, standing, layer.place);
      if (mayShare) plain[gid.id()] = kind.tile.type;
      kind.solids = solidsOf(art, gid, standing, storey);
    }
    cell = made.gridCell(cell);
    scene.setTile(id, cell, kind.tile);
    if (isLarge(art) && storey.visible()) {
      if (++largeTiles_ > kMostLargeTiles)
        layer.place.refuse(fmt::format("a map has at most {} tiles of over {} pixels a side", kMostLargeTiles,
                                       render::kMaxTileImageSide),
                           ErrorCode::Unsupported);
      addLargeTile(storey, cell, art, gid, standingOf(art, {}, storey.placing, isGround));
    }
    solids += kind.solids.size();
    if (solids > kMostSolids)
      layer.place.refuse(fmt::format("it takes the solids past the limit of {}", kMostSolids),
                         ErrorCode::Unsupported);
  });

  // Counted first: a list that doubled its way there would be the largest thing that a large map loads.
  if (solids == world_.solids.size()) return;
  if (solids > world_.solids.capacity()) world_.solids.reserve(solids + (solids / 8));
  forEachTile(layer, [&](glm::ivec2 cell, Gid gid, const TileArt&) {
    for (const sim::Collider& solid : kinds.at(gid.bits).solids)
      world_.solids.emplace_back(solid).box.center =
          glm::dvec3(solid.box.center) + storey.grid.cellToWorld(glm::dvec2(made.gridCell(cell)) + 0.5);
  });
}

}  // namespace relief::game
