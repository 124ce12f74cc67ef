#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "content/level/level.hpp"
#include "content/tiled/map_world.hpp"

namespace relief::game {
namespace {

// Glass if more of it is partly transparent than opaque; otherwise what is under half opaque is a hole.
render::AlphaMode alphaModeOf(const Pixels* image) {
  if (image == nullptr) return render::AlphaMode::Opaque;
  const std::span<const Color> texels = image->data();
  const auto opaque = std::ranges::count(texels, 255, &Color::a);
  if (opaque == std::ssize(texels)) return render::AlphaMode::Opaque;
  const auto soft = std::ssize(texels) - opaque - std::ranges::count(texels, 0, &Color::a);
  return soft > opaque ? render::AlphaMode::Blend : render::AlphaMode::Cutout;
}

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
    for (const LevelBrush& brush : level_.brushes) addBrush(brush);
    for (const render::Light& light : level_.lights) world_.scene.addLight(light);
    world_.scene.setEnvironment(level_.environment);
    world_.camera.ySort = level_.ySort.value_or(std::ranges::any_of(
        level_.maps, [](const LevelMap& map) { return map.settings.plane == render::GridPlane::XY; }));
    world_.summary = fmt::format(
        "a level with {}, {}, {} brush{}, {} and {}", counted(level_.sprites.size(), "sprite"),
        counted(level_.maps.size(), "map"), level_.brushes.size(), level_.brushes.size() == 1 ? "" : "es",
        counted(level_.lights.size(), "light"), counted(world_.solids.boxes().size(), "solid"));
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
    if (entry.images.color) sprite.image = imageOf(entry);
    sprite.artView =
        entry.artView ? take(world_.scene.addArtView(*entry.artView), entry.path + ".artView") : levelArtView;
    world_.scene.addSprite(sprite);
    if (entry.solid) {
      const glm::vec3 corner = sprite.position - glm::vec3(sprite.box.x, sprite.box.y, 0) / 2.0f;
      world_.solids.add({corner, corner + sprite.box});
    }
  }

  void addBrush(const LevelBrush& entry) {
    render::Brush brush = entry.brush;
    const auto& [color, normal, emissive] = entry.images;
    if (color || normal || emissive) brush.finish.material = materialOf(entry);
    world_.scene.addBrush(brush);
    if (entry.solid) world_.solids.add({brush.min, brush.max});
  }

  // Null for no name.
  const Pixels* sheetOf(const std::optional<std::string>& name, const std::string& path) {
    if (!name) return nullptr;
    if (!sheets_.contains(*name))
      sheets_.emplace(*name, take(render::readImage(level_.source->resolve(*name)), path));
    return &sheets_.at(*name);
  }

  render::ImageId imageOf(const LevelSprite& entry) {
    const ImageNames& names = entry.images;
    const Pixels& pixels = *sheetOf(names.color, entry.path + ".image");
    const PixelRect rect = entry.rect.value_or(PixelRect{{0, 0}, pixels.size()});
    if (!pixels.contains(rect) || rect.size.x == 0 || rect.size.y == 0) {
      placeOf(entry.path + ".rect")
          .refuse(fmt::format("it must have a size and lie inside {}, which is {}x{}", *names.color,
                              pixels.width(), pixels.height()));
    }
    const auto mapOf = [&](const std::optional<std::string>& name, const std::string& path) {
      const Pixels* map = sheetOf(name, path);
      if (map != nullptr && map->size() != pixels.size())
        placeOf(path).refuse(otherSize(*name, *map, pixels));
      return map;
    };
    const auto [image, isNew] =
        images_.try_emplace({names, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y});
    if (isNew) {
      const render::ImageMaps maps{mapOf(names.normal, entry.path + ".normalMap"),
                                   mapOf(names.emissive, entry.path + ".emissiveMap")};
      image->second = take(world_.scene.addImage(pixels, rect, maps), entry.path + ".image");
    }
    return image->second;
  }

  std::optional<render::TextureId> textureOf(const std::optional<std::string>& name,
                                             const std::string& path) {
    if (!name) return std::nullopt;
    if (!textures_.contains(*name))
      textures_.emplace(*name, take(world_.scene.addTexture(*sheetOf(name, path)), path));
    return textures_.at(*name);
  }

  render::MaterialId materialOf(const LevelBrush& entry) {
    const ImageNames& names = entry.images;
    const auto [material, isNew] =
        materials_.try_emplace({names, entry.repeat.x, entry.repeat.y, entry.sampling});
    if (isNew) {
      const render::AlphaMode alpha = alphaModeOf(sheetOf(names.color, entry.path + ".image"));
      material->second =
          world_.scene.addMaterial({.texture = textureOf(names.color, entry.path + ".image"),
                                    .normalMap = textureOf(names.normal, entry.path + ".normalMap"),
                                    .emissiveMap = textureOf(names.emissive, entry.path + ".emissiveMap"),
                                    .sampling = entry.sampling,
                                    .alpha = alpha,
                                    .doubleSided = alpha == render::AlphaMode::Cutout,
                                    .repeat = entry.repeat});
    }
    return material->second;
  }

  const Level& level_;
  World world_;
  std::map<std::string, Pixels> sheets_;
  std::map<std::tuple<ImageNames, int, int, int, int>, render::ImageId> images_;
  std::map<std::string, render::TextureId> textures_;
  std::map<std::tuple<ImageNames, float, float, render::Sampling>, render::MaterialId> materials_;
};

}  // namespace

World levelWorld(const Level& level) { return LevelBuilder(level).build(); }

}  // namespace relief::game
