// Tilesets, and the parts of Tiled's XML that maps share with them.
#pragma once

#include <set>

#include "content/tiled/tiled_map.hpp"
#include "content/tiled/xml_reader.hpp"

namespace relief::game {

// The features of a map that Relief does not draw, gathered for one warning.
using Undrawn = std::set<std::string>;

// `element` is a map's <tileset>, which may name a TSX file.
[[nodiscard]] Tileset readTileset(const XmlElement& element, Undrawn& undrawn);

[[nodiscard]] TiledImage readTiledImage(const XmlElement& image);
[[nodiscard]] TiledProperties readProperties(const XmlElement& owner);
// Tiled writes "#rrggbb" or "#aarrggbb", with or without the "#".
[[nodiscard]] std::optional<Color> readTiledColor(const XmlElement& owner, const char* attribute);

}  // namespace relief::game
