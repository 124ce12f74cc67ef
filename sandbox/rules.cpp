#include "rules.hpp"

#include <algorithm>
#include <relief/sim/fixed_step.hpp>
#include <relief/sim/tracks.hpp>

namespace relief::sandbox {
namespace {

void makePlatform(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  const auto number = [&](const char* name, double fallback, double least) {
    return static_cast<float>(std::clamp(spawn.property(name, fallback), least, 1e6));
  };
  const Platform platform{spawn.size,
                          spawn.transform.position,
                          {number("dx", 0, -1e6), number("dy", 0, -1e6), number("dz", 0, -1e6)},
                          number("seconds", 3, 0.1)};
  simulation.entities.set(entity, platform);
  // Ways are planned over those that stand still.
  simulation.attach(
      entity,
      {spawn.box(), spawn.property("oneWay", false) ? sim::ColliderKind::OneWay : sim::ColliderKind::Solid,
       platform.travel == glm::vec3(0) ? sim::kLevelLayer : kPlatformLayer});
}

void makeCoin(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& /*spawn*/) {
  simulation.entities.set<Coin>(entity);
  simulation.attach(entity, {.box = {.center = sim::kUp / 2.0f, .halfExtents = glm::vec3(0.2f)},
                             .kind = sim::ColliderKind::Trigger,
                             .mask = sim::kBodyLayer});
}

}  // namespace

Rules::Rules(Course course, glm::vec3 start) : course_(std::move(course)) {
  addSolids();
  addEntities();
  const auto spawn = std::ranges::find(course_.spawns, "spawn", &sim::Spawn::type);
  hero_ = spawnHero(simulation_, spawn != course_.spawns.end() ? spawn->transform.position : start,
                    course_.bounds, course_.sideOn);
}

void Rules::addSolids() {
  sim::Colliders& colliders = simulation_.colliders;
  colliders.clear(sim::kLevelLayer | kArenaLayer);
  for (const sim::Collider& solid : course_.solids) colliders.add(solid);
  simulation_.entities.each<Breach>(
      [&](sim::EntityId, const Breach& breach) { colliders.breach(breach.hole); });

  const glm::vec3 body = sim::Character{}.size * glm::vec3(0.5f, 0.5f, 0);
  const sim::Aabb room{course_.bounds.min - body, course_.bounds.max + body};
  for (int side = 0; side < 5; ++side) {
    const int axis = side / 2;
    sim::Aabb wall{room.min - 1.0f, room.max + 1.0f};
    (side % 2 == 0 ? wall.max : wall.min)[axis] = (side % 2 == 0 ? room.min : room.max)[axis];
    colliders.add({.box = sim::obbOf(wall), .layers = kArenaLayer});
  }
}

// A map may have objects for any game, so those of other types are passed over in silence.
void Rules::addEntities() {
  for (const sim::EntityId entity : spawned_) {
    if (simulation_.entities.contains(entity)) simulation_.destroy(entity);
  }
  sim::Spawner spawner;
  spawner.on("platform", makePlatform);
  spawner.on("coin", makeCoin);
  std::vector<sim::Spawn> known = course_.spawns;
  std::erase_if(known,
                [](const sim::Spawn& spawn) { return spawn.type != "platform" && spawn.type != "coin"; });
  spawned_ = spawner.spawnAll(simulation_, known);
}

void Rules::change(Course course) {
  const Course before = std::exchange(course_, std::move(course));
  if (before == course_) return;
  addSolids();
  if (before.spawns != course_.spawns) addEntities();
  auto& hero = simulation_.entities.get<Hero>(hero_);
  hero.sideOn = course_.sideOn;
  hero.body.position = glm::clamp(hero.body.position, course_.bounds.min, course_.bounds.max);
}

void Rules::step(const sim::Controls& controls) {
  const double seconds = static_cast<double>(simulation_.tick() + 1) / sim::kTicksPerSecond;
  simulation_.entities.each<Platform>([&](sim::EntityId entity, const Platform& platform) {
    const sim::TransformTracks tracks(
        {{{0, platform.home}, {platform.seconds, platform.home + platform.travel}},
         sim::Interpolation::Eased},
        {}, {}, sim::Repeat::PingPong);
    if (platform.travel != glm::vec3(0))
      simulation_.transforms.setLocalPosition(simulation_.node(entity), tracks.at(seconds).position);
  });
  simulation_.entities.each<Coin>([&](sim::EntityId entity, Coin) {
    simulation_.transforms.setLocalRotation(simulation_.node(entity),
                                            sim::turnAbout(sim::kUp, static_cast<float>(3 * seconds)));
  });
  simulation_.moveColliders();

  const Wish wish = Wish::of(controls);
  if (const sim::Block hole = holeBefore(simulation_.entities.get<Hero>(hero_)); wish.breach) {
    simulation_.colliders.breach(hole);
    simulation_.entities.set<Breach>(simulation_.entities.create(), {hole});
  }
  stepHero(simulation_, hero_, wish, finder_);

  for (const sim::TriggerEvent& event : simulation_.finishStep()) {
    if (!event.entered || event.otherOwner != hero_) continue;
    simulation_.destroy(event.triggerOwner);
    ++simulation_.entities.get<Hero>(hero_).coins;
  }
}

}  // namespace relief::sandbox
