#include "content/worlds/repainted_cells.hpp"

#include <algorithm>

#include "content/worlds/streamed_solids.hpp"

namespace relief::game {
namespace {

// One entity has this hash of all strokes so far, so that a step need not go through the cells.
struct PaintHistory {
  std::uint64_t hash = 0;
};

}  // namespace

void namePaintedComponents(sim::SaveFormat& format) {
  format.add<PaintHistory>("relief.strokes").add<RepaintedCell>("relief.painted");
}

void noteRepainted(sim::Simulation& simulation, const RepaintedCell& cell) {
  sim::Entities& entities = simulation.entities;
  PaintHistory* history = nullptr;
  entities.each<PaintHistory>([&](sim::EntityId, PaintHistory& found) { history = &found; });
  if (history == nullptr) history = &entities.set<PaintHistory>(entities.create());
  history->hash = sim::StateHash().add(history->hash).add(cell).value();

  bool isKnown = false;
  entities.each<RepaintedCell>([&](sim::EntityId entity, RepaintedCell& known) {
    if (known.place != cell.place || known.map != cell.map || known.layer != cell.layer) return;
    isKnown = true;
    known.key = cell.key;
    if (known.key == known.original) entities.destroy(entity);
  });
  if (!isKnown) entities.set(entities.create(), cell);
}

bool RepaintedCells::follow(const sim::Simulation& simulation) {
  std::uint64_t history = 0;
  simulation.entities.each<PaintHistory>(
      [&](sim::EntityId, const PaintHistory& found) { history = found.hash; });
  if (std::exchange(history_, history) == history) return false;
  cells_.clear();
  simulation.entities.each<RepaintedCell>(
      [&](sim::EntityId, const RepaintedCell& cell) { cells_[cell.map].push_back(cell); });
  return true;
}

std::span<const RepaintedCell> RepaintedCells::cellsOf(std::size_t map) const {
  const auto cells = cells_.find(map);
  return cells != cells_.end() ? std::span(cells->second) : std::span<const RepaintedCell>();
}

void RepaintedCells::showIn(World& world, std::size_t map) const {
  const WorldMap& shown = world.maps[map];
  if (!shown.terrains) return;
  // A cell that was painted twice has its original tile in the first of its entries.
  std::map<std::tuple<std::uint32_t, int, int>, MapTerrains::TileKey> wanted;
  for (const RepaintedCell& cell : shown.terrains->repainted)
    wanted.try_emplace({cell.layer, cell.place.x, cell.place.y}, cell.original);
  for (const RepaintedCell& cell : cellsOf(map)) wanted[{cell.layer, cell.place.x, cell.place.y}] = cell.key;
  shown.terrains->repainted.assign(cellsOf(map).begin(), cellsOf(map).end());
  for (const auto& [cell, key] : wanted) {
    const auto [layer, x, y] = cell;
    if (layer >= shown.layers.size()) continue;
    const render::Tile tile = shown.terrains->layers[layer].tileOf(key);
    if (world.scene.tile(shown.layers[layer].id, {x, y}) != tile)
      world.scene.setTile(shown.layers[layer].id, {x, y}, tile);
  }
}

void RepaintedCells::replaceSolidsIn(sim::Simulation& simulation, const World& world, std::size_t map) const {
  const MapTerrains* terrains = world.maps[map].terrains.get();
  for (const RepaintedCell& cell : cellsOf(map)) {
    if (terrains == nullptr || cell.layer >= terrains->layers.size()) continue;
    const MapTerrains::Layer& layer = terrains->layers[cell.layer];
    replaceSolids(simulation, map, layer.solidsOf(cell.original, cell.place),
                  layer.solidsOf(cell.key, cell.place));
  }
}

}  // namespace relief::game
