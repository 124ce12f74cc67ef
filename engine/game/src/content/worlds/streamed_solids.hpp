// What a simulation knows of the streamed maps that it has. All of it is components, so it is copied and
// saved with the simulation.
#pragma once

#include <relief/sim/save.hpp>
#include <relief/sim/spawn.hpp>

namespace relief::game {

void nameStreamedComponents(sim::SaveFormat& format);

// Returns their indices in World::maps, in ascending order.
[[nodiscard]] std::vector<std::size_t> mapsIn(const sim::Simulation& simulation);
void enterMap(sim::Simulation& simulation, std::size_t map, std::span<const sim::Collider> solids);
void spawnEntitiesOf(sim::Simulation& simulation, std::size_t map, const sim::Spawner& spawner,
                     std::span<const sim::Spawn> spawns);
void leaveMap(sim::Simulation& simulation, std::size_t map);

// Removes one collider that is equal to each of `before`, and adds `after`. If the map is streamed, the new
// ones leave with it.
void replaceSolids(sim::Simulation& simulation, std::size_t map, std::span<const sim::Collider> before,
                   std::span<const sim::Collider> after);

}  // namespace relief::game
