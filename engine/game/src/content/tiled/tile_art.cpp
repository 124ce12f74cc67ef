#include "content/tiled/tile_art.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

namespace relief::game {
namespace {

// Tiled cuts a sheet by the image that it finds, whatever size the tileset remembers.
glm::ivec2 gridOf(const Tileset& tileset, const Pixels& sheet) {
  return glm::max((sheet.size() - tileset.margin + tileset.spacing) / (tileset.tileSize + tileset.spacing),
                  0);
}

Pixels roundedAsTiled(const Pixels& sheet, PixelRect rect) {
  Pixels pixels(rect.size);
  pixels.paste(sheet, rect, {0, 0});
  for (Color& color : pixels.data()) {
    if (color.a == 0) continue;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
      const int premultiplied = ((*channel * color.a) + 127) / 255;
      *channel = static_cast<std::uint8_t>(((premultiplied * 255) + (color.a / 2)) / color.a);
    }
  }
  return pixels;
}

render::ImageMaps mapsOf(const TiledImage& image) {
  return {image.normalMap ? &*image.normalMap : nullptr, image.emissiveMap ? &*image.emissiveMap : nullptr};
}

tl::unexpected<Error> noSuchTile(std::uint32_t id, std::string_view why) {
  return fail(ErrorCode::Malformed, "", "", fmt::format("there is no tile {}: {}", id, why));
}

}  // namespace

Result<const TileArt*> TileArtLibrary::find(std::uint32_t id) {
  if (const auto known = known_.find(id); known != known_.end()) return &known->second;
  const auto after = std::ranges::upper_bound(map_.tilesets, id, {}, &Tileset::firstGid);
  if (after == map_.tilesets.begin()) return noSuchTile(id, "no tileset starts at or below it");
  const Tileset& tileset = *std::prev(after);
  const auto index = static_cast<int>(id - tileset.firstGid);
  const auto entry = tileset.tiles.find(index);
  const TiledTile* tile = entry != tileset.tiles.end() ? &entry->second : nullptr;

  TileArt art{.tileset = &tileset, .tile = tile};
  if (tileset.sheet) {
    const Result<Pixels>& sheet = tileset.sheet->pixels;
    if (!sheet) tileset.sheet->place.refuse(sheet.error().message(), sheet.error().code());
    const glm::ivec2 grid = gridOf(tileset, *sheet);
    if (index >= grid.x * grid.y) {
      return noSuchTile(
          id, fmt::format("the tileset {} starts at {} and has {}", inQuotes(tileset.name), tileset.firstGid,
                          counted(static_cast<std::size_t>(grid.x) * grid.y, "tile")));
    }
    art.sheet = &*sheet;
    art.rect = {
        glm::ivec2(index % grid.x, index / grid.x) * (tileset.tileSize + tileset.spacing) + tileset.margin,
        tileset.tileSize};
  } else if (tile == nullptr || !tile->image) {
    return noSuchTile(id,
                      fmt::format("the tileset {} has no image with id {}", inQuotes(tileset.name), index));
  } else if (tile->image->pixels) {
    art.sheet = &*tile->image->pixels;
    art.rect = tile->rect.value_or(PixelRect{{0, 0}, art.sheet->size()});
    if (!art.sheet->contains(art.rect))
      tile->image->place.refuse("the tile's rectangle lies outside its image");
  }
  if (art.sheet != nullptr) {
    art.image =
        map_.place.take(asPainted_ ? scene_.addImage(roundedAsTiled(*art.sheet, art.rect))
                                   : scene_.addImage(*art.sheet, art.rect,
                                                     mapsOf(tileset.sheet ? *tileset.sheet : *tile->image)));
  }
  return &known_.emplace(id, art).first->second;
}

void TileArtLibrary::warnOfMissingImages() const {
  const auto warnOf = [](const std::optional<TiledImage>& image) {
    if (image && !image->pixels)
      image->place.warn(image->pixels.error().message() + "; the map is drawn without it");
  };
  for (const Tileset& tileset : map_.tilesets) {
    warnOf(tileset.sheet);
    for (const auto& [id, tile] : tileset.tiles) warnOf(tile.image);
  }
  for (const TiledLayer& layer : map_.layers) warnOf(layer.image);
}

}  // namespace relief::game
