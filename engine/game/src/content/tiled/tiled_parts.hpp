// The parts that Tiled's maps, tilesets and templates share.
#pragma once

#include "content/tiled/tiled_images.hpp"

namespace relief::game {

inline constexpr int kLargestTileId = Gid::kIdBits;

// Tiled opens a map whose tileset, template or image is missing or damaged, and marks what it cannot show.
// This turns such a refusal from `read` into a warning at `place`, and returns whether there was none. A file
// that is past a limit is still refused.
template <class Read>
bool readOrWarn(const Place& place, std::string_view consequence, Read read) {
  try {
    read();
    return true;
  } catch (const Refusal& refusal) {
    if (refusal.error.code() != ErrorCode::Io && refusal.error.code() != ErrorCode::Malformed) throw;
    place.warn(refusal.error.message() + "; " + std::string(consequence));
    return false;
  }
}

// `element` is a map's or template's <tileset>, which may name a file.
[[nodiscard]] Tileset readTileset(const XmlElement& element, TiledImages& images);
// Gives a tileset whose tiles have been read its terrain sets, or refuses and gives it none.
void readTerrainSets(const XmlElement& element, Tileset& tileset);
// That file as one spelling, or nothing for a tileset that is written out in place.
[[nodiscard]] std::filesystem::path fileOfTileset(const XmlElement& element);

// What it does not say is as in `base`.
[[nodiscard]] TiledObject readObject(const XmlElement& element, TiledObject base = {});
[[nodiscard]] Gid readGid(const XmlElement& element);

[[nodiscard]] TiledProperties readProperties(const XmlElement& owner);
// Tiled writes "#rrggbb" or "#aarrggbb", with or without the "#".
[[nodiscard]] std::optional<Color> readTiledColor(const XmlElement& owner, const char* attribute);

}  // namespace relief::game
