// Tells the kinds of file apart, and makes a world of each.
#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "content/gltf/gltf_file.hpp"
#include "content/level/level.hpp"
#include "content/optional_readers.hpp"
#include "content/sheets/sheet_formats.hpp"
#include "content/splats/splat_formats.hpp"
#include "content/tiled/map_world.hpp"
#include "content/world_solids.hpp"
#include "content/worlds/whole_set.hpp"

namespace relief::game {
namespace {

World imageWorld(const Pixels& pixels, const Place& place, const render::Assets& store) {
  World world{
      .kind = FileKind::Image,
      .scene = render::Scene({.background = kTransparent, .blending = render::Blending::Gamma}, store),
      .camera = {.mode = render::ProjectionMode::TopDown},
      .wholeSize = pixels.size(),
      .summary = fmt::format("an image of {}x{} pixels", pixels.width(), pixels.height())};
  world.scene.addSprite({.image = place.take(world.scene.assets().shareImage(pixels)),
                         .pivot = {0.5f, 0.5f},
                         .shape = render::Shape::Flat});
  return world;
}

World tiledWorld(const Source& source, MapOrder order, const render::Assets& store,
                 std::unique_ptr<JsonDocument> json = {}) {
  LoadSteps steps(2);
  steps.next();
  const TiledMap map = readTiledMap(source, std::move(json));
  steps.next();
  return mapWorld(map, order, store);
}

// Most JSON is a level, which should not be parsed twice.
World jsonWorld(const Source& source, MapOrder order, const render::Assets& store) {
  constexpr std::array kOtherKeys{R"("tilewidth")", R"("template")", R"("asset")", R"("frames")",
                                  R"("textures")"};
  if (std::ranges::none_of(kOtherKeys,
                           [&](const char* key) { return source.text().find(key) != std::string::npos; }))
    return levelWorld(readLevel(source), store);
  auto json = std::make_unique<JsonDocument>(source, kDeepestTiledJson);
  if (!json->has("relief")) {
    if (json->has("asset")) {
      expectGltfReader(source.file());
      return modelWorld(source.text(), store, [&](render::Scene& scene) {
        return readGltf(source, *json, scene, ModelMaterials::Pbr);
      });
    }
    if (isSheet(*json))
      return sheetWorld(store, [&](render::Scene& scene) { return readSheetJson(source, *json, scene); });
    if (json->has("tilewidth") || json->has("type")) return tiledWorld(source, order, store, std::move(json));
  }
  return levelWorld(readLevel(source), store);
}

Result<World> load(const std::filesystem::path& file, std::string bytes, const MapRequest& request,
                   const render::Assets& store) {
  const MapOrder order = request.order;
  if (isGlb(bytes)) {
    expectGltfReader(file);
    return modelWorld(bytes, store,
                      [&](render::Scene& scene) { return readGlb(file, bytes, scene, ModelMaterials::Pbr); });
  }
  if (holdsSplats(file, bytes)) return splatWorld(decodeSplats(file, std::move(bytes)), {file, ""}, store);
  if (isAseprite(bytes))
    return sheetWorld(store, [&](render::Scene& scene) { return readAseprite(file, bytes, scene); });
  if (render::isImage(bytes)) {
    return render::decodeImage(bytes, file).map([&](const Pixels& pixels) {
      return imageWorld(pixels, {file, ""}, store);
    });
  }
  const Source source(file, std::move(bytes));
  const std::string_view text = trimmed(source.text());
  if (text.starts_with('<')) return tiledWorld(source, order, store);
  if (text.starts_with('{') || text.starts_with('/')) {
    std::optional<MapSet> set = readMapSet(source, request);
    return kReadsMapSets && set ? mapSetWorld(std::move(*set), order, store)
                                : jsonWorld(source, order, store);
  }
  source.placeAt(0).refuse(
      text.empty() ? "the file is empty"
                   : "not a level (a JSON object), a Tiled map, an LDtk project, a sprite sheet, a glTF "
                     "model, a file of splats, or a PNG, JPEG, WebP, BMP, TGA, GIF or PSD image");
}

World finishedWorld(World&& world) {
  sortSolids(world);
#ifdef __GLIBC__
  // Placing a huge map leaves many small free blocks, which this allocator would keep from the system.
  constexpr std::int64_t kManyCells = 1 << 20;
  const auto isHuge = [](const WorldMap& map) {
    return std::int64_t{map.cells.x} * map.cells.y >= kManyCells;
  };
  if (std::ranges::any_of(world.maps, isHuge)) malloc_trim(0);
#endif
  return std::move(world);
}

}  // namespace

Result<World> loadWorld(const std::filesystem::path& file, MapOrder order) {
  return loadWorld(file, order, {});
}
Result<World> loadWorld(const LevelDocument& level) { return loadWorld(level, {}); }

Result<World> loadWorld(const std::filesystem::path& file, MapOrder order, const render::Assets& store,
                        std::string_view ldtkLevel) {
  return guardedLoad(file, [&] {
    const std::filesystem::path entry = entryFileOf(file);
    const MapRequest request{order, ldtkLevel, {file, ""}};
    return readFile(entry)
        .and_then([&](std::string&& bytes) { return load(entry, std::move(bytes), request, store); })
        .map([&](World&& world) {
          if (world.kind != FileKind::Ldtk) expectNoLdtkLevel(request);
          return finishedWorld(std::move(world));
        });
  });
}

Result<World> loadWorld(const LevelDocument& level, const render::Assets& store) {
  return guardedLoad(level.file(), [&]() -> Result<World> {
    const Source source(level.file(), level.text());
    const auto readAgain = [&] {
      const LogRedirect quiet([](LogLevel, std::string_view) {});
      return readLevel(source);
    };
    return finishedWorld(levelWorld(readAgain(), store));
  });
}

}  // namespace relief::game
