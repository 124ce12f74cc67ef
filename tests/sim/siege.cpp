#include "siege.hpp"

#include <relief/sim/easing.hpp>

namespace relief::test {

Siege::Siege() {
  const auto addBlock = [this](glm::vec3 min, glm::vec3 max) {
    simulation.colliders.add({.box = sim::obbOf({min, max}), .layers = sim::kLevelLayer, .breachable = true});
  };
  addBlock({-9, -9, -1}, {9, 9, 0});
  addBlock({-4, -9, 0}, {-3, 5, 2});
  for (const float step : {0.0f, 1.0f, 2.0f, 3.0f}) addBlock({2 + (step / 2), 0, 0}, {8, 6, (step + 1) / 4});
  simulation.random = {7};
  const sim::EntityId keep = simulation.spawn();
  simulation.entities.set<Keep>(keep);
  simulation.attach(simulation.spawn({{0, 0, 1}}, keep), {.kind = sim::ColliderKind::Trigger});
}

void Siege::step(Keep& keep) {
  const sim::Character body;
  sim::Random& random = simulation.random;
  keep.time += 1.0 / 60;
  keep.target = {5, (8 * sim::easeInOut(sim::Ease::Bounce, static_cast<float>(keep.time) / 6)) - 4, 2};
  if (simulation.tick() % 5 == 0) {
    if (keep.newest && random.chance(0.3f)) simulation.destroy(*keep.newest);
    keep.newest = simulation.spawn();
    simulation.entities.set<sim::Agent>(*keep.newest,
                                        {{glm::vec2(-6, 2) + random.direction(), 0}, random.uniform(3, 6)});
    simulation.attach(*keep.newest, {body.box()});
    keep.marks.at(keep.spawned++ % 2) = random.uniform();
  }
  if (simulation.tick() % 100 == 60) {
    const int y = random.between(-6, 2);
    simulation.colliders.breach({{-5, y, 0}, {-2, y + 1, 1.5}});
  }
  field_.aim(simulation.colliders, body, keep.target);
  field_.steer(simulation);
  crowd_.move(simulation, body, 1.0f / 60);
  keep.stores[1][1] += static_cast<std::int16_t>(simulation.finishStep().size());
}

void Siege::runTo(int tick) {
  while (simulation.tick() < static_cast<std::uint64_t>(tick))
    simulation.entities.each<Keep>([this](sim::EntityId, Keep& keep) { step(keep); });
}

}  // namespace relief::test
