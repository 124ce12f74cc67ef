#include "glade.hpp"

#include <relief/sim/fixed_step.hpp>

using namespace relief;

Glade::Glade(std::span<const sim::Collider> solids, std::span<const sim::Spawn> spawns) {
  for (const sim::Collider& solid : solids) simulation.colliders.add(solid);
  glm::vec3 start(0);
  for (const sim::Spawn& spawn : spawns) {
    if (spawn.type == "spawn") start = spawn.transform.position;
    if (spawn.type != "gem") continue;
    const sim::EntityId gem = simulation.spawn(spawn.transform);
    simulation.entities.set<Gem>(gem);
    simulation.attach(gem, {.box = {.halfExtents = glm::vec3(0.3f)}, .kind = sim::ColliderKind::Trigger});
    ++gemsInAll;
  }
  hero = simulation.spawn({start});
  const sim::ColliderId own = simulation.attach(hero, {sim::Character{}.box()});
  simulation.entities.set<Hero>(hero, {.body = {.position = start, .blockedBy = {.ignored = own}}});
}

// The map may have changed since, so the ids and the counts are taken from the save.
void Glade::resume(sim::Simulation saved) {
  simulation = std::move(saved);
  simulation.entities.each<Hero>([&](sim::EntityId id, const Hero& state) {
    hero = id;
    gemsInAll = state.gems;
  });
  simulation.entities.each<Gem>([&](sim::EntityId, Gem) { ++gemsInAll; });
}

bool Glade::step(glm::vec2 way) {
  constexpr float kSpeed = 3.5f;  // units a second
  auto& state = simulation.entities.get<Hero>(hero);
  state.walks = way != glm::vec2(0);
  if (state.walks) state.heading = way;
  sim::moveCharacter(simulation.colliders, state.body, {way * (kSpeed / sim::kTicksPerSecond), 0});
  simulation.transforms.setLocalPosition(simulation.node(hero), state.body.position);

  const int before = state.gems;
  for (const sim::TriggerEvent& event : simulation.finishStep()) {
    if (!event.entered) continue;
    simulation.destroy(event.triggerOwner);
    ++state.gems;
  }
  return state.gems > before;
}
