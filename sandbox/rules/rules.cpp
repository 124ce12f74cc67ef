#include "rules.hpp"

#include "folk.hpp"
#include "things.hpp"

namespace relief::sandbox {

Rules::Rules(Course course) : course_(std::move(course)) {
  addSolids();
  addEntities({});
  hero_ = spawnHero(simulation_, course_);
  simulation_.entities.set<Story>(hero_);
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
void Rules::addEntities(const std::vector<sim::Spawn>& before) {
  const std::vector<sim::Spawn>& spawns = course_.spawns;
  std::vector<bool> isThere(spawns.size());
  std::size_t next = 0;  // most keep their order, so the search goes on from the last that was found
  simulation_.entities.each<Role>([&](sim::EntityId entity, Role& role) {
    for (std::size_t tried = 0; tried < spawns.size(); ++tried, next = (next + 1) % spawns.size()) {
      if (isThere[next] || spawns[next] != before[role.spawn]) continue;
      isThere[next] = true;
      role.spawn = static_cast<std::uint32_t>(next);
      return;
    }
    simulation_.destroy(entity);
  });
  pens_.clear();
  for (std::uint32_t index = 0; index < spawns.size(); ++index) {
    const sim::Spawn& spawn = spawns[index];
    if (spawn.type == "pen") pens_.push_back(roomOf(spawn));
    const Maker make = makerOf(spawn.type);
    if (make == nullptr || isThere[index]) continue;
    const sim::EntityId entity = simulation_.spawn(spawn.transform);
    simulation_.entities.set<Role>(entity, {index, kindNamed(spawn.property("kind", spawn.type))});
    make(simulation_, entity, spawn);
  }
}

void Rules::change(Course course) {
  const Course before = std::exchange(course_, std::move(course));
  if (before.solids != course_.solids || before.bounds != course_.bounds) addSolids();
  if (before.spawns != course_.spawns) addEntities(before.spawns);
  auto& hero = simulation_.entities.get<Hero>(hero_);
  hero.sideOn = course_.sideOn;
  if (before.bounds != course_.bounds)
    hero.body.position = glm::clamp(hero.body.position, course_.bounds.min, course_.bounds.max);
  tellStory();
}

void Rules::step(const sim::Controls& controls) {
  sim::Entities& entities = simulation_.entities;
  moveThings(simulation_);
  simulation_.moveColliders();

  const Wish wish = Wish::of(controls);
  if (wish.breach) {
    const sim::Block hole = holeBefore(entities.get<Hero>(hero_), entities.get<Gait>(hero_));
    if (simulation_.colliders.breach(hole) > 0)
      entities.set<Breach>(entities.create(), {hole, momentOf(simulation_)});
  }
  stepHero(simulation_, hero_, wish, heroFinder_);
  const glm::vec3 feet = entities.get<Hero>(hero_).body.position;
  stepPeople(simulation_, feet);
  stepHens(simulation_, feet, pens_, henFinder_);

  for (const sim::TriggerEvent& event : simulation_.finishStep()) {
    if (event.entered && event.otherOwner == hero_ && entities.contains(event.triggerOwner))
      touch(simulation_, hero_, event.triggerOwner);
  }
  tellStory();
}

void Rules::tellStory() {
  std::uint32_t errand = 0;
  while (errand < course_.errands.size() &&
         tallyOf(simulation_.entities, course_.errands[errand].kind) >= course_.errands[errand].count)
    ++errand;
  auto& story = simulation_.entities.get<Story>(hero_);
  if (errand != story.errand) story = {errand, simulation_.tick()};
}

}  // namespace relief::sandbox
