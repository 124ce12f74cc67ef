#include "content/worlds/streamed_solids.hpp"

#include <algorithm>
#include <array>
#include <relief/game/world_stream.hpp>

namespace relief::game {
namespace {

struct EnteredMap {
  std::uint32_t map;
};

// One entity notes many colliders, so that scenery does not crowd the game's own entities.
struct SolidsOfMap {
  std::uint32_t map;
  std::array<sim::ColliderId, 32> colliders;
};

void addSolidsOfMap(sim::Simulation& simulation, std::uint32_t map, std::span<const sim::Collider> solids) {
  while (!solids.empty()) {
    SolidsOfMap& noted = simulation.entities.set(simulation.entities.create(), SolidsOfMap{map, {}});
    const std::size_t count = std::min(solids.size(), noted.colliders.size());
    for (std::size_t i = 0; i < count; ++i) noted.colliders.at(i) = simulation.colliders.add(solids[i]);
    solids = solids.subspan(count);
  }
}

// Takes the place of a collider that is gone, so that building and digging leave no more entities behind.
bool noteInFreePlace(sim::Simulation& simulation, std::size_t map, const sim::Collider& solid) {
  sim::ColliderId* free = nullptr;
  simulation.entities.each<SolidsOfMap>([&](sim::EntityId, SolidsOfMap& noted) {
    for (sim::ColliderId& id : noted.colliders) {
      if (free == nullptr && noted.map == map && !simulation.colliders.contains(id)) free = &id;
    }
  });
  if (free != nullptr) *free = simulation.colliders.add(solid);
  return free != nullptr;
}

}  // namespace

void nameStreamedComponents(sim::SaveFormat& format) {
  format.add<EnteredMap>("relief.map")
      .add<SolidsOfMap>("relief.solids")
      .add<StreamedEntity>("relief.streamed");
}

std::vector<std::size_t> mapsIn(const sim::Simulation& simulation) {
  std::vector<std::size_t> maps;
  simulation.entities.each<EnteredMap>(
      [&](sim::EntityId, const EnteredMap& entered) { maps.push_back(entered.map); });
  std::ranges::sort(maps);
  return maps;
}

void enterMap(sim::Simulation& simulation, std::size_t map, std::span<const sim::Collider> solids) {
  const auto number = static_cast<std::uint32_t>(map);
  simulation.entities.set(simulation.entities.create(), EnteredMap{number});
  addSolidsOfMap(simulation, number, solids);
}

void spawnEntitiesOf(sim::Simulation& simulation, std::size_t map, const sim::Spawner& spawner,
                     std::span<const sim::Spawn> spawns) {
  const auto number = static_cast<std::uint32_t>(map);
  for (const sim::EntityId entity : spawner.spawnAll(simulation, spawns)) {
    if (simulation.entities.contains(entity)) simulation.entities.set(entity, StreamedEntity{number});
  }
}

void leaveMap(sim::Simulation& simulation, std::size_t map) {
  sim::Entities& entities = simulation.entities;
  entities.each<StreamedEntity>([&](sim::EntityId entity, const StreamedEntity& streamed) {
    if (streamed.map == map) simulation.destroy(entity);
  });
  entities.each<SolidsOfMap>([&](sim::EntityId entity, const SolidsOfMap& noted) {
    if (noted.map != map) return;
    for (const sim::ColliderId id : noted.colliders) {
      if (simulation.colliders.contains(id)) simulation.colliders.remove(id);
    }
    entities.destroy(entity);
  });
  entities.each<EnteredMap>([&](sim::EntityId entity, const EnteredMap& entered) {
    if (entered.map == map) entities.destroy(entity);
  });
}

void replaceSolids(sim::Simulation& simulation, std::size_t map, std::span<const sim::Collider> before,
                   std::span<const sim::Collider> after) {
  if (std::ranges::equal(before, after)) return;
  sim::Colliders& colliders = simulation.colliders;
  std::vector<sim::ColliderId> found;
  for (const sim::Collider& solid : before) {
    colliders.findOverlaps(solid.box, found, {solid.layers});
    const auto same = std::ranges::find_if(found, [&](sim::ColliderId id) { return colliders[id] == solid; });
    if (same != found.end()) colliders.remove(*same);
  }
  const bool isStreamed = std::ranges::binary_search(mapsIn(simulation), map);
  for (const sim::Collider& solid : after) {
    if (!isStreamed) {
      colliders.add(solid);
    } else if (!noteInFreePlace(simulation, map, solid)) {
      addSolidsOfMap(simulation, static_cast<std::uint32_t>(map), {&solid, 1});
    }
  }
}

}  // namespace relief::game
