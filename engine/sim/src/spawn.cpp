#include <relief/core/log.hpp>
#include <relief/sim/spawn.hpp>
#include <set>

namespace relief::sim {

std::vector<EntityId> Spawner::spawnAll(Simulation& simulation, std::span<const Spawn> spawns) const {
  std::vector<EntityId> made;
  std::set<std::string_view> unknown;
  for (const Spawn& spawn : spawns) {
    const auto maker = makers_.find(spawn.type);
    made.push_back(maker != makers_.end() ? simulation.spawn(spawn.transform) : EntityId{});
    if (made.back()) {
      maker->second(simulation, made.back(), spawn);
    } else if (!spawn.type.empty() && unknown.insert(spawn.type).second) {
      log(LogLevel::Warning, "the game makes no entity of the type \"" + spawn.type + "\"");
    }
  }
  return made;
}

}  // namespace relief::sim
