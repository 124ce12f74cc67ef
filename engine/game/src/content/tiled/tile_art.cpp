#include "content/tiled/tile_art.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <relief/render/image_file.hpp>

#include "content/tiled/resample.hpp"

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

tl::unexpected<Error> noSuchTile(std::uint32_t id, std::string_view why) {
  return fail(ErrorCode::Malformed, "", "", fmt::format("there is no tile {}: {}", id, why));
}

}  // namespace

std::vector<Outline> TileArt::shapes() const {
  std::vector<Outline> outlines;
  if (tile == nullptr) return outlines;
  Affine2 fromEditor(1);
  if (const std::optional<glm::dvec2>& cell = tileset->isometricGrid) {
    const glm::dvec2 step = *cell / (2 * cell->y);
    fromEditor = {step, glm::dvec2(-step.x, step.y), glm::dvec2(cell->x / 2, rect.size.y - cell->y)};
  }
  for (const TiledObject& shape : tile->shapes) {
    const Outline outline = outlineOf(shape);
    if (outline.points.empty()) continue;
    outlines.push_back(outline.mapped(affineOf(clockwise(shape.rotationDegrees) * glm::dmat2(fromEditor),
                                               fromEditor * glm::dvec3(shape.position, 1))));
  }
  return outlines;
}

// The flips come first, and then the turns of a hexagon, about the art's middle.
Affine2 placeArt(const TileArt& art, Gid gid, glm::dvec2 size, bool isHexagonal) {
  const glm::dvec2 natural = glm::max(art.rect.size, 1);
  const render::Flips flips = gid.flips();
  glm::dvec2 scale = size / natural;
  if (art.tileset->keepsAspect) scale = glm::dvec2(std::min(scale.x, scale.y));
  glm::dvec2 middle = size * glm::dvec2(0.5, -0.5) + glm::dvec2(art.tileset->offset) * scale;
  glm::dmat2 linear(scale.x, 0, 0, scale.y);
  if (flips.diagonal && !isHexagonal) {
    linear = glm::dmat2(0, 1, 1, 0) * linear;
    middle += (size.y - size.x) / 2;
  }
  linear = clockwise(isHexagonal ? gid.hexDegrees() : 0) *
           glm::dmat2(flips.x ? -1 : 1, 0, 0, flips.y ? -1 : 1) * linear;
  return affineOf(linear, middle - linear * natural / 2.0);
}

Result<const TileArt*> TileArtLibrary::find(std::uint32_t id) {
  if (const auto known = byId_.find(id); known != byId_.end()) return known->second;
  const auto after = std::ranges::upper_bound(map_.tilesets, id, {}, &Tileset::firstGid);
  if (after == map_.tilesets.begin()) return noSuchTile(id, "no tileset starts at or below it");
  return find(*std::prev(after), id - std::prev(after)->firstGid).map([&](const TileArt* art) {
    return byId_[id] = art;
  });
}

Result<const TileArt*> TileArtLibrary::find(const Tileset& tileset, std::uint32_t index) {
  const std::uint32_t id = tileset.firstGid + index;
  const auto entry = tileset.tiles.find(index);
  const TiledTile* tile = entry != tileset.tiles.end() ? &entry->second : nullptr;
  TileArt art{.tileset = &tileset, .tile = tile, .rect = {{0, 0}, tileset.tileSize}};
  if (!tileset.sheet) {
    if (tile == nullptr || !tile->image)
      return noSuchTile(id,
                        fmt::format("the tileset {} has no image with id {}", inQuotes(tileset.name), index));
    if (tile->image->pixels) {
      art.source = &*tile->image;
      art.rect = {tile->rect.origin, glm::mix(tile->rect.size, art.sheet().size() - tile->rect.origin,
                                              glm::equal(tile->rect.size, glm::ivec2(0)))};
      if (std::min(art.rect.size.x, art.rect.size.y) <= 0 || !art.sheet().contains(art.rect))
        tile->image->place.refuse("the tile's rectangle lies outside its image");
    }
  } else if (tileset.sheet->pixels) {
    art.source = &*tileset.sheet;
    const glm::uvec2 grid = gridOf(tileset, art.sheet());
    if (index >= grid.x * grid.y) {
      return noSuchTile(id, fmt::format("the tileset {} starts at {} and has {}", inQuotes(tileset.name),
                                        tileset.firstGid, counted(std::size_t{grid.x} * grid.y, "tile")));
    }
    art.rect.origin =
        glm::ivec2(index % grid.x, index / grid.x) * (tileset.tileSize + tileset.spacing) + tileset.margin;
  }
  return &known_.try_emplace({&tileset, index}, art).first->second;
}

std::vector<TileFrame> TileArtLibrary::framesOf(const TileArt& art, const Place& place) {
  std::vector<TileFrame> frames;
  if (art.tile != nullptr) {
    for (const TiledTile::Frame& frame : art.tile->frames) {
      const Result<const TileArt*> shown = find(*art.tileset, frame.tile);
      if (!shown) place.refuse(fmt::format("in a tile's animation, {}", shown.error().cause()));
      if ((*shown)->source != nullptr) frames.push_back({*shown, frame.milliseconds / 1000.0});
    }
  }
  if (frames.empty() && art.source != nullptr) frames.push_back({&art, 0});
  return frames;
}

render::ImageId TileArtLibrary::imageOf(const TileArt& art) {
  if (const auto known = images_.find(&art); known != images_.end()) return known->second;
  return images_[&art] = map_.place.take(
             asPainted_ ? scene_.addImage(roundedAsTiled(art.sheet(), art.rect))
                        : scene_.addImage(art.sheet(), art.rect,
                                          {art.source->normalMap.get(), art.source->emissiveMap.get()}));
}

std::optional<BakedArt> TileArtLibrary::baked(const TileArt& art, const Affine2& pixelFromTexel) {
  constexpr double kMostPixels = 1 << 26;
  const PictureRect covered = coveredBy(art.rect.size, pixelFromTexel);
  const glm::dvec2 size = covered.high - covered.low;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > render::kMaxImageSide ||
      glm::length(covered.low) > 1e9 || bakedPixels_ + (size.x * size.y) > kMostPixels)
    return std::nullopt;
  bakedPixels_ += size.x * size.y;
  return BakedArt{map_.place.take(scene_.addImage(resampled(art.sheet(), art.rect, pixelFromTexel))),
                  {covered.low, size}};
}

}  // namespace relief::game
