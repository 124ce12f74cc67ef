#include <cstring>
#include <map>
#include <relief/core/log.hpp>
#include <relief/sim/recording.hpp>
#include <relief/sim/spawn.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace sim;

struct Health {
  bool poisoned = false;  // there is padding after this
  double points = 10;
};
struct Bag {
  std::array<std::int16_t, 3> items{};
  EntityId owner;
  glm::vec2 size{0.0f};
};

TEST_CASE("entities have the components that were set, and a visit may create and destroy") {
  Entities entities;
  std::vector<EntityId> ids;
  for (int i = 0; i < 6; ++i) {
    entities.set<Health>(ids.emplace_back(entities.create()), {.points = 1.0 * i});
    if (i != 2) entities.set<Bag>(ids.back());
  }
  std::vector<double> seen;
  entities.each<Health, Bag>([&](EntityId entity, const Health& health, Bag&) {
    seen.push_back(health.points);
    if (entity == ids[1]) entities.destroy(ids[4]);
    const EntityId added = entities.create();
    entities.set<Health>(added);
    entities.set<Bag>(added);
  });
  CHECK(seen == std::vector<double>{0, 1, 3, 5});
  CHECK(entities.find<Health>(ids[4]) == nullptr);
  CHECK(misuseOf([&] { return entities.get<Health>(ids[4]); }) == "StaleEntity");
  CHECK(misuseOf([&] { return entities.get<Bag>(ids[2]); }) == "MissingComponent");
  entities.remove<Health>(ids[0]);
  CHECK(entities.find<Health>(ids[0]) == nullptr);
  CHECK(entities.get<Health>(ids[5]).points == 5);
}

TEST_CASE("the hash sees each field, node and collider, and no padding") {
  Simulation base;
  const EntityId entity = base.spawn();
  base.entities.set<Health>(entity);
  base.entities.set<Bag>(entity);
  const ColliderId wall = base.colliders.add({});
  const auto changesHash = [&](const std::function<void(Simulation&)>& change) {
    Simulation copy = base;
    change(copy);
    return copy.hash() != base.hash();
  };
  CHECK(!changesHash([&](Simulation& copy) {
    std::memset(reinterpret_cast<char*>(&copy.entities.get<Health>(entity)) + 1, 0x55, 7);
  }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.get<Health>(entity).poisoned = true; }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.get<Bag>(entity).items[2] = 1; }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.get<Bag>(entity).owner = entity; }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.get<Bag>(entity).size.y = 1e-30f; }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.remove<Bag>(entity); }));
  CHECK(changesHash([&](Simulation& copy) { copy.entities.destroy(copy.entities.create()); }));
  CHECK(changesHash(
      [&](Simulation& copy) { copy.transforms.setLocalRotation(copy.node(entity), {0, 1, 0, 0}); }));
  CHECK(changesHash([&](Simulation& copy) { copy.transforms.setLocalScale(copy.node(entity), {1, 1, -1}); }));
  CHECK(changesHash([&](Simulation& copy) { copy.colliders.move(wall, {{0, 0, 1e-6f}}); }));
  CHECK(changesHash([&](Simulation& copy) { copy.finishStep(); }));
  CHECK(!changesHash(
      [&](Simulation& copy) { static_cast<void>(copy.colliders.raycast({5, 0, 0}, {0, 0, 0})); }));
}

TEST_CASE("a collider follows its entity's node, and both go with a parent") {
  Simulation simulation;
  const EntityId cart = simulation.spawn();
  const EntityId crate = simulation.spawn({{1, 0, 0}}, cart);
  const ColliderId collider = simulation.attach(crate, {});
  simulation.attach(simulation.spawn({{0, 5, 0}}), {.kind = ColliderKind::Trigger});
  CHECK(simulation.finishStep().empty());
  simulation.transforms.setLocal(simulation.node(cart), {{0, 4, 0}, turnAbout(kUp, kPi / 2)});
  const std::span<const TriggerEvent> events = simulation.finishStep();
  CHECK((events.size() == 1 && events[0].entered && events[0].otherOwner == crate));
  CHECK(simulation.colliders[collider].box.center == Near(glm::vec3(0, 5, 0)));
  simulation.destroy(cart);
  CHECK((!simulation.entities.contains(crate) && !simulation.colliders.contains(collider)));
  CHECK(simulation.transforms.size() == 1);
}

