#include "content/tiled/tile_art.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <relief/render/image_file.hpp>

#include "content/tiled/map_placement.hpp"
#include "content/tiled/resample.hpp"
#include "content/yaw_strip.hpp"

namespace relief::game {
namespace {

Pixels partOf(const Pixels& sheet, PixelRect rect) {
  Pixels pixels(rect.size);
  pixels.paste(sheet, rect, {0, 0});
  return pixels;
}

// Gives the art its image, and returns why it cannot have one. A missing image was reported when it was read.
std::string findImage(TileArt& art) {
  const Tileset& tileset = *art.tileset;
  if (tileset.isMissing) return "";
  if (tileset.sheet) {
    if (!tileset.sheet->pixels) return "";
    const glm::uvec2 grid = gridOf(tileset);
    if (art.index >= grid.x * grid.y)
      return fmt::format("starts at {} and has {}", tileset.firstGid,
                         counted(std::size_t{grid.x} * grid.y, "tile"));
    art.rect.origin =
        glm::ivec2(art.index % grid.x, art.index / grid.x) * (tileset.tileSize + tileset.spacing) +
        tileset.margin;
    art.source = &*tileset.sheet;
    return "";
  }
  if (art.tile == nullptr || !art.tile->image) return fmt::format("has no image with id {}", art.index);
  const Pixels* image = art.tile->image->pixels.get();
  if (image == nullptr) return "";
  PixelRect rect = art.tile->rect;
  rect.size = glm::mix(rect.size, image->size() - rect.origin, glm::equal(rect.size, glm::ivec2(0)));
  if (std::min(rect.size.x, rect.size.y) <= 0 || !image->contains(rect))
    return fmt::format("gives id {} a rectangle that lies outside its image", art.index);
  art.rect = rect;
  art.source = &*art.tile->image;
  return "";
}

// Reads two numbers, with or without brackets and a comma.
glm::vec2 depthRangeOf(const TileArt& art) {
  const TiledProperty* property = art.property("depthrange");
  if (property == nullptr) return {-1, 1};
  std::string text = property->text;
  std::ranges::replace_if(
      text, [](char letter) { return letter == ',' || letter == '[' || letter == ']'; }, ' ');
  const std::string_view both = trimmed(text);
  const std::size_t gap = std::min(both.find(' '), both.size());
  const std::optional<double> first = parseNumber(both.substr(0, gap));
  const std::optional<double> second = parseNumber(trimmed(both.substr(gap)));
  if (!first || !second || std::max(std::abs(*first), std::abs(*second)) > kLargestNumber)
    property->place.refuse(
        fmt::format(R"(expected two numbers, such as "-2, 2", found {})", inQuotes(property->text)));
  return {*first, *second};
}

// A property that is out of range gets its warning when the tile is placed.
std::optional<render::Pbr> pbrOf(const TileArt& art, bool hasMaps) {
  const auto shareOf = [&](std::string_view name) {
    const TiledProperty* property = art.property(name);
    const std::optional<double> value =
        property != nullptr ? parseNumber(trimmed(property->text)) : std::nullopt;
    return value && *value >= 0 && *value <= 1 ? std::optional<float>(*value) : std::nullopt;
  };
  return GivenPbr{shareOf("roughness"), shareOf("metalness")}.pbr(hasMaps && art.source->pbrMap,
                                                                  hasMaps && art.source->hasMetalnessMap);
}

}  // namespace

const TiledProperty* TileArt::property(std::string_view name) const {
  const TiledProperty* own = tile != nullptr ? findProperty(tile->properties, name) : nullptr;
  return own != nullptr ? own : findProperty(tileset->properties, name);
}

// Tiled cuts a sheet by the image that it finds, whatever size the tileset remembers.
glm::ivec2 gridOf(const Tileset& tileset) {
  if (!tileset.sheet || !tileset.sheet->pixels) return {0, 0};
  const glm::ivec2 room = tileset.sheet->pixels->size() - tileset.margin + tileset.spacing;
  return glm::max(room / (tileset.tileSize + tileset.spacing), 0);
}

Pixels asTiledHoldsIt(const Pixels& sheet, PixelRect rect, bool isTinted) {
  Pixels pixels = partOf(sheet, rect);
  for (Color& color : pixels.data()) {
    if (color.a == 0 || color.a == 255) continue;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
      const int premultiplied = ((*channel * color.a) + 127) / 255;
      *channel = static_cast<std::uint8_t>(isTinted ? premultiplied + 255 - color.a
                                                    : ((premultiplied * 255) + (color.a / 2)) / color.a);
    }
  }
  return pixels;
}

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
  glm::dvec2 middle = size * glm::dvec2(0.5, -0.5) + glm::dvec2(art.offset()) * scale;
  glm::dmat2 linear(scale.x, 0, 0, scale.y);
  if (flips.diagonal && !isHexagonal) {
    linear = glm::dmat2(0, 1, 1, 0) * linear;
    middle += (size.y - size.x) / 2;
  }
  linear = clockwise(isHexagonal ? gid.hexDegrees() : 0) *
           glm::dmat2(flips.x ? -1 : 1, 0, 0, flips.y ? -1 : 1) * linear;
  return affineOf(linear, middle - linear * natural / 2.0);
}

