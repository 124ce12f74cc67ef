#include "content/level/level_images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/game/art_file.hpp>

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

}  // namespace

const Pixels* LevelImages::sheetOf(const std::optional<std::string>& name, const std::string& path,
                                   bool isDepth) {
  if (!name) return nullptr;
  auto& known = isDepth ? depthMaps_ : sheets_;
  if (!known.contains(*name))
    known.emplace(*name, (isDepth ? render::readDepthMap : readArtFile)(level_.source->resolve(*name)));
  const Result<Pixels>& sheet = known.at(*name);
  if (!sheet) level_.document->placeOf(path).refuse(sheet.error().message(), sheet.error().code());
  return &*sheet;
}

std::vector<render::ImageId> LevelImages::framesOf(const LevelArt& art, glm::ivec2 grid,
                                                   const std::string& path) {
  const Pixels& pixels = *sheetOf(art.images.color, path + ".image");
  const PixelRect rect = art.rect.value_or(PixelRect{{0, 0}, pixels.size()});
  if (!pixels.contains(rect) || rect.size.x == 0 || rect.size.y == 0) {
    level_.document->placeOf(path + ".rect")
        .refuse(fmt::format("it must have a size and lie inside {}, which is {}x{}", *art.images.color,
                            pixels.width(), pixels.height()));
  }
  const glm::ivec2 size = rect.size / grid;
  if (size * grid != rect.size) {
    level_.document->placeOf(path + ".frames")
        .refuse(fmt::format("{}x{} pixels do not divide into {} by {} frames", rect.size.x, rect.size.y,
                            grid.x, grid.y));
  }
  if (size.x % art.images.yaws != 0) {
    level_.document->placeOf(path + ".yaws")
        .refuse(
            fmt::format("a width of {} pixels does not divide into {} pictures", size.x, art.images.yaws));
  }
  std::vector<render::ImageId> frames;
  for (int row = 0; row < grid.y; ++row) {
    for (int column = 0; column < grid.x; ++column)
      frames.push_back(imageOf(art.images, {rect.origin + size * glm::ivec2(column, row), size}, path));
  }
  return frames;
}

const Pixels* LevelImages::pbrMapOf(const ImageNames& names, const std::string& path) {
  if (!names.hasPbrMap()) return nullptr;
  const std::array key{names.occlusion, names.roughness, names.metalness};
  if (!pbrMaps_.contains(key)) {
    pbrMaps_[key] = packedPbrMap(sheetOf(names.occlusion, path + ".occlusionMap"),
                                 sheetOf(names.roughness, path + ".roughnessMap"),
                                 sheetOf(names.metalness, path + ".metalnessMap"));
  }
  return &pbrMaps_[key];
}

render::ImageId LevelImages::whiteImageOf(const ImageNames& names, const std::string& path) {
  const Pixels* map = pbrMapOf(names, path);
  const Pixels white(map != nullptr ? map->size() : scene_.imageSize(render::ImageId::White), kWhite);
  return takeAt(
      level_, scene_.assets().shareImage(white, {{0, 0}, white.size()}, {.pbr = names.pbr(), .pbrMap = map}),
      path);
}

render::ImageId LevelImages::imageOf(const ImageNames& names, PixelRect rect, const std::string& path) {
  const Pixels& pixels = *sheets_.at(*names.color);
  const auto [image, isNew] =
      images_.try_emplace({names, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y});
  if (isNew) {
    const render::ImageMaps maps{.normal = sheetOf(names.normal, path + ".normalMap"),
                                 .emissive = sheetOf(names.emissive, path + ".emissiveMap"),
                                 .depth = sheetOf(names.depth, path + ".depthMap", true),
                                 .depthRange = {names.depthRange[0], names.depthRange[1]},
                                 .yaws = names.yaws,
                                 .pbr = names.pbr(),
                                 .pbrMap = pbrMapOf(names, path)};
    image->second = takeAt(level_, scene_.assets().shareImage(pixels, rect, maps), path + ".image");
  }
  return image->second;
}

std::optional<render::TextureId> LevelImages::textureOf(const std::optional<std::string>& name,
                                                        const std::string& path) {
  if (!name) return std::nullopt;
  if (!textures_.contains(*name))
    textures_.emplace(*name, takeAt(level_, scene_.assets().shareTexture(*sheetOf(name, path)), path));
  return textures_.at(*name);
}

render::MaterialId LevelImages::materialOf(const ImageNames& names, glm::vec2 repeat,
                                           render::Sampling sampling, const std::string& path) {
  if (!names.color && !names.normal && !names.emissive && !names.pbr()) return render::MaterialId::Plain;
  const auto [material, isNew] = materials_.try_emplace({names, repeat.x, repeat.y, sampling});
  if (isNew) {
    const render::AlphaMode alpha = alphaModeOf(sheetOf(names.color, path + ".image"));
    std::optional<render::TextureId> pbrMap;
    if (const Pixels* map = pbrMapOf(names, path))
      pbrMap = takeAt(level_, scene_.assets().shareTexture(*map), path);
    material->second = scene_.addMaterial({.texture = textureOf(names.color, path + ".image"),
                                           .normalMap = textureOf(names.normal, path + ".normalMap"),
                                           .emissiveMap = textureOf(names.emissive, path + ".emissiveMap"),
                                           .sampling = sampling,
                                           .alpha = alpha,
                                           .doubleSided = alpha == render::AlphaMode::Cutout,
                                           .repeat = repeat,
                                           .pbr = names.pbr(),
                                           .pbrMap = pbrMap});
  }
  return material->second;
}

}  // namespace relief::game