TEST_CASE("a snapshot keeps world poses and components, marks a teleport once, and soon allocates nothing") {
  Simulation simulation;
  const EntityId parent = simulation.spawn({{1, 0, 0}});
  const EntityId child = simulation.spawn({{0, 2, 0}}, parent);
  simulation.entities.set<Health>(child);
  simulation.attach(child, {});
  Snapshot snapshot;
  simulation.teleport(parent, {5, 0, 0});
  simulation.finishStep();
  simulation.capture(snapshot);
  simulation.entities.get<Health>(child).points = 3;
  CHECK(snapshot.entities.get<Health>(child).points == 10);
  CHECK(snapshot.find(child)->pose.position == glm::vec3(5, 2, 0));
  CHECK(snapshot.find(child)->teleported);
  const std::size_t before = allocations();
  simulation.transforms.setLocalPosition(simulation.node(parent), {6, 0, 0});
  simulation.finishStep();
  simulation.capture(snapshot);
  const std::size_t after = allocations();
  CHECK(after == before);
  CHECK(!snapshot.find(child)->teleported);
  CHECK(snapshot.tick == 2);
}

TEST_CASE("spawns are made by their type's function, and an unknown type is one warning") {
  Spawner spawner;
  spawner.on("orc", [](Simulation& simulation, EntityId entity, const Spawn& spawn) {
    simulation.entities.set<Health>(entity,
                                    {spawn.property("poisoned", false), spawn.property("points", 5.0)});
  });
  int warnings = 0;
  const LogRedirect counting([&](LogLevel, std::string_view) { ++warnings; });
  Simulation simulation;
  const std::vector<EntityId> made = spawner.spawnAll(
      simulation,
      std::vector<Spawn>{
          {"elf"}, {.type = "orc", .transform = {{1, 2, 3}}, .properties = {{"points", 7.0}}}, {"elf"}, {}});
  CHECK((made.size() == 4 && !made[0] && simulation.entities.size() == 1 && warnings == 1));
  CHECK(simulation.entities.get<Health>(made[1]).points == 7);
  CHECK(simulation.transforms.worldPosition(simulation.node(made[1])) == glm::vec3(1, 2, 3));
}

TEST_CASE("a recording keeps only changes, and its replay stops at the first check that differs") {
  std::uint64_t state = 0;
  Recording recording = Recording::startingFrom(state);
  for (std::uint32_t tick = 0; tick < 100; ++tick) recording.add({.buttons = tick / 40}, state += tick / 40);
  CHECK((recording.ticks() == 100 && recording.changes.size() == 2 && recording.checks.size() == 5));
  for (const int slipAt : {-1, 35, 99}) {
    state = 0;
    int tick = 0;
    const auto strayed = replay(
        recording, [&](const Controls& controls) { state += controls.buttons + (tick++ == slipAt ? 1 : 0); },
        [&] { return state; });
    CHECK(strayed.value_or(0) == std::map<int, std::uint64_t>{{-1, 0}, {35, 60}, {99, 100}}.at(slipAt));
  }
}

TEST_CASE("a new simulation does not take the place of one that is being visited") {
  Simulation simulation;
  simulation.entities.set<Health>(simulation.spawn());
  CHECK(misuseOf([&] {
          simulation.entities.each<Health>([&](EntityId, Health&) { simulation = Simulation(); });
        }) == "ReplacedInVisit");
}

}  // namespace
}  // namespace relief::test
