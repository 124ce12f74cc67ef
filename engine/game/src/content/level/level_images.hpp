// Opens the images that a level names, and gives each to the scene once. `path` is an entry's in the JSON.
#pragma once

#include "content/level/level.hpp"

namespace relief::game {

// As Place::take, but finding the line only if it is needed.
template <class T>
T takeAt(const Level& level, Result<T> result, const std::string& path) {
  return result ? std::move(*result) : level.document->placeOf(path).take(std::move(result));
}

class LevelImages {
 public:
  LevelImages(const Level& level, render::Scene& scene) : level_(level), scene_(scene) {}

  // The art cut into so many columns and rows, row by row. It must have an image.
  [[nodiscard]] std::vector<render::ImageId> framesOf(const LevelArt& art, glm::ivec2 grid,
                                                      const std::string& path);
  [[nodiscard]] render::MaterialId materialOf(const ImageNames& names, glm::vec2 repeat,
                                              render::Sampling sampling, const std::string& path);

  // Null for no name.
  const Pixels* sheetOf(const std::optional<std::string>& name, const std::string& path,
                        bool isDepth = false);
  std::optional<render::TextureId> textureOf(const std::optional<std::string>& name, const std::string& path);
  // This is for a sprite that has a roughness or metalness, or their maps, and no image.
  [[nodiscard]] render::ImageId whiteImageOf(const ImageNames& names, const std::string& path);

 private:
  render::ImageId imageOf(const ImageNames& names, PixelRect rect, const std::string& path);
  // Returns null if it has none.
  const Pixels* pbrMapOf(const ImageNames& names, const std::string& path);

  const Level& level_;
  render::Scene& scene_;
  std::map<std::string, Result<Pixels>> sheets_, depthMaps_;
  std::map<std::tuple<ImageNames, int, int, int, int>, render::ImageId> images_;
  std::map<std::string, render::TextureId> textures_;
  std::map<std::array<std::optional<std::string>, 3>, Pixels> pbrMaps_;
  std::map<std::tuple<ImageNames, float, float, render::Sampling>, render::MaterialId> materials_;
};

}  // namespace relief::game
