#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/optional_readers.hpp"
#include "content/tiled/tiled_parts.hpp"

namespace relief::game {
namespace {

constexpr int kSide = render::kMaxImageSide;

std::optional<glm::vec2> readObjectPivot(const XmlElement& tileset) {
  const std::size_t index =
      tileset.choice("objectalignment", {"unspecified", "bottomleft", "bottom", "bottomright", "left",
                                         "center", "right", "topleft", "top", "topright"});
  if (index == 0) return std::nullopt;
  return glm::vec2(glm::ivec2((index - 1) % 3, (index - 1) / 3)) / 2.0f;
}

// Before Tiled had animations, The Mana World kept them in properties, in hundredths of a second.
void readFramesFromProperties(TiledTile& tile) {
  const auto numberOf = [&](const char* name) {
    const auto found = tile.properties.find(name + std::to_string(tile.frames.size()));
    return found != tile.properties.end() ? parseNumber(found->second.text) : std::nullopt;
  };
  for (;;) {
    const std::optional<double> frame = numberOf("animation-frame");
    const std::optional<double> delay = numberOf("animation-delay");
    if (!frame || !delay) return;
    tile.frames.push_back({static_cast<std::uint32_t>(std::clamp<double>(*frame, 0, kLargestTileId)),
                           10 * static_cast<int>(std::clamp(*delay, 0.0, kLargestNumber))});
  }
}

// Old JSON gives a tile in two parts.
void readTile(const XmlElement& element, TiledTile& tile, TiledImages& images) {
  constexpr int kLongestFrame = 1'000'000'000;
  if (!element.className().empty()) tile.type = element.className();
  tile.properties.merge(readProperties(element));
  if (const auto image = element.child("image")) {
    tile.image = images.readWithMaps(*image, tile.properties);
    tile.rect = {{element.integer("x", 0, kSide, 0), element.integer("y", 0, kSide, 0)},
                 {element.integer("width", 0, kSide, 0), element.integer("height", 0, kSide, 0)}};
  }
  for (const XmlElement& animation : element.children("animation")) {
    for (const XmlElement& frame : animation.children("frame"))
      tile.frames.push_back({static_cast<std::uint32_t>(frame.integer("tileid", 0, kLargestTileId)),
                             frame.integer("duration", 0, kLongestFrame)});
  }
  for (const XmlElement& group : element.children("objectgroup")) {
    for (const XmlElement& shape : group.children("object")) tile.shapes.push_back(readObject(shape));
    tile.properties.merge(readProperties(group));  // where Tiled 1.0 could leave them
  }
  if (tile.frames.empty()) readFramesFromProperties(tile);
}

Tileset readDefinition(const XmlElement& element, TiledImages& images) {
  const auto sheet = element.child("image");
  const int leastSide = sheet ? 1 : 0;
  const std::optional<int> noSide = sheet ? std::nullopt : std::optional(0);
  Tileset tileset{.name = std::string(element.text("name")),
                  .type = std::string(element.className()),
                  .properties = readProperties(element),
                  .tileSize = {element.integer("tilewidth", leastSide, kSide, noSide),
                               element.integer("tileheight", leastSide, kSide, noSide)},
                  .margin = element.integer("margin", 0, kSide, 0),
                  .spacing = element.integer("spacing", 0, kSide, 0),
                  .objectPivot = readObjectPivot(element),
                  .fillsCell = element.choice("tilerendersize", {"tile", "grid"}) == 1,
                  .keepsAspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1};
  if (const auto offset = element.child("tileoffset"))
    tileset.offset = {offset->integer("x", -kSide, kSide, 0), offset->integer("y", -kSide, kSide, 0)};
  if (const auto grid = element.child("grid"); grid && grid->text("orientation") == "isometric")
    tileset.isometricGrid = {grid->integer("width", 1, kSide), grid->integer("height", 1, kSide)};
  if (sheet) tileset.sheet = images.readWithMaps(*sheet, tileset.properties);
  for (const XmlElement& tile : element.children("tile")) {
    TiledTile& read = tileset.tiles[tile.integer("id", 0, kLargestTileId)];
    readTile(tile, read, images);
    if (tileset.sheet)
      read.depthMap = images.depthMapOf(read.properties, tile.source(), *tileset.sheet, tileset.tileSize);
  }
  if constexpr (kReadsTerrains)
    readOrWarn(element.place(), "the tileset's terrains cannot be painted",
               [&] { readTerrainSets(element, tileset); });
  return tileset;
}

Tileset readTilesetFile(const XmlElement& reference, TiledImages& images) {
  const std::filesystem::path file = reference.source().resolve(reference.text("source"));
  Tileset tileset{.name = file.stem().string(), .isMissing = true};
  readOrWarn(reference.place(), "the map is drawn without its tiles", [&] {
    const Source source(file, valueOf(readFile(file)));
    const XmlDocument document(source);
    const XmlElement root = document.root("tileset", "a Tiled tileset");
    if (root.has("source")) root.place().refuse("a tileset's file cannot name another for its source");
    tileset = readDefinition(root, images);
  });
  return tileset;
}

}  // namespace

std::filesystem::path fileOfTileset(const XmlElement& element) {
  std::error_code ignored;
  if (!element.has("source")) return {};
  return std::filesystem::weakly_canonical(
      std::filesystem::absolute(element.source().resolve(element.text("source")), ignored), ignored);
}

Tileset readTileset(const XmlElement& element, TiledImages& images) {
  Tileset tileset =
      element.has("source") ? readTilesetFile(element, images) : readDefinition(element, images);
  tileset.file = fileOfTileset(element);
  tileset.firstGid = element.integer("firstgid", 1, kLargestTileId);
  return tileset;
}

}  // namespace relief::game
