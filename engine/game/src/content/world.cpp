#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

#include "content/gltf/gltf_file.hpp"
#include "content/level/level.hpp"
#include "content/sheets/sheet_formats.hpp"
#include "content/splats/splat_formats.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {
namespace {

constexpr glm::ivec2 kDefaultSize{1280, 720};

World imageWorld(const Pixels& pixels, const Place& place) {
  World world{.kind = FileKind::Image,
              .scene = render::Scene({.background = kTransparent, .blending = render::Blending::Gamma}),
              .camera = {.mode = render::ProjectionMode::TopDown},
              .wholeSize = pixels.size(),
              .summary = fmt::format("an image of {}x{} pixels", pixels.width(), pixels.height())};
  world.scene.addSprite({.image = place.take(world.scene.addImage(pixels)),
                         .pivot = {0.5f, 0.5f},
                         .shape = render::Shape::Flat});
  return world;
}

World tiledWorld(const Source& source, MapOrder order, std::unique_ptr<JsonDocument> json = {}) {
  LoadSteps steps(2);
  steps.next();
  const TiledMap map = readTiledMap(source, std::move(json));
  steps.next();
  return mapWorld(map, order);
}

// Most JSON is a level, which should not be parsed twice.
World jsonWorld(const Source& source, MapOrder order) {
  constexpr std::array kOtherKeys{R"("tilewidth")", R"("template")", R"("asset")", R"("frames")",
                                  R"("textures")"};
  if (std::ranges::none_of(kOtherKeys,
                           [&](const char* key) { return source.text().find(key) != std::string::npos; }))
    return levelWorld(readLevel(source));
  auto json = std::make_unique<JsonDocument>(source, kDeepestTiledJson);
  if (!json->has("relief")) {
    if (json->has("asset"))
      return modelWorld([&](render::Scene& scene) { return readGltf(source, *json, scene); });
    if (isSheet(*json))
      return sheetWorld([&](render::Scene& scene) { return readSheetJson(source, *json, scene); });
    if (json->has("tilewidth") || json->has("type")) return tiledWorld(source, order, std::move(json));
  }
  return levelWorld(readLevel(source));
}

Result<World> load(const std::filesystem::path& file, std::string bytes, MapOrder order) {
  if (isGlb(bytes)) return modelWorld([&](render::Scene& scene) { return readGlb(file, bytes, scene); });
  if (holdsSplats(file, bytes)) return splatWorld(decodeSplats(file, std::move(bytes)), {file, ""});
  if (render::isImage(bytes)) {
    return render::decodeImage(bytes, file).map([&](const Pixels& pixels) {
      return imageWorld(pixels, {file, ""});
    });
  }
  if (isAseprite(bytes))
    return sheetWorld([&](render::Scene& scene) { return readAseprite(file, bytes, scene); });
  const Source source(file, std::move(bytes));
  const std::string_view text = trimmed(source.text());
  if (text.starts_with('<')) return tiledWorld(source, order);
  if (text.starts_with('{') || text.starts_with('/')) return jsonWorld(source, order);
  source.placeAt(0).refuse(text.empty() ? "the file is empty"
                                        : "not a level (a JSON object), a Tiled map, a sprite sheet, a glTF "
                                          "model, a file of splats, or a PNG, JPEG or WebP image");
}

World withSolidsInOrder(World&& world) {
  std::ranges::sort(world.solids, {}, [](const sim::Collider& solid) {
    const auto& [center, axes, half] = solid.box;
    return std::tuple(center.x, center.y, center.z, half.x, half.y, half.z, axes[0].x, axes[0].y, axes[0].z,
                      solid.kind, solid.breachable);
  });
  return std::move(world);
}

}  // namespace

Result<World> loadWorld(const std::filesystem::path& file, MapOrder order) {
  return guardedLoad(file, [&] {
    const std::filesystem::path entry = entryFileOf(file);
    return readFile(entry)
        .and_then([&](std::string&& bytes) { return load(entry, std::move(bytes), order); })
        .map(withSolidsInOrder);
  });
}

Result<World> loadWorld(const LevelDocument& level) {
  return guardedLoad(level.file(), [&]() -> Result<World> {
    const Source source(level.file(), level.text());
    const auto readAgain = [&] {
      const LogRedirect quiet([](LogLevel, std::string_view) {});
      return readLevel(source);
    };
    return withSolidsInOrder(levelWorld(readAgain()));
  });
}

std::size_t World::breach(const sim::Block& hole) {
  static_cast<void>(sim::cutOut({}, hole));  // which checks it
  std::vector<WorldBrush> left;
  left.reserve(brushes.size());
  std::size_t cut = 0;
  for (WorldBrush& whole : brushes) {
    const auto pieces =
        whole.breachable ? sim::cutOut({whole.brush.min, whole.brush.max}, hole) : std::nullopt;
    if (!pieces) {
      left.push_back(std::move(whole));
      continue;
    }
    ++cut;
    for (const sim::Block& block : *pieces) {
      const render::Brush piece{block.min, block.max, whole.brush.finish};
      left.push_back({whole.name, scene.addPieceOf(whole.id, piece), piece, true, whole.index});
    }
    scene.removeBrush(whole.id);
  }
  brushes = std::move(left);
  return cut;
}

std::optional<WorldThing> World::describe(const render::Thing& thing) const {
  if (const auto* id = std::get_if<render::BrushId>(&thing)) {
    const auto brush = std::ranges::find(brushes, *id, &WorldBrush::id);
    if (brush != brushes.end())
      return WorldThing{thing, brush->name, "", LevelEntry{"brushes", brush->index}};
  }
  const auto found = std::ranges::find(things, thing, &WorldThing::thing);
  return found != things.end() ? std::optional(*found) : std::nullopt;
}

glm::ivec2 World::cellOf(const render::Pick& pick) const {
  constexpr double kJustInside = 0.01;
  const auto* layer = std::get_if<render::TileLayerId>(&pick.thing);
  if (!pick.cell || layer == nullptr) {
    const glm::dvec3 inside = pick.point - glm::dvec3(pick.normal) * kJustInside;
    return glm::floor(glm::dvec2(inside.x, -inside.y));
  }
  for (const WorldMap& map : maps) {
    if (std::ranges::find(map.layers, *layer, &WorldMap::Layer::id) != map.layers.end())
      return map.mapCell(*pick.cell);
  }
  return *pick.cell;
}

Result<render::View> World::view(std::optional<glm::ivec2> size) const {
  if (!wholeSize || !size) return camera.view(size.value_or(wholeSize.value_or(kDefaultSize)));
  render::Camera fitted = camera;
  const glm::vec2 room = glm::vec2(glm::max(*size, 1)) / glm::vec2(*wholeSize);
  fitted.pixelsPerUnit *=
      std::min({room.x, room.y, kind == FileKind::Splats || kind == FileKind::Model ? room.x : 1.0f});
  return fitted.view(*size);
}

}  // namespace relief::game
