// Turns a level of an LDtk project into the map that the Tiled reader would make, so that both are placed by
// the same code.
#pragma once

#include "content/ldtk/ldtk_tilesets.hpp"

namespace relief::game {

enum class LdtkStyle : std::uint8_t {
  Placed,    // for a game: as the editor shows it, with parallax
  Painted,   // the same with no parallax, and with no IntGrid colours
  Exported,  // as the picture that LDtk exports of the level
};

// `index` is in LdtkProject::levels. The map starts at the level's top left corner.
[[nodiscard]] TiledMap ldtkMap(const LdtkProject& project, std::size_t index, LdtkStyle style, LdtkArt& art);

}  // namespace relief::game
