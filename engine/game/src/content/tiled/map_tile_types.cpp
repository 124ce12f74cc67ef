// The tile types of a map: those that its cells have, and one for every other tile of its tilesets.
#include <fmt/format.h>

#include "content/tiled/map_builder.hpp"

namespace relief::game {

bool MapBuilder::isLarge(const TileArt& art) {
  return art.source != nullptr && !art.tileset->fillsCell &&
         std::max(art.rect.size.x, art.rect.size.y) > render::kMaxTileImageSide;
}

glm::dvec2 MapBuilder::sizeInCell(const TileArt& art) const {
  return art.tileset->fillsCell ? map_.cellPixels : art.rect.size;
}

// The renderer flips tiles. Those that are scaled or turned are drawn so here.
render::Tile MapBuilder::tileOf(const TileArt& art, Gid gid, const Standing& standing, const Place& place,
                                bool isTinted) {
  const std::vector<TileFrame> frames = art_.framesOf(art, place);
  if (frames.empty() || isLarge(art)) return {};
  const bool bakes =
      (isHexagonal() && gid.hexDegrees() != 0) || std::ranges::any_of(frames, [&](const TileFrame& frame) {
        return sizeInCell(art) != glm::dvec2(frame.art->rect.size);
      });
  if (bakes && placed_ && art.hasRelief())
    place.warn(fmt::format("a tile of {} is scaled or turned in its cell, so it loses its depth map and yaws",
                           inQuotes(art.tileset->name)));
  FlipBook<render::TileType> book;
  for (const auto& [shown, seconds] : frames) {
    const std::optional<BakedArt> baked =
        bakes ? art_.baked(*shown, isTinted, placeArt(*shown, gid, sizeInCell(art), isHexagonal()))
              : std::nullopt;
    const glm::ivec2 size = baked ? baked->rect.size : shown->rect.size;
    if (bakes && !baked)
      place.refuse("its scaled and turned tiles have too many pixels", ErrorCode::Unsupported);
    if (std::max(size.x, size.y) > render::kMaxTileImageSide) {
      place.refuse(
          fmt::format("a tile of {} is {}x{}; the limit for one that is scaled or turned is {} a side",
                      inQuotes(art.tileset->name), size.x, size.y, render::kMaxTileImageSide),
          ErrorCode::Unsupported);
    }
    const glm::vec2 offset = baked ? glm::vec2(baked->rect.origin + glm::ivec2(0, size.y)) : art.offset();
    book.add({baked ? baked->image : art_.imageOf(*shown, isTinted), offset + glm::vec2(layout_.artOffset()),
              standing.shape, standing.height, standing.elevation, standing.placing.facesViewer},
             seconds);
  }
  const render::TileTypeId type = world_.scene.addTileType(book.shown());
  if (book.moves()) motionOf(world_).types.push_back({type, std::move(book)});
  WorldMap::Tile& told = made().tiles[type] = {{art.tileset->name}, art.index, tilesetIndexOf(art)};
  if (art.tile != nullptr)
    std::tie(told.type, told.properties) = std::pair(art.tile->type, valuesOf(art.tile->properties));

  // A type that its layer has not altered can stand for the tile anywhere.
  const Standing plain = placed_ ? standingOf(art, knownOf(art).placing, groundRise_) : Standing{};
  if (!isTinted && art.variant == nullptr && (!bakes || gid.bits == gid.id()) &&
      standing.shape == plain.shape && standing.height == plain.height)
    made().tileTypes[art.tileset - map_.tilesets.data()].emplace(art.index, type);
  return {type, bakes ? render::Flips{} : gid.flips()};
}

render::TileTypeId MapBuilder::plainTypeOf(const TileArt& art) {
  const auto& types = made().tileTypes[art.tileset - map_.tilesets.data()];
  if (const auto known = types.find(art.index); known != types.end()) return known->second;
  try {
    const Standing standing = placed_ ? standingOf(art, knownOf(art).placing, groundRise_) : Standing{};
    return tileOf(art, {}, standing, map_.place, false).type;
  } catch (const Refusal& refusal) {
    // No cell has the tile, so the map is whole without it.
    if (!std::exchange(lacksTypes_, true))
      map_.place.warn(fmt::format("some unused tiles have no type: {}", refusal.error.cause()));
    return render::TileTypeId::None;
  }
}

void MapBuilder::addUnusedTiles() {
  // These leave three quarters of the atlas to other maps and to the game.
  constexpr std::int64_t kMostTiles = 1 << 18;
  constexpr std::int64_t kMostPixels = 1 << 28;
  std::int64_t tiles = 0;
  std::int64_t pixels = 0;
  const auto add = [&](const Tileset& tileset, std::uint32_t index) {
    const TileArt& art = art_.find(tileset, index, map_.place);
    pixels += std::int64_t{art.rect.size.x} * art.rect.size.y;
    if (++tiles <= kMostTiles && pixels <= kMostPixels) {
      plainTypeOf(art);
    } else if (!std::exchange(lacksTypes_, true)) {
      map_.place.warn(
          fmt::format("its tilesets have over {} tiles or {} pixels, so the unused tiles from id {} "
                      "of {} on have no type",
                      kMostTiles, kMostPixels, index, inQuotes(tileset.name)));
    }
  };
  LoadSteps steps(map_.tilesets.size());
  for (const Tileset& tileset : map_.tilesets) {
    steps.next();
    const glm::uvec2 grid = gridOf(tileset);
    for (std::uint32_t index = 0; index < grid.x * grid.y && !lacksTypes_; ++index) add(tileset, index);
    for (const auto& [index, tile] : tileset.tiles) {
      if (!tileset.sheet && tile.image && !lacksTypes_) add(tileset, index);
    }
  }
}

}  // namespace relief::game
