#include "content/tiled/tsx_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

namespace relief::game {
namespace {

constexpr int kLargestId = 0x0fffffff;
constexpr int kSide = render::kMaxImageSide;

std::optional<glm::vec2> readObjectPivot(const XmlElement& tileset) {
  constexpr std::array<std::string_view, 9> kAlignments{
      "bottomleft", "bottom", "bottomright", "left", "center", "right", "topleft", "top", "topright"};
  const std::string_view name = tileset.text("objectalignment");
  if (name.empty() || name == "unspecified") return std::nullopt;
  const auto index = std::ranges::find(kAlignments, name) - kAlignments.begin();
  if (index == std::ssize(kAlignments))
    tileset.place().refuse(fmt::format("objectalignment={} is not known", inQuotes(name)));
  return glm::vec2(glm::ivec2(index % 3, index / 3)) / 2.0f;
}

// An image with the maps that its tileset or tile names in the properties normalMap and emissiveMap.
TiledImage readTileImage(const XmlElement& image, const TiledProperties& properties) {
  TiledImage result = readTiledImage(image);
  const auto mapOf = [&](std::string_view name) -> std::optional<Pixels> {
    const auto property = properties.find(name);
    if (property == properties.end() || property->second.value.empty() || !result.pixels) return std::nullopt;
    const std::string& file = property->second.value;
    const Place& place = property->second.place;
    Result<Pixels> map = render::readImage(image.source().resolve(file));
    if (map && map->size() == result.pixels->size()) return std::move(*map);
    place.warn((map ? otherSize(file, *map, *result.pixels) : map.error().message()) +
               "; the tiles are lit without it");
    return std::nullopt;
  };
  result.normalMap = mapOf("normalmap");
  result.emissiveMap = mapOf("emissivemap");
  return result;
}

TiledTile readTile(const XmlElement& element, Undrawn& undrawn) {
  TiledTile tile{.type = std::string(element.text(element.has("class") ? "class" : "type")),
                 .properties = readProperties(element)};
  if (const auto image = element.child("image")) tile.image = readTileImage(*image, tile.properties);
  if (element.has("width") || element.has("height")) {
    tile.rect = PixelRect{{element.integer("x", 0, kSide, 0), element.integer("y", 0, kSide, 0)},
                          {element.integer("width", 1, kSide), element.integer("height", 1, kSide)}};
  }
  if (element.child("animation")) undrawn.insert("tile animation");
  return tile;
}

Tileset readDefinition(const XmlElement& element, Undrawn& undrawn) {
  const auto sheet = element.child("image");
  const int leastSide = sheet ? 1 : 0;
  const std::optional<int> noSide = sheet ? std::nullopt : std::optional(0);
  Tileset tileset{.name = std::string(element.text("name")),
                  .tileSize = {element.integer("tilewidth", leastSide, kSide, noSide),
                               element.integer("tileheight", leastSide, kSide, noSide)},
                  .margin = element.integer("margin", 0, kSide, 0),
                  .spacing = element.integer("spacing", 0, kSide, 0),
                  .objectPivot = readObjectPivot(element)};
  if (const auto offset = element.child("tileoffset")) {
    tileset.offset = {offset->integer("x", -kSide, kSide, 0), offset->integer("y", -kSide, kSide, 0)};
  }
  if (sheet) tileset.sheet = readTileImage(*sheet, readProperties(element));
  for (const XmlElement& tile : element.children("tile")) {
    tileset.tiles.insert_or_assign(tile.integer("id", 0, kLargestId), readTile(tile, undrawn));
  }
  if (element.text("tilerendersize") == "grid") undrawn.insert("tiles scaled to the grid");
  if (element.text("fillmode") == "preserve-aspect-fit") undrawn.insert("the fill mode that keeps aspect");
  return tileset;
}

Tileset readTsx(const XmlElement& reference, Undrawn& undrawn) {
  const std::filesystem::path file = reference.source().resolve(reference.text("source"));
  const Source source(file, reference.place().take(readFile(file)));
  if (trimmed(source.text()).starts_with('{')) {
    source.placeAt(0).refuse("Relief does not read Tiled's JSON tilesets; save it as TSX",
                             ErrorCode::Unsupported);
  }
  const XmlDocument document(source);
  if (document.root().name() != "tileset")
    document.root().place().refuse("expected <tileset>: this is not a Tiled tileset");
  return readDefinition(document.root(), undrawn);
}

}  // namespace

Tileset readTileset(const XmlElement& element, Undrawn& undrawn) {
  Tileset tileset = element.has("source") ? readTsx(element, undrawn) : readDefinition(element, undrawn);
  tileset.firstGid = element.integer("firstgid", 1, kLargestId);
  return tileset;
}

TiledImage readTiledImage(const XmlElement& image) {
  if (image.text("source").empty()) {
    return {fail(ErrorCode::Unsupported, "the image names no source file; embedded images are not read"),
            image.place()};
  }
  TiledImage result{render::readImage(image.source().resolve(image.text("source"))), image.place()};
  if (const auto key = readTiledColor(image, "trans"); key && result.pixels) {
    std::ranges::replace(result.pixels->data(), *key, kTransparent);
  }
  return result;
}

TiledProperties readProperties(const XmlElement& owner) {
  TiledProperties properties;
  for (const XmlElement& list : owner.children("properties")) {
    for (const XmlElement& property : list.children("property")) {
      properties[lowerCase(property.text("name"))] = {
          property.has("value") ? std::string(property.text("value")) : property.content(), property.place(),
          std::string(property.text("name")), std::string(property.text("type"))};
    }
  }
  return properties;
}

std::optional<Color> readTiledColor(const XmlElement& owner, const char* attribute) {
  std::string_view digits = trimmed(owner.text(attribute));
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.remove_prefix(1);
  const std::size_t alphaDigits = digits.size() == 8 ? 2 : 0;
  const auto color =
      parseColor(fmt::format("#{}{}", digits.substr(alphaDigits), digits.substr(0, alphaDigits)));
  if (!color)
    owner.place().refuse(fmt::format("{}={} is not a colour", attribute, inQuotes(owner.text(attribute))));
  return color;
}

}  // namespace relief::game