const TileArt& TileArtLibrary::findNew(std::uint32_t id, const Place& place) {
  const TileArt* art = findIn(map_, id, place);
  if (art == nullptr) place.refuse(fmt::format("there is no tile {}: no tileset starts at or below it", id));
  return *(byId_[id] = art);
}

const TileArt* TileArtLibrary::findIn(const TiledMap& map, std::uint32_t id, const Place& place) {
  if (id >= TileVariant::kFirstId && id - TileVariant::kFirstId < map.variants.size()) {
    const TileVariant& variant = map.variants[id - TileVariant::kFirstId];
    TileArt& art = variants_[&variant] = *findIn(map, variant.tile, place);
    art.rect = variant.source;
    art.variant = &variant;
    return &art;
  }
  const auto after = std::ranges::upper_bound(map.tilesets, id, {}, &Tileset::firstGid);
  if (after == map.tilesets.begin()) return nullptr;
  return &find(*std::prev(after), id - std::prev(after)->firstGid, place);
}

const TileArt& TileArtLibrary::find(const Tileset& tileset, std::uint32_t index, const Place& place) {
  const auto [entry, isNew] = known_.try_emplace({&tileset, index});
  TileArt& art = entry->second;
  if (!isNew) return art;
  const auto tile = tileset.tiles.find(index);
  art = {.tileset = &tileset,
         .tile = tile != tileset.tiles.end() ? &tile->second : nullptr,
         .rect = {{0, 0}, tileset.tileSize},
         .index = index};
  if (const std::string fault = findImage(art); !fault.empty() && warnedOf_.insert(&tileset).second) {
    place.warn(fmt::format("there is no tile {}: the tileset {} {}; the map is drawn without such tiles",
                           tileset.firstGid + index, inQuotes(tileset.name), fault));
  }
  return art;
}

std::vector<TileFrame> TileArtLibrary::framesOf(const TileArt& art, const Place& place) {
  std::vector<TileFrame> frames;
  if (art.tile != nullptr) {
    for (const TiledTile::Frame& frame : art.tile->frames) {
      const TileArt& shown = find(*art.tileset, frame.tile, place);
      if (shown.source != nullptr) frames.push_back({&shown, frame.milliseconds / 1000.0});
    }
  }
  if (frames.empty() && art.source != nullptr) frames.push_back({&art, 0});
  return frames;
}

std::vector<const TileArt*> TileArtLibrary::yawsOf(const TileArt& art) {
  std::vector<const TileArt*> yaws{&art};
  const TiledProperty* property = art.tile != nullptr ? findProperty(art.tile->properties, "yaws") : nullptr;
  if (property == nullptr) return yaws;
  const double count = parseNumber(trimmed(property->text)).value_or(0);
  if (count != 1 && count != 4 && count != 8)
    property->place.refuse(fmt::format("expected 1, 4 or 8 pictures, found {}", inQuotes(property->text)));
  for (std::uint32_t yaw = 1; yaw < static_cast<std::uint32_t>(count); ++yaw) {
    const TileArt& other = find(*art.tileset, art.index + yaw, property->place);
    if (other.source == nullptr || other.rect.size != art.rect.size ||
        (other.depthMap() == nullptr) != (art.depthMap() == nullptr)) {
      property->place.refuse(
          fmt::format("the next {} tiles hold its other yaws, but id {} is missing or differs in its size or "
                      "its depth map",
                      count - 1, other.index));
    }
    yaws.push_back(&other);
  }
  return yaws;
}

