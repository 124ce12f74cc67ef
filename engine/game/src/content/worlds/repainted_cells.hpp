// The cells of streamed maps that paintTerrain has changed. The simulation keeps them, so they outlast their
// maps, and go back with a copy of it.
#pragma once

#include <relief/sim/save.hpp>

#include "content/tiled/map_terrains.hpp"

namespace relief::game {

using RepaintedCell = MapTerrains::RepaintedCell;

void namePaintedComponents(sim::SaveFormat& format);

// A cell that was repainted before keeps its original tile, and is forgotten when it has that again.
void noteRepainted(sim::Simulation& simulation, const RepaintedCell& cell);

// A stream's copy of them, by map.
class RepaintedCells {
 public:
  // Returns whether the simulation has other cells than at the last call.
  bool follow(const sim::Simulation& simulation);
  // Gives a map that is in the scene these tiles, and the original ones in all other cells.
  void showIn(World& world, std::size_t map) const;
  // Does the same for the solids of a map that has just entered the simulation.
  void replaceSolidsIn(sim::Simulation& simulation, const World& world, std::size_t map) const;
  [[nodiscard]] std::span<const RepaintedCell> cellsOf(std::size_t map) const;

 private:
  std::uint64_t history_ = 0;
  std::map<std::size_t, std::vector<RepaintedCell>> cells_;
};

}  // namespace relief::game
