// The order of a world's solids.
#pragma once

#include <relief/game/world.hpp>

namespace relief::game {

// Sorts the solids by their places, with their sources. The order of a file's entries then cannot change the
// state hash.
void sortSolids(World& world);

// Finds the cell of a solid that paintTerrain has made.
[[nodiscard]] std::optional<SolidSource> paintedSourceOf(const World& world, const sim::Collider& solid);

}  // namespace relief::game
