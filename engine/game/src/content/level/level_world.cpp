#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/level/level.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {
namespace {

class LevelBuilder {
 public:
  explicit LevelBuilder(const Level& level)
      : level_(level),
        world_{.scene = render::Scene(level.settings), .camera = level.camera, .digest = level.digest} {}

  World build() {
    // Maps first: their objects are sprites too, and the level's own sprites win ties with them.
    for (const LevelMap& map : level_.maps) addMap(map);
    const render::ArtViewId artView =
        take(world_.scene.addArtView(level_.artView.value_or(level_.camera)), "view");
    for (const LevelSprite& sprite : level_.sprites) addSprite(sprite, artView);
    world_.camera.ySort = level_.ySort.value_or(std::ranges::any_of(
        level_.maps, [](const LevelMap& map) { return map.settings.plane == render::GridPlane::XY; }));
    world_.summary =
        fmt::format("a level with {}, {} and {}", counted(level_.sprites.size(), "sprite"),
                    counted(level_.maps.size(), "map"), counted(world_.solids.boxes().size(), "solid"));
    return std::move(world_);
  }

 private:
  [[nodiscard]] Place placeOf(const std::string& path) const { return level_.document->placeOf(path); }

  // As Place::take, but finding the line only if it is needed.
  template <class T>
  T take(Result<T> result, const std::string& path) const {
    return result ? std::move(*result) : placeOf(path).take(std::move(result));
  }

  void addMap(const LevelMap& entry) {
    const std::filesystem::path file = level_.source->resolve(entry.file);
    const TiledMap map = readTmx(Source(file, take(readFile(file), entry.path + ".file")));
    if (entry.settings.plane == render::GridPlane::XZ &&
        map.orientation == render::GridOrientation::Isometric) {
      placeOf(entry.path + ".plane")
          .refuse(R"(an isometric map lies on the ground; only an orthogonal one can stand in "xz")");
    }
    for (const auto& [name, placing] : entry.settings.layers) {
      if (std::ranges::find(map.layers, name, &TiledLayer::name) == map.layers.end()) {
        placeOf(entry.path + ".layers." + name)
            .warn(fmt::format("{} has no layer named {}", entry.file, inQuotes(name)));
      }
    }
    placeMap(world_, map, entry.settings);
  }

  void addSprite(const LevelSprite& entry, render::ArtViewId levelArtView) {
    render::Sprite sprite = entry.sprite;
    if (entry.image) sprite.image = imageOf(entry, *entry.image);
    sprite.artView =
        entry.artView ? take(world_.scene.addArtView(*entry.artView), entry.path + ".artView") : levelArtView;
    world_.scene.addSprite(sprite);
    if (entry.solid) {
      const glm::vec3 corner = sprite.position - glm::vec3(sprite.box.x, sprite.box.y, 0) / 2.0f;
      world_.solids.add({corner, corner + sprite.box});
    }
  }

  render::ImageId imageOf(const LevelSprite& entry, const std::string& name) {
    auto sheet = sheets_.find(name);
    if (sheet == sheets_.end()) {
      sheet =
          sheets_.emplace(name, take(render::readImage(level_.source->resolve(name)), entry.path + ".image"))
              .first;
    }
    const Pixels& pixels = sheet->second;
    const PixelRect rect = entry.rect.value_or(PixelRect{{0, 0}, pixels.size()});
    if (!pixels.contains(rect) || rect.size.x == 0 || rect.size.y == 0) {
      placeOf(entry.path + ".rect")
          .refuse(fmt::format("it must have a size and lie inside {}, which is {}x{}", name, pixels.width(),
                              pixels.height()));
    }
    const auto [image, isNew] =
        images_.try_emplace({&pixels, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y});
    if (isNew) image->second = take(world_.scene.addImage(pixels, rect), entry.path + ".image");
    return image->second;
  }

  const Level& level_;
  World world_;
  std::map<std::string, Pixels> sheets_;
  std::map<std::tuple<const Pixels*, int, int, int, int>, render::ImageId> images_;
};

}  // namespace

World levelWorld(const Level& level) { return LevelBuilder(level).build(); }

}  // namespace relief::game
