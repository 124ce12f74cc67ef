// Streamed worlds, against the same worlds loaded whole.
#include <relief/game/world_stream.hpp>

#include <relief/sim/path_finder.hpp>
#include "gpu/requests.hpp"
#include "support/lands.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

// A simulation that follows one place through a streamed world.
struct Traveller {
  explicit Traveller(const std::filesystem::path& file, const StreamSettings& settings)
      : stream(take(WorldStream::open(file, settings))) {
    spawner.on("guard", [](sim::Simulation&, sim::EntityId, const sim::Spawn&) {});
  }

  void goTo(glm::vec2 place) { stream.step(simulation, spawner, std::array{glm::vec3(place, 0)}); }
  render::View lookAt(glm::vec2 place, glm::ivec2 size = {64, 64}) {
    render::Camera camera = stream.world().camera;
    camera.center = glm::dvec3(place, 0);
    const render::View view = take(camera.view(size));
    stream.show(view);
    return view;
  }
  [[nodiscard]] std::vector<sim::EntityId> guards() const {
    std::vector<sim::EntityId> found;
    simulation.entities.each<StreamedEntity>(
        [&](sim::EntityId id, const StreamedEntity&) { found.push_back(id); });
    return found;
  }

  WorldStream stream;
  sim::Simulation simulation;
  sim::Spawner spawner;
};

