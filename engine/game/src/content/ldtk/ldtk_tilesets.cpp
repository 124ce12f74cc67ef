#include "content/ldtk/ldtk_tilesets.hpp"

#include <fmt/format.h>

#include <bit>
#include <glm/common.hpp>

#include "content/ldtk/ldtk_fields.hpp"
#include "content/tiled/tile_art.hpp"

namespace relief::game {
namespace {

// LDtk counts a column or row that the image only begins, and draws the rest of it with the edge's texels.
// The sheet is grown likewise, so that its tiles have the numbers which LDtk shows.
void growToWholeTiles(std::shared_ptr<const Pixels>& sheet, const LdtkTileset& tileset) {
  if (!sheet) return;
  const int step = tileset.tileSize + tileset.spacing;
  const glm::ivec2 cells = (glm::max(sheet->size() - (2 * tileset.padding), 0) + step - 1) / step;
  const glm::ivec2 size = glm::max(sheet->size(), cells * step + tileset.padding - tileset.spacing);
  if (size == sheet->size()) return;
  Pixels grown(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      grown.at(x, y) = sheet->at(std::min(x, sheet->width() - 1), std::min(y, sheet->height() - 1));
  }
  sheet = std::make_shared<const Pixels>(std::move(grown));
}

}  // namespace

const Tileset& LdtkArt::tilesetOf(const LdtkProject& project, int uid) {
  if (const auto known = tilesets_.find(uid); known != tilesets_.end()) return known->second;
  const LdtkTileset& given = project.tilesets.at(uid);
  TiledImage sheet{nullptr, given.place};
  if (given.image.empty()) {
    given.place.warn(
        fmt::format("the tileset {} has no image file; the map is drawn without it", inQuotes(given.name)));
  } else {
    sheet.pixels = images_.open(given.image, std::nullopt, given.place);
  }
  // A tileset has no fields, so its first tile's custom data speaks for it.
  if (const auto first = given.tiles.find(0); first != given.tiles.end())
    images_.addMaps(sheet, first->second.properties, project.folder);
  for (auto* pixels : {&sheet.pixels, &sheet.normalMap, &sheet.emissiveMap, &sheet.depthMap, &sheet.pbrMap})
    growToWholeTiles(*pixels, given);

  Tileset tileset{.name = given.name,
                  .properties = given.properties,
                  .tileSize = glm::ivec2(given.tileSize),
                  .margin = given.padding,
                  .spacing = given.spacing,
                  .sheet = sheet};
  // The image may have another width than when the project was saved.
  const glm::uvec2 grid = gridOf(tileset);
  const std::uint32_t columns = given.columns > 0 ? given.columns : std::max(grid.x, 1U);
  for (const auto& [id, tile] : given.tiles) {
    if (id % columns < grid.x && id / columns < grid.y)
      tileset.tiles[(id / columns * grid.x) + (id % columns)] = tile;
  }
  return tilesets_[uid] = std::move(tileset);
}

Tileset LdtkArt::valuesOf(const LdtkProject& project, const LdtkLayer& layer) {
  constexpr std::int64_t kMostPixels = 1 << 26;
  std::map<int, LdtkLayerDefinition::Value> values = project.layers.at(layer.definition).values;
  for (const std::uint16_t value : layer.values) {
    if (value != 0 && values.try_emplace(value).second)
      layer.place.warn(fmt::format("the layer defines no value {}; it has no name, and is white", value));
  }
  Tileset tileset{.name = layer.name, .type = "IntGrid", .tileSize = glm::ivec2(layer.gridSize)};
  for (const auto& [number, value] : values) {
    auto& square = squares_[{std::bit_cast<std::uint32_t>(value.color), layer.gridSize}];
    if (!square) {
      squarePixels_ += std::int64_t{layer.gridSize} * layer.gridSize;
      if (squarePixels_ > kMostPixels) {
        layer.place.refuse(
            fmt::format("a cell of each IntGrid colour takes over {} pixels in all", kMostPixels),
            ErrorCode::Unsupported);
      }
      square = std::make_shared<const Pixels>(tileset.tileSize, value.color);
    }
    TiledTile& tile =
        tileset.tiles[number] = {.type = value.name.empty() ? std::to_string(number) : value.name,
                                 .image = TiledImage{square, layer.place}};
    if (!value.group.empty()) tile.properties["group"] = plainProperty("group", value.group, layer.place);
  }
  return tileset;
}

}  // namespace relief::game
