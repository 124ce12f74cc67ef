#include "content/worlds/resident_map.hpp"

#include <relief/core/log.hpp>

#include "content/tiled/map_terrains.hpp"
#include "content/world_solids.hpp"

namespace relief::game {

ResidentMap::ResidentMap(StreamedSet& set, std::size_t entry, const render::Assets& store)
    : set_(&set), entry_(entry), own_{.scene = render::Scene({}, store)} {
  const LogRedirect keep([this](LogLevel level, std::string_view message) {
    if (level >= LogLevel::Warning) warnings_.emplace_back(message);
  });
  const Place& place = set.placer.set().entries[entry].place;
  Result<PlacedMap> placed =
      guardedLoad(place.file, [&]() -> Result<PlacedMap> { return set.placer.place(own_, entry); });
  if (!placed) {
    place.warn(placed.error().message() + "; the world has a hole there");
    own_ = {.scene = render::Scene({}, store), .maps = {set.placer.outlineOf(entry)}};
  }
  if (!placed || !placed->rect) return;
  sortSolids(own_);
  ownSprites_ = std::move(placed->sprites);
  std::uint32_t index = 0;
  for (const TiledLayer& layer : placed->read->map->layers) {
    if (layer.kind != TiledLayer::Kind::Tiles) continue;
    forEachGid(layer, [&](glm::ivec2 cell, Gid) { cells_.push_back({index, own_.maps[0].gridCell(cell)}); });
    ++index;
  }
}

render::TileTypeId ResidentMap::typeOf(render::TileTypeId own) const {
  return own == render::TileTypeId::None ? own : types_.at(own);
}

// A type's image is sent to the GPU with the frame in which the scene first has it, so types count by their
// texels.
bool ResidentMap::prepare(render::Scene& scene, std::int64_t work) {
  constexpr int kTexelsPerCell = 32;
  const WorldMap& map = own_.maps[0];
  for (auto tile = types_.empty() ? map.tiles.begin() : map.tiles.upper_bound(types_.rbegin()->first);
       tile != map.tiles.end(); ++tile) {
    if (work <= 0) return false;
    const render::TileType& type = own_.scene.tileType(tile->first);
    types_[tile->first] = scene.addTileType(type);
    const glm::ivec2 size = scene.imageSize(type.image);
    work -= 1 + (size.x * size.y / kTexelsPerCell);
  }
  for (const WorldMap::Layer& layer : std::span(map.layers).subspan(layers_.size())) {
    render::TileLayer hidden = own_.scene.tileLayer(layer.id);
    hidden.visible = false;
    layers_[layer.id] = scene.addTileLayer(hidden);
  }
  for (; copiedCells_ < cells_.size() && work > 0; ++copiedCells_, --work) {
    const glm::ivec2 place = cells_[copiedCells_].place;
    const render::TileLayerId from = map.layers[cells_[copiedCells_].layer].id;
    const render::Tile tile = own_.scene.tile(from, place);
    scene.setTile(layers_.at(from), place, {typeOf(tile.type), tile.flips});
    if (const std::optional<float> foot = own_.scene.tileFoot(from, place))
      scene.setTileFoot(layers_.at(from), place, foot);
  }
  return copiedCells_ == cells_.size();
}

WorldMap ResidentMap::describe() const {
  WorldMap map = own_.maps[0];
  for (WorldMap::Layer& layer : map.layers) layer.id = layers_.at(layer.id);
  for (auto tiles = std::exchange(map.tiles, {}); !tiles.empty();) {
    auto tile = tiles.extract(tiles.begin());
    tile.key() = typeOf(tile.key());
    map.tiles.insert(std::move(tile));
  }
  for (auto& byIndex : map.tileTypes) {
    for (auto& [index, type] : byIndex) type = typeOf(type);
  }
  if (!map.terrains) return map;
  map.terrains = std::make_shared<MapTerrains>(*map.terrains);
  map.terrains->isStreamed = true;
  for (MapTerrains::Layer& layer : map.terrains->layers) {
    for (auto& [key, kept] : layer.tiles) kept.tile.type = typeOf(kept.tile.type);
  }
  return map;
}

void ResidentMap::showSprites(World& world) {
  render::Scene& scene = world.scene;
  const render::ArtViewId artView =
      scene.addArtView(own_.maps[0].grid.artCamera()).value_or(render::ArtViewId::Current);
  for (const MapSprite& own : ownSprites_) {
    render::Sprite sprite = own_.scene.sprite(own.id);
    sprite.artView = artView;
    const render::SpriteId id = sprites_[own.id.index] = scene.addSprite(sprite);
    scene.setTieOrder(id, own.tieOrder);
    if (own.layerOver) scene.putUnder(id, layers_.at(*own.layerOver));
  }
  if (own_.motion) showMotion(world, artView);
}

void ResidentMap::showMotion(World& world, render::ArtViewId artView) {
  WorldMotion& motion = motionOf(world);
  for (const WorldMotion::Type& type : own_.motion->types)
    motion.types.emplace_back(type).id = typeOf(type.id);
  for (const WorldMotion::Layer& layer : own_.motion->layers)
    motion.layers.emplace_back(layer).id = layers_.at(layer.id);
  for (const WorldMotion::Sprite& sprite : own_.motion->sprites) {
    motion.sprites.emplace_back(sprite).id = sprites_.at(sprite.id.index);
    for (render::Sprite& frame : motion.sprites.back().frames.values()) frame.artView = artView;
  }
  catchUp(world);
}

void ResidentMap::show(World& world) {
  prepare(world.scene, INT64_MAX);
  for (const auto& [own, id] : layers_) world.scene.updateTileLayer(id, own_.scene.tileLayer(own));
  showSprites(world);
  for (WorldThing thing : own_.things) {
    if (const auto* sprite = std::get_if<render::SpriteId>(&thing.thing))
      thing.thing = sprites_.at(sprite->index);
    if (const auto* layer = std::get_if<render::TileLayerId>(&thing.thing)) thing.thing = layers_.at(*layer);
    thing.entry = set_->entry;
    if (thing.id.empty()) thing.id = set_->id;
    world.things.push_back(std::move(thing));
  }
  world.maps[set_->firstMap + entry_] = describe();
  for (const auto& [own, id] : types_) {
    const glm::dvec2 size = world.scene.imageSize(world.scene.tileType(id).image);
    set_->largestArt = std::max({set_->largestArt, size.x, size.y});
  }
  isShown_ = hasBeenShown_ = true;
}

// The game may have removed any of its things.
void ResidentMap::withdraw(World& world) {
  render::Scene& scene = world.scene;
  for (const auto& [own, id] : std::exchange(sprites_, {})) {
    if (scene.contains(id)) scene.removeSprite(id);
  }
  for (const auto& [own, id] : std::exchange(layers_, {})) {
    if (scene.contains(id)) scene.removeTileLayer(id);
  }
  for (const auto& [own, id] : std::exchange(types_, {})) {
    if (scene.contains(id)) scene.removeTileType(id);
  }
  copiedCells_ = 0;
  if (!std::exchange(isShown_, false)) return;
  forgetRemoved(world);
  std::erase_if(world.things, [&](const WorldThing& thing) {
    const auto* sprite = std::get_if<render::SpriteId>(&thing.thing);
    const auto* layer = std::get_if<render::TileLayerId>(&thing.thing);
    return (sprite != nullptr && !scene.contains(*sprite)) || (layer != nullptr && !scene.contains(*layer));
  });
  world.maps[set_->firstMap + entry_] = set_->placer.outlineOf(entry_);
}

std::optional<SolidSource> ResidentMap::sourceOf(const sim::Collider& solid) const {
  std::optional<SolidSource> source = own_.sourceOf(solid);
  if (!source) return source;
  source->index = static_cast<std::uint32_t>(set_->firstMap + entry_);
  source->tile = typeOf(source->tile);
  return source;
}

}  // namespace relief::game
