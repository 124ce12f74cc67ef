// Opens the images of one map. Each file is read once, however many tiles are cut from it.
#pragma once

#include "content/tiled/tiled_map.hpp"
#include "content/tiled/xml_reader.hpp"

namespace relief::game {

class TiledImages {
 public:
  explicit TiledImages(SharedImages* shared = nullptr) : shared_(shared) {}

  // One that is missing or damaged has no pixels, and gives a warning.
  [[nodiscard]] TiledImage read(const XmlElement& image);
  // With the maps that its tileset or tile names in properties such as normalMap.
  [[nodiscard]] TiledImage readWithMaps(const XmlElement& image, const TiledProperties& properties);

  // These are the two halves of that, for an image that no element names. Paths start from `source`.
  using Shared = std::shared_ptr<const Pixels>;
  [[nodiscard]] Shared open(const std::filesystem::path& file, std::optional<Color> key, const Place& place);
  void addMaps(TiledImage& image, const TiledProperties& properties, const Source& source);
  // Returns null if the properties name none. It refuses one that has neither the image's size nor `orSize`.
  [[nodiscard]] Shared depthMapOf(const TiledProperties& properties, const Source& source,
                                  const TiledImage& image, glm::ivec2 orSize = {});

 private:
  static constexpr std::int64_t kMostPixels = std::int64_t{1} << 30;

  Shared decode(const Result<std::string>& bytes, const std::filesystem::path& name, std::optional<Color> key,
                const Place& place);

  std::map<std::pair<std::filesystem::path, std::uint32_t>, Shared> files_;  // and by colour key
  std::map<std::filesystem::path, Shared> depthMaps_;
  SharedImages* shared_;
  std::int64_t pixels_ = 0;
};

}  // namespace relief::game
