// A map's tile layers.
#include <fmt/format.h>

#include <algorithm>

#include "content/ramp_solids.hpp"
#include "content/tiled/map_builder.hpp"
#include "content/tiled/map_placement.hpp"
#include "content/tiled/odd_diamonds.hpp"
#include "content/tiled/overhead.hpp"

namespace relief::game {
namespace {

std::int64_t cellsOf(const TiledLayer& layer) {
  std::int64_t cells = 0;
  for (const CellBlock& block : layer.blocks) cells += std::ssize(block.cells);
  return cells;
}

}  // namespace

template <class Visit>
void MapBuilder::forEachTile(const TiledLayer& layer, Visit visit) {
  forEachGid(layer, [&](glm::ivec2 cell, Gid gid) {
    visit(cell, gid, art_.find(gid.id(), [&] {
      return Place{layer.place.file, fmt::format("{}: column {}, row {}", layer.place.text, cell.x, cell.y)};
    }));
  });
}

// A level can speak of one value of an IntGrid layer, as "Collisions/ladder".
Placing MapBuilder::givenForValue(const TiledLayer& layer, const TileArt& art) const {
  const auto given = art.tile != nullptr && layer.type == "IntGrid"
                         ? settings_.layers.find(layer.name + "/" + art.tile->type)
                         : settings_.layers.end();
  return given != settings_.layers.end() ? given->second : Placing{};
}

// The bottom layer is the ground. If tall tiles fill it, as where the ground is drawn as thick blocks, they
// are to be walked on and not behind.
bool MapBuilder::isThickGround(const Storey& storey) {
  const TiledLayer& layer = storey.layer;
  if (!placed_ || !storey.visible() || std::exchange(hasGround_, true)) return false;
  std::int64_t tall = 0;
  std::map<float, std::int64_t> rises;
  forEachTile(layer, [&](glm::ivec2, Gid, const TileArt& art) {
    const float rise = knownOf(art).rise;
    if (!isTall(rise, layout_)) return;
    ++tall;
    ++rises[rise];
  });
  constexpr std::int64_t kFewestOfGround = 16;
  if (tall < kFewestOfGround || 2 * tall <= cellsOf(layer)) return false;
  // Later layers are drawn on top of the commonest block, unless that is too high to be a floor.
  const float commonest = std::ranges::max_element(rises, {}, [](auto rise) { return rise.second; })->first;
  groundRise_ = commonest <= static_cast<float>(map_.cellPixels.y + 1) ? commonest : 0;
  return true;
}

// About the world's origin, for a cell whose middle is there. With no shapes it is the cell; hexagons are
// then boxes that fit together as bricks do.
std::vector<sim::Collider> MapBuilder::solidsOf(const TileArt& art, Gid gid, const Standing& standing,
                                                const Storey& storey) {
  std::vector<sim::Collider> solids;
  if (!standing.solid || storey.layer.role == TiledLayer::Role::Art) return solids;
  Storey atOrigin = storey;
  atOrigin.grid.position = glm::dvec3(0);
  const Extrusion extrusion = standing.on(atOrigin);
  const glm::dmat2 plane = layout_.planeFromPicture();
  const Affine2 placing = composed(affineOf(plane, plane * layout_.artCorner()),
                                   placeArt(art, gid, sizeInCell(art), isHexagonal()));
  for (const Outline& shape : knownOf(art).shapes) addSolids(shape.mapped(placing), extrusion, solids);
  if (!knownOf(art).shapes.empty()) return solids;
  if (art.variant != nullptr) {
    const glm::dvec2 cell = map_.cellPixels;
    const glm::dvec2 low = (glm::dvec2(art.variant->ground.origin) / cell) - 0.5;
    return {PlaneBox{low, low + (glm::dvec2(art.variant->ground.size) / cell)}.solid(extrusion)};
  }
  glm::dvec2 half(0.5);
  if (isHexagonal())
    half = grid_.planeSteps()[0] * (map_.stagger->alongX ? glm::dvec2(0.5, 1) : glm::dvec2(1, 0.5));
  sim::Collider cell = PlaneBox{-half, half}.solid(extrusion);
  // In a side-on map a ramp rises from the bottom of its cell.
  if (render::isRamp(standing.shape) && grid_.plane == render::GridPlane::XZ) {
    cell.box.center.z += (standing.height - 1) / 2;
    cell.box.halfExtents.z = standing.height / 2;
  }
  addSolid(cell, standing.shape, solids);
  return solids;
}

// The solids are counted first. A list that doubled its way there would be the largest thing that a large map
// loads.
void MapBuilder::addTileSolids(const Storey& storey, const CellKinds& kinds, std::size_t count) {
  if (count == world_.solids.size()) return;
  if (count > world_.solids.capacity()) {
    world_.solids.reserve(count + (count / 8));
    world_.solidSources.reserve(count + (count / 8));
  }
  forEachTile(storey.layer, [&](glm::ivec2 cell, Gid gid, const TileArt&) {
    const CellKind& kind = kinds.at(gid.bits);
    for (const sim::Collider& solid : kind.solids) {
      world_.solids.push_back(solidInCell(solid, storey.grid, made().gridCell(cell)));
      world_.solidSources.push_back(
          {SolidSource::Kind::Tile, static_cast<std::uint32_t>(world_.maps.size() - 1),
           static_cast<std::uint32_t>(made().layers.size() - 1), cell, kind.tile.type});
    }
  });
}

// How many pixels a layer's tiles are moved, so that they are rounded to those that Tiled puts them on.
glm::dvec2 MapBuilder::tileNudgeOf(const TiledLayer& layer) const {
  const bool isIso = map_.orientation == TiledMap::Orientation::Isometric;
  glm::dvec2 shift = oddDiamondShift(map_, layer);
  if (isIso && map_.cellPixels.x % 2 == 1) shift.x += std::floor(layer.offset.x + 0.5) - layer.offset.x;
  const glm::dvec2 nudge = nudgeFor(layer.offset + shift);
  // An isometric cell with an odd side puts every other row half a pixel further.
  const glm::dvec2 halves = isIso ? glm::dvec2(map_.cellPixels % 2) / 2.0 : glm::dvec2(0);
  return shift + glm::mix(nudge, nudgeFor(layer.offset + shift + halves), glm::equal(nudge, glm::dvec2(0)));
}

// In the picture, as if the layer had no elevation.
glm::dvec2 MapBuilder::middleOf(const Storey& storey, glm::ivec2 cell) const {
  return layout_.pixelOfPlace(grid_.planeSteps() * (glm::dvec2(cell) + 0.5)) + storey.offset +
         storey.tileNudge;
}

PaintedArt MapBuilder::paintedCell(const Storey& storey, glm::ivec2 cell, CellKind& kind) {
  if (!kind.silhouette) {
    std::vector<DrawnArt> frames;
    for (const auto& [shown, seconds] : art_.framesOf(*kind.art, storey.layer.place))
      frames.push_back(
          {&shown->sheet(), shown->rect, placeArt(*shown, kind.gid, sizeInCell(*kind.art), isHexagonal())});
    kind.silhouette = silhouettes_.add(std::move(frames), storey.color.a < 255);
  }
  const double lift = liftOf(storey, kind.standing);
  const glm::dvec2 middle = middleOf(storey, cell);
  PaintedArt art{*kind.silhouette, glm::floor(middle + layout_.artCorner() - glm::dvec2(0, lift) + 0.5),
                 lift};
  art.isOnUpperFloor = storey.isUpperFloor;
  art.isGiven = !kind.standing.isDerived();
  if (kind.standing.shape != render::Shape::Flat) art.foot = middle.y;
  if (kind.standing.shape == render::Shape::Box) art.foot = middle.y + (map_.cellPixels.y / 2.0);
  return art;
}

// Goes through the layer in the order of painting, and gives a foot to each cell that needs one to show.
// A cell of the margin is empty in the scene, and so takes none.
void MapBuilder::giveFeet(const Storey& storey, CellKinds& kinds, const Margin& margin) {
  const auto takesPart = [&](const CellKinds::value_type& entry) {
    const Standing& standing = entry.second.standing;
    const PaintStack* stack = stackFor(storey, standing);
    return stack != nullptr &&
           (!stack->isFlat() || standing.shape != render::Shape::Flat || liftOf(storey, standing) > 0);
  };
  const auto anyTakesPart = [&](const CellKinds& some) { return std::ranges::any_of(some, takesPart); };
  if (!anyTakesPart(kinds) && std::ranges::none_of(margin.kinds, anyTakesPart)) return;

  std::vector<std::pair<glm::ivec2, CellKind*>> cells = margin.cells;
  forEachTile(storey.layer, [&](glm::ivec2 cell, Gid gid, const TileArt&) {
    CellKind& kind = kinds.at(gid.bits);
    if (kind.tile.type != render::TileTypeId::None) cells.emplace_back(made().gridCell(cell), &kind);
  });
  std::ranges::stable_sort(cells, {}, [&](const auto& cell) { return grid_.paintKey(cell.first); });
  const auto middleRowOf = [&](glm::ivec2 cell) { return middleOf(storey, cell).y; };
  const auto isLoose = [](const CellKind& kind) {
    return kind.standing.isDerived() && kind.standing.shape == render::Shape::Flat;
  };

  LoadSteps steps(2 * cells.size());
  std::vector<FlatCell> flats;
  for (const auto& [cell, kind] : cells) {
    steps.nextOfMany();
    if (!isLoose(*kind)) continue;
    flats.push_back({cell, middleRowOf(cell),
                     stackFor(storey, kind->standing)->footOnTallThings(paintedCell(storey, cell, *kind))});
  }
  raiseOverheadPatches(flats, grid_);

  auto flat = flats.begin();
  for (const auto& [cell, kind] : cells) {
    steps.nextOfMany();
    PaintStack& stack = *stackFor(storey, kind->standing);
    const PaintedArt art = paintedCell(storey, cell, *kind);
    if (kind->standing.isDerived()) {
      stack.addCell(art, {made().layers.back().id, cell, middleRowOf(cell)},
                    isLoose(*kind) ? (flat++)->foot : std::nullopt);
    } else {
      stack.add(art);
    }
  }
}

void MapBuilder::addTiles(const Storey& storey) {
  constexpr std::size_t kMostSolids = 1 << 24;
  constexpr std::size_t kMostLargeTiles = 65536;
  render::Scene& scene = world_.scene;
  const TiledLayer& layer = storey.layer;
  render::TileGrid drawn = storey.grid;
  drawn.position = drawn.cellToWorld(drawn.pixelsToCells(storey.tileNudge));
  auto settings = withLighting<render::TileLayer>(
      {drawn, storey.color, settings_.sampling, storey.sceneLayer, storey.visible()}, storey.placing);
  settings.piece = settings_.piece;
  if (settings.piece)
    settings.tieOrder = firstLayerTieOf(settings_.tieBand) + static_cast<int>(made().layers.size());
  const render::TileLayerId id = scene.addTileLayer(settings);
  made().layers.push_back({{layer.name, layer.type, valuesOf(layer.properties)}, id});
  world_.things.push_back({id, "", layer.name});
  if (storey.drift) motionOf(world_).layers.push_back({id, drawn.position, *storey.drift});
  if (placed_ && storey.visible()) {
    for (MapSprite& sprite : std::span(sprites_).subspan(std::exchange(firstTopSprite_, sprites_.size())))
      scene.putUnder(sprite.id, sprite.layerOver.emplace(id));
    hasArt_ = true;
  }
  const bool isGround = isThickGround(storey);
  // Tiled mixes a tint into partly transparent texels, which lightens soft edges. A layer that is given its
  // shape has left Tiled's picture behind, and keeps clean edges.
  const bool mixesTint = layer.isTinted && !(placed_ && storey.placing.shape);

  CellKinds kinds;
  std::unordered_map<std::uint32_t, render::TileTypeId> plain;  // by id, of those that the renderer flips
  std::vector<std::pair<glm::ivec2, const CellKind*>> large;
  std::size_t solids = world_.solids.size();
  LoadSteps parts(2);
  parts.next();
  std::optional<LoadSteps> steps(cellsOf(layer));
  forEachTile(layer, [&](glm::ivec2 cell, Gid gid, const TileArt& art) {
    steps->nextOfMany();
    const auto [entry, isNew] = kinds.try_emplace(gid.bits);
    CellKind& kind = entry->second;
    if (isNew) {
      kind = {&art, gid, standingOf(art, givenForValue(layer, art), storey, isGround)};
      kind.standing.shape = flippedShape(kind.standing.shape, gid.flips(), grid_.orientation);
      const bool mayShare = !render::isRamp(kind.standing.shape) && !art.tileset->fillsCell &&
                            (!isHexagonal() || gid.hexDegrees() == 0);
      kind.tile = mayShare && plain.contains(gid.id())
                      ? render::Tile{plain.at(gid.id()), gid.flips()}
                      : tileOf(art, gid, kind.standing, layer.place, mixesTint);
      if (mayShare && kind.tile.flips == gid.flips()) plain[gid.id()] = kind.tile.type;
      kind.solids = solidsOf(art, gid, kind.standing, storey);
    }
    cell = made().gridCell(cell);
    scene.setTile(id, cell, kind.tile);
    if (isLarge(art) && storey.visible()) {
      if (++largeTiles_ > kMostLargeTiles)
        layer.place.refuse(fmt::format("a map has at most {} tiles of over {} pixels a side", kMostLargeTiles,
                                       render::kMaxTileImageSide),
                           ErrorCode::Unsupported);
      large.emplace_back(cell, &kind);
    }
    solids += kind.solids.size();
    if (solids > kMostSolids)
      layer.place.refuse(fmt::format("it takes the solids past the limit of {}", kMostSolids),
                         ErrorCode::Unsupported);
  });
  steps.reset();
  parts.next();
  giveFeet(storey, kinds, marginCellsOf(storey, isGround));
  std::ranges::stable_sort(large, {}, [&](const auto& cell) { return grid_.paintKey(cell.first); });
  for (const auto& [cell, kind] : large) addLargeTile(storey, cell, *kind);
  addTileSolids(storey, kinds, solids);
  if (made().terrains) paintable_.push_back({storey, std::move(kinds), isGround, mixesTint});
}

}  // namespace relief::game
