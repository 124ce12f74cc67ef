// Opens all the maps of a set at once.
#pragma once

#include "content/worlds/map_placer.hpp"

namespace relief::game {

// Returns the rectangle round the cells of the maps that are there, in the set's picture.
std::optional<PictureRect> placeAll(World& world, MapPlacer& placer);

// A set whose maps are placed as they are needed.
struct StreamedSet {
  MapPlacer placer;
  std::size_t firstMap = 0;  // Its maps start here in World::maps.
  // These are of the level's entry that names it.
  std::optional<LevelEntry> entry;
  std::string id;
  double largestArt = 0;  // This is the longest side of a tile's image in the maps that have been shown.
};

// Adds a WorldMap for each map of the set, with its name and bounds alone.
void addOutlines(World& world, const MapPlacer& placer);

// Returns the settings of a set that is opened on its own, and a world for it that has no maps yet.
[[nodiscard]] MapSettings settingsOfSetAlone(MapOrder order);
[[nodiscard]] World emptyWorldOf(const MapPlacer& placer, MapOrder order, const render::Assets& store);

// Returns a world of the set alone, framed as Tiled exports one.
[[nodiscard]] World mapSetWorld(MapSet set, MapOrder order, const render::Assets& store);

}  // namespace relief::game
