// A project's definitions, and where its levels lie.
#include "content/ldtk/ldtk_project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/core/detail/input_files.hpp>
#include <relief/render/image_file.hpp>

#include "content/ldtk/ldtk_fields.hpp"

namespace relief::game {
namespace {

// The major and minor numbers of the format are compared as one.
void expectLdtkVersion(const LdtkValue& value) {
  const std::string version = value.text();
  const std::size_t dot = version.find('.');
  const auto major = parseNumber(version.substr(0, dot));
  const auto minor = parseNumber(version.substr(dot + 1, version.find('.', dot + 1) - dot - 1));
  if (!major || !minor) value.refuse(fmt::format("{} is not a version of LDtk", inQuotes(version)));
  if (*major == 0 && *minor < 8) {
    value.refuse(fmt::format("projects are read from LDtk 0.8 on, and this is {}; save it with a later LDtk",
                             inQuotes(version)),
                 ErrorCode::Unsupported);
  }
  if (*major > 1)
    value.place().warn(fmt::format("the format is known up to LDtk 1.x, and this is {}", inQuotes(version)));
}

LdtkTileset readLdtkTileset(const LdtkValue& value, const Source& folder) {
  constexpr NumberRange kInImage{0, render::kMaxImageSide};
  LdtkTileset tileset{.place = value.place(),
                      .name = value["identifier"].text(),
                      .tileSize = value["tileGridSize"].integer(kLdtkGridSide),
                      .padding = value["padding"].integer(kInImage, 0),
                      .spacing = value["spacing"].integer(kInImage, 0),
                      .columns = value["__cWid"].integer(kInImage, 0)};
  if (const std::string image = value["relPath"].text(""); !image.empty())
    tileset.image = folder.resolve(image);
  addLdtkTags(value["tags"], tileset.properties);
  value["customData"].forEach([&](const LdtkValue& entry) {
    addLdtkCustomData(entry["data"], tileset.tiles[entry["tileId"].integer(kLdtkIds)].properties);
  });
  value["enumTags"].forEach([&](const LdtkValue& tag) {
    const std::string name = tag["enumValueId"].text();
    tag["tileIds"].forEach([&](const LdtkValue& id) {
      TiledTile& tile = tileset.tiles[id.integer(kLdtkIds)];
      tile.properties.try_emplace(name, plainProperty(name, true, tag.place()));
      if (tile.type.empty()) tile.type = name;
    });
  });
  return tileset;
}

LdtkLayerDefinition readLdtkLayerDefinition(const LdtkValue& value) {
  LdtkLayerDefinition layer{
      .tilePivot = {value["tilePivotX"].number({0, 1}, 0), value["tilePivotY"].number({0, 1}, 0)},
      .parallax = {value["parallaxFactorX"].number({-1, 1}, 0), value["parallaxFactorY"].number({-1, 1}, 0)},
      .parallaxScales = value["parallaxScaling"].flag(true)};
  std::map<int, std::string> groups;
  value["intGridValuesGroups"].forEach(
      [&](const LdtkValue& group) { groups[group["uid"].integer(kLdtkIds)] = group["identifier"].text(""); });
  int next = 1;  // Before LDtk 0.9 a value had the number of its place in the list.
  value["intGridValues"].forEach([&](const LdtkValue& entry) {
    layer.values[entry["value"].integer({1, kMaxIntGridValue}, std::min(next++, kMaxIntGridValue))] = {
        entry["identifier"].text(""), groups[entry["groupUid"].integer(kLdtkIds, 0)], entry["color"].color()};
  });
  return layer;
}

// The unit is the project's default grid if a layer of cells has that, and else the commonest grid of those.
int ldtkCellPixels(const LdtkValue& root) {
  const int preferred = root["defaultGridSize"].integer(kLdtkGridSide, 16);
  std::map<int, int> counts;
  root["defs"]["layers"].forEach([&](const LdtkValue& layer) {
    if (layer["__type"].text("") != "Entities") ++counts[layer["gridSize"].integer(kLdtkGridSide)];
  });
  if (counts.empty() || counts.contains(preferred)) return preferred;
  return std::ranges::max_element(counts, {}, [](auto count) { return count.second; })->first;
}

LdtkProject::Export ldtkExportOf(const LdtkValue& root) {
  if (root["simplifiedExport"].flag(false)) return LdtkProject::Export::Composites;
  return LdtkProject::Export(
      root["imageExportMode"].choice({"None", "OneImagePerLayer", "OneImagePerLevel", "LayersAndLevels"}));
}

LdtkProject::Entry readLdtkEntry(const LdtkProject& project, const LdtkValue& level) {
  LdtkProject::Entry entry{
      .name = level["identifier"].text(),
      .rect = {{level["worldX"].integer(kLdtkPixels, 0), level["worldY"].integer(kLdtkPixels, 0)},
               {level["pxWid"].integer(kLdtkLevelSide), level["pxHei"].integer(kLdtkLevelSide)}},
      .depth = level["worldDepth"].integer({-1000, 1000}, 0),
      .iid = level["iid"].text(""),
      .place = level.place()};
  if (level["layerInstances"].isNull() && !level["externalRelPath"].isNull()) {
    entry.file = project.folder.resolve(level["externalRelPath"].text());
    relief::detail::InputFiles::note(entry.file);  // It is part of the project, even if it is never read.
  } else {
    entry.level = std::make_shared<const LdtkLevel>(readLdtkLevel(project, level));
  }
  return entry;
}

// The levels of a linear layout have no places in the file. They are put edge to edge, so that a game can
// walk from each to the next. A later world starts below the earlier ones, as they all have their own origin.
void addLdtkWorld(LdtkProject& project, const LdtkValue& world, const std::string& name, int& bottom) {
  constexpr int kCellsBetweenWorlds = 8;
  const std::size_t layout =
      world["worldLayout"].choice({"Free", "GridVania", "LinearHorizontal", "LinearVertical"});
  const std::size_t first = project.levels.size();
  if (first + world["levels"].size() > kMaxMapsInSet)
    world["levels"].refuse(fmt::format("a project has at most {} levels", kMaxMapsInSet),
                           ErrorCode::Unsupported);
  const auto expectInReach = [&](glm::ivec2 corner) {
    if (std::max(corner.x, corner.y) > kLargestNumber) {
      world["levels"].refuse(fmt::format("the levels reach past {:.0f} pixels", kLargestNumber),
                             ErrorCode::Unsupported);
    }
  };
  LoadSteps steps(world["levels"].size());
  glm::ivec2 next(0);
  int top = INT32_MAX;
  world["levels"].forEach([&](const LdtkValue& level) {
    steps.next();
    LdtkProject::Entry& entry = project.levels.emplace_back(readLdtkEntry(project, level));
    entry.world = name;
    if (layout >= 2) {
      const int axis = layout == 2 ? 0 : 1;
      expectInReach(entry.rect.origin = next);
      next[axis] += entry.rect.size[axis];
    }
    top = std::min(top, entry.rect.origin.y);
  });
  if (project.levels.size() == first) return;
  const int move = first > 0 ? bottom + (kCellsBetweenWorlds * project.cellPixels) - top : 0;
  for (LdtkProject::Entry& entry : std::span(project.levels).subspan(first)) {
    entry.rect.origin.y += move;
    expectInReach(entry.rect.origin);
    bottom = std::max(bottom, entry.rect.origin.y + entry.rect.size.y);
  }
}

}  // namespace

LdtkProject readLdtkProject(const Source& source, const JsonDocument& json) {
  const LdtkValue root(json);
  if (!json.has("jsonVersion")) {
    root.refuse("this is one level of an LDtk project; open the project, and name the level",
                ErrorCode::InvalidArgument);
  }
  expectLdtkVersion(root["jsonVersion"]);
  LdtkProject project{.folder = Source(source.file(), ""),
                      .cellPixels = ldtkCellPixels(root),
                      .exports = ldtkExportOf(root),
                      .exportsBackground = root["exportLevelBg"].flag(true)};
  root["defs"]["tilesets"].forEach([&](const LdtkValue& tileset) {
    project.tilesets[tileset["uid"].integer(kLdtkIds)] = readLdtkTileset(tileset, source);
  });
  root["defs"]["layers"].forEach([&](const LdtkValue& layer) {
    project.layers[layer["uid"].integer(kLdtkIds)] = readLdtkLayerDefinition(layer);
  });
  int bottom = INT32_MIN;
  LoadSteps steps(root["worlds"].size() + (root["levels"].size() > 0 ? 1 : 0));
  const auto add = [&](const LdtkValue& world, const std::string& name) {
    steps.next();
    addLdtkWorld(project, world, name, bottom);
  };
  if (root["levels"].size() > 0) add(root, "");
  root["worlds"].forEach([&](const LdtkValue& world) { add(world, world["identifier"].text("")); });
  if (project.levels.empty()) root.refuse("the project has no levels");
  return project;
}

}  // namespace relief::game