TEST_CASE("a streamed world with actors and shadows looks as it does whole, wherever the view has been") {
  const bool isIsometric = GENERATE(false, true);
  Land land(isIsometric, {12, 3});
  const std::filesystem::path level =
      land.levelOf(land.world(), R"("ambient": "#606070", "sun": {}, "shadows": {"resolution": 512},)");
  World whole = take(loadWorld(level));
  WorldStream stream = take(WorldStream::open(level, {.lookahead = 4}));
  for (World* world : {&whole, &stream.world()}) {
    addActors(world->scene, {0, -24}, {64, 0});
    pinShadowBounds(world->scene);
  }
  render::Camera camera = whole.maps[0].grid.artCamera();
  camera.ySort = true;
  for (const double x : {8, 16, 80, 40, 8}) {
    CAPTURE(isIsometric, x);
    camera.center = {x, -8, 0};
    stream.show(take(camera.view({160, 120})));
    const Pixels streamed = draw(stream.world().scene, camera, {160, 120}).pixels;
    CHECK(difference(drawAfresh(whole.scene, camera, {160, 120}), streamed) == "");
  }
  CHECK((stream.isInScene(0) && !stream.isInScene(11)));
  CHECK(stream.world().things.size() < whole.things.size());
  CHECK(stream.world().things.back().entry == LevelEntry{"maps", 0});
}

TEST_CASE("what a streamed simulation has depends on its places, and not on the view or on loads") {
  const Land land(false, {6, 2});
  Traveller blind(land.world(), {.reach = 3, .lookahead = 0});
  Traveller watched(land.world(), {.reach = 3, .lookahead = 30});
  Random random(2);
  std::optional<sim::Simulation> saved;
  std::vector<std::uint64_t> hashes;
  const auto placeAt = [](int tick) { return glm::vec2(48 - std::abs(tick - 48), -4); };
  for (int tick = 0; tick < 96; ++tick) {
    if (tick == 30) saved = blind.simulation;
    watched.lookAt(random.inside({0, -16, 0}, {48, 0, 0}));
    blind.goTo(placeAt(tick));
    watched.goTo(placeAt(tick));
    REQUIRE(hashes.emplace_back(blind.simulation.hash()) == watched.simulation.hash());
    CHECK((!blind.guards().empty() && blind.guards().size() <= 2));
  }
  // A copy of the simulation is a whole save.
  watched.simulation = saved.value();
  for (int tick = 30; tick < 96; ++tick) {
    watched.goTo(placeAt(tick));
    REQUIRE(watched.simulation.hash() == hashes[tick]);
  }
}

TEST_CASE("a map leaves with its solids, entities and art, but not with an entity that the game keeps") {
  const Land land(false, {2, 1});
  Traveller traveller(land.world(), {.reach = 1, .lookahead = 0});
  World& world = traveller.stream.world();
  const std::size_t empty = world.scene.assets().memory().total();
  std::vector<std::size_t> arrivals;
  traveller.stream.onArrival([&](std::size_t map) { arrivals.push_back(map); });
  traveller.goTo({8, -4});
  const World whole = take(loadWorld(land.world(), MapOrder::Placed));
  CHECK(traveller.simulation.colliders.size() == whole.solids.size());
  const SolidSource source = traveller.stream.sourceOf(whole.solids.back()).value();
  CHECK((source.index == 1 && source.cell == whole.solidSources.back().cell));
  CHECK(world.scene.tile(world.maps[1].layers[source.layer].id, source.cell).type == source.tile);
  CHECK(traveller.stream.spawnsOf(1).size() == whole.spawns.size() / 2);

  const std::vector<sim::EntityId> guards = traveller.guards();
  traveller.simulation.entities.remove<StreamedEntity>(guards.at(0));
  traveller.goTo({100, -4});
  CHECK(traveller.simulation.colliders.size() == 0);
  CHECK(traveller.simulation.entities.size() == 1);
  CHECK(traveller.simulation.entities.contains(guards[0]));
  CHECK((world.things.empty() && world.maps[0].layers.empty()));
  CHECK(world.scene.assets().memory().total() == empty);
  traveller.goTo({2, -4});
  CHECK(arrivals == std::vector<std::size_t>{0, 1, 0});
}

TEST_CASE("a path across the borders of streamed maps is that across one large map") {
  const Land land(false, {3, 2});
  Traveller traveller(land.world(), {});
  traveller.goTo({12, -8});
  sim::Colliders big;
  for (const sim::Collider& solid : take(loadWorld(land.bigMap(), MapOrder::Placed)).solids) big.add(solid);
  for (sim::Colliders* colliders : {&big, &traveller.simulation.colliders})
    colliders->add({.box = sim::obbOf({{0, -16, -1}, {24, 0, 0}}), .layers = sim::kLevelLayer});
  const sim::Character walker{.position = {3.5f, -3.5f, 0}};
  const sim::Path path = sim::PathFinder().find(traveller.simulation.colliders, walker, {19.5f, -11.5f, 0});
  CHECK(path.reachesGoal);
  CHECK(path.points == sim::PathFinder().find(big, walker, {19.5f, -11.5f, 0}).points);
}

TEST_CASE("a broken map of a streamed world is a hole, with one warning however often it is passed") {
  Land land(false, {3, 1});
  land.folder.write(Land::nameOf({1, 0}), "<map");
  const Warnings warnings;
  Traveller traveller(land.world(), {.reach = 1, .lookahead = 0});
  for (const float x : {12, 100, 12, 20}) traveller.goTo({x, -4});
  CHECK(traveller.guards().size() == 1);
  CHECK(warnings.text == Containing{"map-1-0.tmx: line 1"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
  CHECK(errorOf(WorldStream::open(land.folder.path() / "none.world")) == Containing{"none.world"});
  CHECK(misuseOf([&] { return WorldStream::open(land.world(), {.reach = -1}); }) == "InvalidStream");
}

TEST_CASE("an infinite map is streamed where its cells are, even among finite ones") {
  Land land(false, {1, 1});
  land.folder.write(
      "far.tmx",
      R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" infinite="1">
    <layer name="ground"><data encoding="csv"><chunk x="-200" y="0" width="1" height="1">1</chunk></data></layer>
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source=")" +
          inRepository("tests/samples/terrains/corners.png").string() + R"("/></tileset></map>)");
  const auto world = land.folder.write("mixed.world", R"({"maps": [
    {"fileName": "map-0-0.tmx", "x": 0, "y": 0, "width": 128, "height": 128},
    {"fileName": "far.tmx", "x": 1600, "y": 0, "width": 16, "height": 16}]})");
  const Warnings warnings;
  Traveller traveller(world, {.reach = 1, .lookahead = 0});
  traveller.lookAt({-99.5f, -0.5f});
  CHECK(traveller.stream.isInScene(1));
  CHECK(warnings.text.empty());
}

TEST_CASE("a thousand changes of map leave memory and OpenGL objects flat") {
  const Land land(false, {2, 1});
  const render::Assets store;
  World world;
  const auto lap = [&](int changes) {
    for (int i = 0; i < changes; ++i) {
      world = take(loadWorld(land.folder.path() / Land::nameOf({i % 2, 0}), MapOrder::Placed, store));
      draw(world.scene, world.camera, {8, 8});
    }
    return std::tuple(render::gpu::liveObjects(device().context()), renderer().stats().atlasBytes,
                      store.memory().total());
  };
  const auto early = lap(10);
  CHECK(lap(990) == early);
}

TEST_CASE("a map stays until it is half as far again as the reach, so pacing at its edge spawns nothing") {
  const Land land(false, {1, 1});
  Traveller traveller(land.world(), {.reach = 4, .lookahead = 0});
  traveller.goTo({-3.5f, -4});
  const std::vector<sim::EntityId> guards = traveller.guards();
  REQUIRE_FALSE(guards.empty());
  for (const float x : {-5.5f, -3.5f}) traveller.goTo({x, -4});
  CHECK(traveller.guards() == guards);
  traveller.goTo({-6.5f, -4});
  CHECK(traveller.guards().empty());
}

}  // namespace
}  // namespace relief::test