render::ImageId TileArtLibrary::imageOf(const TileArt& art, bool isTinted) {
  if (const auto known = images_.find({&art, isTinted}); known != images_.end()) return known->second;
  const std::vector<const TileArt*> yaws = yawsOf(art);
  const auto count = static_cast<int>(yaws.size());
  const auto cut = [&](const Pixels* (*mapOf)(const TileArt&)) {
    return mapOf(art) == nullptr ? Pixels() : yawStrip(count, [&](int yaw) {
      const Pixels* map = mapOf(*yaws[yaw]);
      if (map == nullptr) return Pixels(art.rect.size);
      return map->size() == art.rect.size ? *map : partOf(*map, yaws[yaw]->rect);
    });
  };
  const Pixels normal = cut([](const TileArt& of) { return of.source->normalMap.get(); });
  const Pixels emissive = cut([](const TileArt& of) { return of.source->emissiveMap.get(); });
  const Pixels depth = cut([](const TileArt& of) { return of.depthMap(); });
  const Pixels pbr = cut([](const TileArt& of) { return of.source->pbrMap.get(); });
  Pixels colors =
      yawStrip(count, [&](int yaw) { return asTiledHoldsIt(yaws[yaw]->sheet(), yaws[yaw]->rect, isTinted); });
  if (art.variant != nullptr) {
    for (Color& color : colors.data())
      color.a = static_cast<std::uint8_t>(((color.a * art.variant->alpha) + 127) / 255);
  }
  const render::ImageId image = map_.place.take(
      scene_.assets().shareImage(colors, {{0, 0}, colors.size()},
                                 {.normal = mapOrNull(normal),
                                  .emissive = mapOrNull(emissive),
                                  .depth = mapOrNull(depth),
                                  .depthRange = depth.width() > 0 ? depthRangeOf(art) : glm::vec2(0),
                                  .yaws = count,
                                  .pbr = pbrOf(art, true),
                                  .pbrMap = mapOrNull(pbr)}));
  if (art.source->hasMetalnessMap) withMetalnessMaps_.insert(image);
  return images_[{&art, isTinted}] = image;
}

render::ImageId TileArtLibrary::imageWith(render::ImageId image, const GivenPbr& given) const {
  const std::optional<render::Pbr> pbr = given.pbr(false, withMetalnessMaps_.contains(image));
  return pbr ? map_.place.take(scene_.assets().shareImageWith(image, *pbr)) : image;
}

render::EffectId TileArtLibrary::swayOf(float amount) const {
  if (amount == 0) return render::EffectId::None;
  if (!sways_.contains(amount)) sways_[amount] = scene_.addEffect(render::swayEffect(amount));
  return sways_[amount];
}

std::optional<BakedArt> TileArtLibrary::baked(const TileArt& art, bool isTinted, Affine2 pixelFromTexel) {
  constexpr double kMostPixels = 1 << 26;
  const PictureRect covered = coveredBy(art.rect.size, pixelFromTexel);
  const glm::dvec2 size = covered.high - covered.low;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > render::kMaxImageSide ||
      glm::length(covered.low) > 1e9)
    return std::nullopt;
  // Copies that lie whole pixels apart share an image.
  pixelFromTexel[2] -= covered.low;
  const auto key = std::tuple(&art, isTinted, std::bit_cast<std::array<double, 6>>(pixelFromTexel));
  if (const auto known = baked_.find(key); known != baked_.end())
    return BakedArt{known->second, {covered.low, size}};
  if (bakedPixels_ + (size.x * size.y) > kMostPixels) return std::nullopt;
  bakedPixels_ += size.x * size.y;
  const Pixels pixels =
      resampled(asTiledHoldsIt(art.sheet(), art.rect, isTinted), {{0, 0}, art.rect.size}, pixelFromTexel);
  return BakedArt{baked_[key] = map_.place.take(scene_.assets().shareImage(pixels, {{0, 0}, pixels.size()},
                                                                           {.pbr = pbrOf(art, false)})),
                  {covered.low, pixels.size()}};
}

}  // namespace relief::game
