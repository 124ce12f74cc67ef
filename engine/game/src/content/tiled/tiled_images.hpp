// Opens the images of one map. Each file is read once, however many tiles are cut from it.
#pragma once

#include "content/tiled/tiled_map.hpp"
#include "content/tiled/xml_reader.hpp"

namespace relief::game {

class TiledImages {
 public:
  // One that is missing or damaged has no pixels, and gives a warning.
  [[nodiscard]] TiledImage read(const XmlElement& image);
  // With the maps that its tileset or tile names in the properties normalMap and emissiveMap.
  [[nodiscard]] TiledImage readWithMaps(const XmlElement& image, const TiledProperties& properties);

 private:
  using Shared = std::shared_ptr<const Pixels>;
  Shared open(const std::filesystem::path& file, std::optional<Color> key, const Place& place);
  Shared decode(const Result<std::string>& bytes, const std::filesystem::path& name, std::optional<Color> key,
                const Place& place);

  std::map<std::pair<std::filesystem::path, std::uint32_t>, Shared> files_;  // and by colour key
  std::int64_t pixels_ = 0;
};

}  // namespace relief::game
