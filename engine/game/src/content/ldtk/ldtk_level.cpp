// Reads one level, from its project or from a file of its own.
#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/ldtk/ldtk_fields.hpp"

namespace relief::game {
namespace {

glm::ivec2 ldtkOffsetOf(const LdtkValue& layer, const char* x, const char* y) {
  return {layer[x].integer(kLdtkPixels, 0), layer[y].integer(kLdtkPixels, 0)};
}

LdtkTile readLdtkTile(const LdtkValue& tile) {
  const int flips = tile["f"].integer({0, 3}, 0);
  return {tile["px"].pair(kLdtkPixels),
          tile["src"].pair({-1, render::kMaxImageSide}),
          {(flips & 1) != 0, (flips & 2) != 0},
          static_cast<float>(tile["a"].number({0, 1}, 1))};
}

void readIntGrid(const LdtkValue& values, LdtkLayer& layer) {
  if (std::cmp_not_equal(values.size(), std::int64_t{layer.cells.x} * layer.cells.y)) {
    values.refuse(fmt::format("the layer has {}x{} cells, but {}", layer.cells.x, layer.cells.y,
                              counted(values.size(), "value")));
  }
  layer.values.reserve(values.size());
  values.forEach([&](const LdtkValue& value) {
    layer.values.push_back(static_cast<std::uint16_t>(value.integer({0, kMaxIntGridValue})));
  });
}

// Its position in the file is that of its pivot.
TiledObject readLdtkEntity(const LdtkValue& entity, int gridSize, const Source& folder) {
  constexpr NumberRange kSide{0, kLargestNumber};
  constexpr NumberRange kPivot{-1000, 1000};
  const glm::dvec2 size(entity["width"].number(kSide, gridSize), entity["height"].number(kSide, gridSize));
  const LdtkValue pivot = entity["__pivot"];
  const glm::dvec2 share =
      pivot.isNull() ? glm::dvec2(0) : glm::dvec2(pivot.at(0).number(kPivot), pivot.at(1).number(kPivot));
  TiledObject object{.place = entity.place(),
                     .name = entity["iid"].text(""),
                     .type = entity["__identifier"].text(),
                     .position = glm::dvec2(entity["px"].pair(kLdtkPixels)) - share * size,
                     .size = size,
                     .properties = readLdtkFields(entity["fieldInstances"], gridSize, folder)};
  addLdtkTags(entity["__tags"], object.properties);
  return object;
}

LdtkLayer readLdtkLayer(const LdtkProject& project, const LdtkValue& value) {
  using Kind = LdtkLayer::Kind;
  constexpr NumberRange kCells{0, 1 << 21};
  LdtkLayer layer{.place = value.place(),
                  .name = value["__identifier"].text(),
                  .type = value["__type"].text(),
                  .kind = Kind(value["__type"].choice({"IntGrid", "Entities", "Tiles", "AutoLayer"})),
                  .definition = value["layerDefUid"].integer(kLdtkIds),
                  .gridSize = value["__gridSize"].integer(kLdtkGridSide),
                  .offset = ldtkOffsetOf(value, "__pxTotalOffsetX", "__pxTotalOffsetY"),
                  .ownOffset = ldtkOffsetOf(value, "pxOffsetX", "pxOffsetY"),
                  .opacity = value["__opacity"].number({0, 1}, 1),
                  .visible = value["visible"].flag(true)};
  if (!project.layers.contains(layer.definition))
    value["layerDefUid"].refuse(fmt::format("the project defines no layer {}", layer.definition));
  if (layer.kind == Kind::Entities) {
    value["entityInstances"].forEach([&](const LdtkValue& entity) {
      layer.entities.push_back(readLdtkEntity(entity, layer.gridSize, project.folder));
    });
    return layer;
  }
  if (!value["__tilesetDefUid"].isNull()) {
    layer.tileset = value["__tilesetDefUid"].integer(kLdtkIds);
    if (!project.tilesets.contains(*layer.tileset))
      value["__tilesetDefUid"].refuse(fmt::format("the project defines no tileset {}", *layer.tileset));
  }
  const LdtkValue tiles = value[layer.kind == Kind::Tiles ? "gridTiles" : "autoLayerTiles"];
  LoadSteps steps(tiles.size());
  tiles.forEach([&](const LdtkValue& tile) {
    steps.nextOfMany();
    layer.tiles.push_back(readLdtkTile(tile));
  });
  if (layer.kind == Kind::IntGrid) {
    const NumberRange cells{0, std::min(kCells.most, kLargestNumber / layer.gridSize)};
    layer.cells = {value["__cWid"].integer(cells), value["__cHei"].integer(cells)};
    readIntGrid(value["intGridCsv"], layer);
  }
  return layer;
}

LdtkBackground readLdtkBackground(const LdtkValue& level, const Source& folder) {
  LdtkBackground background{level["__bgColor"].color(kTransparent)};
  const std::string image = level["bgRelPath"].text("");
  if (image.empty()) return background;
  background.image = folder.resolve(image);
  background.fit =
      LdtkBackground::Fit(level["bgPos"].choice({"Unscaled", "Contain", "Cover", "CoverDirty", "Repeat"}));
  background.pivot = {level["bgPivotX"].number({0, 1}, 0.5), level["bgPivotY"].number({0, 1}, 0.5)};
  return background;
}

}  // namespace

LdtkLevel readLdtkLevel(const LdtkProject& project, const LdtkValue& level) {
  LdtkLevel made{level.place(),
                 {level["pxWid"].integer(kLdtkLevelSide), level["pxHei"].integer(kLdtkLevelSide)},
                 readLdtkBackground(level, project.folder),
                 readLdtkFields(level["fieldInstances"], project.cellPixels, project.folder)};
  const LdtkValue layers = level["layerInstances"];
  if (layers.isNull()) level.refuse(R"(the level has no "layerInstances", and names no file that has them)");
  if (layers.size() > kMaxMapLayers)
    layers.refuse(fmt::format("a level has at most {} layers", kMaxMapLayers), ErrorCode::Unsupported);
  LoadSteps steps(layers.size());
  layers.forEach([&](const LdtkValue& layer) {
    steps.next();
    made.layers.push_back(readLdtkLayer(project, layer));
  });
  std::ranges::reverse(made.layers);
  std::uint32_t id = 0;
  for (LdtkLayer& layer : made.layers) {
    for (TiledObject& entity : layer.entities) entity.id = ++id;
  }
  return made;
}

std::shared_ptr<const LdtkLevel> readLdtkLevel(const LdtkProject& project, std::size_t index) {
  const LdtkProject::Entry& entry = project.levels.at(index);
  if (entry.level) return entry.level;
  const Source source(entry.file, entry.place.take(readFile(entry.file)));
  const JsonDocument json(source);
  const LdtkValue level(json);
  if (const std::string iid = level["iid"].text(""); !iid.empty() && !entry.iid.empty() && iid != entry.iid) {
    level["iid"].refuse(fmt::format("this is another level than the project's {}, whose iid is {}",
                                    inQuotes(entry.name), inQuotes(entry.iid)));
  }
  return std::make_shared<const LdtkLevel>(readLdtkLevel(project, level));
}

}  // namespace relief::game
