#include "things.hpp"

#include <cmath>
#include <relief/sim/tracks.hpp>

#include "folk.hpp"
#include "hero.hpp"

namespace relief::sandbox {
namespace {

constexpr float kSpringThrow = 8, kFoeThrow = 1.6f;

void attachTrigger(sim::Simulation& simulation, sim::EntityId entity, glm::vec3 size, float lift = 0) {
  simulation.attach(entity, {.box = {.center = sim::kUp * (lift + (size.z / 2)), .halfExtents = size / 2.0f},
                             .kind = sim::ColliderKind::Trigger,
                             .mask = sim::kBodyLayer});
}

// A block too, which has no travel.
void makePlatform(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  const Platform platform{spawn.transform.position,
                          {numberOf(spawn, "dx", 0), numberOf(spawn, "dy", 0), numberOf(spawn, "dz", 0)},
                          numberOf(spawn, "seconds", 3, 0.1f)};
  const bool moves = platform.travel != glm::vec3(0);
  if (moves) simulation.entities.set(entity, platform);
  // Ways are planned over those that stand still.
  simulation.attach(
      entity,
      {spawn.box(), spawn.property("oneWay", false) ? sim::ColliderKind::OneWay : sim::ColliderKind::Solid,
       moves ? kPlatformLayer : sim::kLevelLayer});
}

void makePickup(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& /*spawn*/) {
  simulation.entities.set<Pickup>(entity);
  attachTrigger(simulation, entity, {0.7f, 0.7f, 0.8f});
}

void makeLamp(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  const std::string needs = textOf(spawn, "needs");
  simulation.entities.set(
      entity, Lamp{kindNamed(needs), needs.empty() ? 0 : static_cast<int>(numberOf(spawn, "count", 1, 0))});
  attachTrigger(simulation, entity, {2, 2, 2.4f}, 0.1f);
}

void makeFoe(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  simulation.entities.set(
      entity, Foe{spawn.transform.position, numberOf(spawn, "dx", 0), numberOf(spawn, "speed", 1, 0)});
  simulation.entities.set<Gait>(entity);
  attachTrigger(simulation, entity, {0.7f, 0.7f, 0.6f});
}

void makeSpring(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& /*spawn*/) {
  simulation.entities.set<Spring>(entity);
  attachTrigger(simulation, entity, {1, 1, 0.5f});
}

void makeHazard(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  simulation.entities.set<Hazard>(entity);
  attachTrigger(simulation, entity, spawn.size);
}

}  // namespace

Maker makerOf(std::string_view type) {
  static constexpr std::array<std::pair<std::string_view, Maker>, 10> kMakers{{{"platform", makePlatform},
                                                                               {"block", makePlatform},
                                                                               {"pickup", makePickup},
                                                                               {"coin", makePickup},
                                                                               {"lamp", makeLamp},
                                                                               {"foe", makeFoe},
                                                                               {"spring", makeSpring},
                                                                               {"hazard", makeHazard},
                                                                               {"person", makePerson},
                                                                               {"hen", makeHen}}};
  for (const auto& [name, maker] : kMakers) {
    if (name == type) return maker;
  }
  return nullptr;
}

void moveThings(sim::Simulation& simulation) {
  const double seconds = static_cast<double>(momentOf(simulation)) / sim::kTicksPerSecond;
  simulation.entities.each<Platform>([&](sim::EntityId entity, const Platform& platform) {
    const sim::TransformTracks tracks(
        {{{0, platform.home}, {platform.seconds, platform.home + platform.travel}},
         sim::Interpolation::Eased},
        {}, {}, sim::Repeat::PingPong);
    simulation.transforms.setLocalPosition(simulation.node(entity), tracks.at(seconds).position);
  });
  simulation.entities.each<Foe, Gait>([&](sim::EntityId entity, const Foe& foe, Gait& gait) {
    if (foe.reach == 0 || simulation.entities.find<Done>(entity) != nullptr) return;
    const auto lap = static_cast<float>(std::fmod(seconds * foe.speed / std::abs(foe.reach), 2));
    gait = {{(lap < 1) == (foe.reach > 0) ? 1 : -1, 0}, 1};
    simulation.transforms.setLocalPosition(simulation.node(entity),
                                           foe.home + sim::kRight * (foe.reach * std::min(lap, 2 - lap)));
  });
}

void touch(sim::Simulation& simulation, sim::EntityId hero, sim::EntityId thing) {
  sim::Entities& entities = simulation.entities;
  auto& state = entities.get<Hero>(hero);
  const bool isDone = entities.find<Done>(thing) != nullptr;
  const bool lands = state.riseSpeed < 0;
  bool finishes = entities.find<Pickup>(thing) != nullptr;
  if (const auto* lamp = entities.find<Lamp>(thing)) {
    finishes = tallyOf(entities, lamp->needs) >= lamp->count;
    const glm::vec3 foot = simulation.transforms.local(simulation.node(thing)).position;
    if (finishes) state.haven = state.sideOn ? glm::vec3(foot.x, state.haven.y, foot.z) : state.body.position;
  } else if (auto* spring = entities.find<Spring>(thing); spring != nullptr && lands) {
    spring->sprung = simulation.tick();
    throwHero(state, kSpringThrow);
  } else if (const bool isFoe = entities.find<Foe>(thing) != nullptr && !isDone; isFoe && lands) {
    finishes = true;
    throwHero(state, kFoeThrow);
  } else if (isFoe || entities.find<Hazard>(thing) != nullptr) {
    returnHero(simulation, hero);
  }
  if (finishes && !isDone) entities.set<Done>(thing, {simulation.tick()});
}

}  // namespace relief::sandbox
