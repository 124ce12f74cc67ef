// Autotiling. In the samples, bit n of a tile's index is set if it has rock at corner n, or a rail at edge n,
// counted clockwise from the top.
#include <fmt/format.h>

#include <relief/core/file.hpp>
#include <relief/game/terrain.hpp>
#include <relief/game/world_stream.hpp>

#include "support/drawing.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

World terrainSample(const char* name) {
  return take(loadWorld(inRepository("tests/samples/terrains") / name, MapOrder::Placed));
}

// Each cell is its tile's index in hexadecimal, or "." if it is empty.
std::string indicesOf(const World& world, std::size_t layer, std::size_t index = 0) {
  const WorldMap& map = world.maps[index];
  std::string text;
  for (int i = 0; i < map.cells.x * map.cells.y; ++i) {
    const auto tile =
        map.tiles.find(world.scene.tile(map.layers[layer].id, {i % map.cells.x, i / map.cells.x}).type);
    text += i > 0 && i % map.cells.x == 0 ? "/" : "";
    text += tile != map.tiles.end() ? fmt::format("{:x}", tile->second.index) : ".";
  }
  return text;
}

// Writes a map of 4x3 cells of tile 0, whose tileset has that inside it.
std::filesystem::path mapWithTerrains(Folder& folder, const std::string& inside) {
  return folder.write(
      "map.tmx", fmt::format(
                     R"(<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{}"/>{}</tileset>{}</map>)",
                     inRepository("tests/samples/terrains/corners.png").string(), inside,
                     csvLayer("ground", "1,1,1,1,1,1,1,1,1,1,1,1")));
}

TEST_CASE("painting a cell gives it and its neighbours the corners that fit") {
  World world = terrainSample("field.tmx");
  CHECK(take(paintTerrain(world, {0, 0, {1, 1}, "Land", "Rock"})).size() == 9);
  CHECK(indicesOf(world, 0) == "26400/3fc00/19800/00000");
  CHECK(take(paintTerrain(world, {0, 0, {1, 1}, "Land", "Rock"})).empty());
  take(paintTerrain(world, {0, 0, {1, 1}, "Land", "Grass"}));
  CHECK(indicesOf(world, 0) == "00000/00000/00000/00000");
  // This set has no tiles for the rim of a hole.
  take(paintTerrain(world, {0, 0, {1, 1}, "Land", ""}));
  CHECK(indicesOf(world, 0) == "00000/0.000/00000/00000");
}

TEST_CASE("an edge set joins each cell to its neighbours, and digging parts them") {
  World world = terrainSample("field.tmx");
  for (const glm::ivec2 cell : {glm::ivec2(1, 1), {2, 1}, {3, 1}, {2, 2}, {2, 3}})
    take(paintTerrain(world, {0, 1, cell, "Fence", "Rail"}));
  CHECK(indicesOf(world, 1) == "...../.2e8./..5../..1..");
  take(paintTerrain(world, {0, 1, {3, 1}, "Fence", ""}));
  CHECK(indicesOf(world, 1) == "...../.2c../..5../..1..");
}

TEST_CASE(
    "a set that may turn its tiles gives the picture of one that has them all, with the solids to match") {
  std::array worlds{terrainSample("field.tmx"), terrainSample("turned.tmj")};
  std::array<sim::Simulation, 2> simulations;
  Random random(6);
  for (int stroke = 0; stroke < 40; ++stroke) {
    const TerrainStroke next{
        0, 0, {random.below(5), random.below(4)}, "Land", random.oneIn(3) ? "Grass" : "Rock"};
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      take(paintTerrain(worlds.at(i), next, &simulations.at(i)));
      const std::string indices = indicesOf(worlds.at(i), 0);
      REQUIRE(std::cmp_equal(simulations.at(i).colliders.size(), std::ranges::count(indices, 'f')));
    }
    if (stroke % 8 != 7) continue;
    CHECK(difference(draw(worlds[0].scene, worlds[0].camera).pixels,
                     draw(worlds[1].scene, worlds[1].camera).pixels) == "");
  }
}

TEST_CASE("a painted solid is traced to its cell, until it is dug out") {
  World world = terrainSample("field.tmx");
  sim::Simulation simulation;
  take(paintTerrain(world, {0, 0, {3, 1}, "Land", "Rock"}, &simulation));
  std::vector<sim::ColliderId> found;
  simulation.colliders.findOverlaps({.halfExtents = glm::vec3(99)}, found);
  REQUIRE(found.size() == 1);
  const sim::Collider solid = simulation.colliders[found[0]];
  const render::TileTypeId rock = world.scene.tile(world.maps[0].layers[0].id, {3, 1}).type;
  CHECK(world.sourceOf(solid) == SolidSource{.cell = {3, 1}, .tile = rock});
  take(paintTerrain(world, {0, 0, {3, 1}, "Land", "Grass"}, &simulation));
  CHECK(world.sourceOf(solid) == std::nullopt);
}

TEST_CASE("a painted solid is traced to its cell however far from that it lies") {
  Folder folder;
  const auto file = mapWithTerrains(folder, R"(
    <tile id="1"><objectgroup><object id="1" x="160" y="0" width="16" height="16"/></objectgroup></tile>
    <wangsets><wangset name="Land" type="corner"><wangcolor name="Rock"/>
    <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>)");
  World world = take(loadWorld(file, MapOrder::Placed));
  sim::Simulation simulation;
  take(paintTerrain(world, {0, 0, {3, 1}, "Land", "Rock"}, &simulation));
  std::vector<sim::ColliderId> found;
  simulation.colliders.findOverlaps({.halfExtents = glm::vec3(99)}, found);
  REQUIRE_FALSE(found.empty());
  for (const sim::ColliderId id : found) {
    const sim::Collider solid = simulation.colliders[id];
    CHECK(world.sourceOf(solid).value().cell.x == Near(solid.box.center.x - 10.5, 1e-4));
  }
}

TEST_CASE("two terrains with no tile between them get a band of a third, in each form that Tiled has saved") {
  // Tiles 0, 1 and 2 are grass, sand and water. Tiles 3 to 8 are the borders that a corner of the map needs.
  constexpr std::array kCorners{"1111", "2222", "3333", "2211", "2111", "2121", "3322", "3222", "3232"};
  const int form = GENERATE(0, 1, 2);
  std::string tiles;
  for (int id = 0; const char* corners : kCorners) {  // They are given in the order of reading.
    if (form == 0)
      tiles += fmt::format(R"(<wangtile tileid="{}" wangid="0,{},0,{},0,{},0,{}"/>)", id, corners[1],
                           corners[3], corners[2], corners[0]);
    if (form == 1)
      tiles += fmt::format(R"(<wangtile tileid="{}" wangid="0x{}0{}0{}0{}0"/>)", id, corners[0], corners[2],
                           corners[3], corners[1]);
    if (form == 2)
      tiles += fmt::format(R"(<tile id="{}" terrain="{},{},{},{}"/>)", id, corners[0] - '1', corners[1] - '1',
                           corners[2] - '1', corners[3] - '1');
    ++id;
  }
  const std::string names = fmt::format(R"(<{0} name="grass"/><{0} name="sand"/><{0} name="water"/>)",
                                        std::array{"wangcolor", "wangcornercolor", "terrain"}.at(form));
  Folder folder;
  World world =
      take(loadWorld(mapWithTerrains(folder, form == 2 ? "<terraintypes>" + names + "</terraintypes>" + tiles
                                                       : R"(<wangsets><wangset name="Terrains">)" + names +
                                                             tiles + "</wangset></wangsets>")));
  take(paintTerrain(world, {0, 0, {0, 0}, "Terrains", "water"}));
  CHECK(indicesOf(world, 0) == "2850/6750/3340");
}

TEST_CASE("a stroke crosses into the next map of a streamed world, and is kept by the simulation") {
  Folder folder;
  WorldStream stream = take(WorldStream::open(folder.write(
      "two.world", fmt::format(R"({{"maps": [{{"fileName": "{0}"}}, {{"fileName": "{0}", "x": 80}}]}})",
                               inRepository("tests/samples/terrains/field.tmx").string()))));
  sim::Simulation simulation;
  stream.step(simulation, {}, std::array{glm::vec3(0)});
  take(paintTerrain(stream.world(), {0, 1, {4, 1}, "Fence", "Rail"}, &simulation));
  take(paintTerrain(stream.world(), {1, 1, {0, 1}, "Fence", "Rail"}, &simulation));
  CHECK(indicesOf(stream.world(), 1, 0) == "...../....2/...../.....");
  CHECK(indicesOf(stream.world(), 1, 1) == "...../8..../...../.....");
  CHECK(simulation.colliders.size() == 2);
  CHECK(simulation.colliders.raycast({9, -1.5f, 0.5f}, {0, -1.5f, 0.5f}).value().position.x == Near(6.0f));

  const sim::Simulation fenced = simulation;
  for (int i = 0; i < 50; ++i) {
    for (const char* terrain : {"Rail", ""})
      take(paintTerrain(stream.world(), {0, 1, {1, 1}, "Fence", terrain}, &simulation));
  }
  CHECK(simulation.entities.size() == fenced.entities.size());
  stream.step(simulation, {}, {});
  CHECK((simulation.colliders.size() == 0 && !stream.isInScene(1)));
  stream.show(take(stream.world().view()));
  CHECK(indicesOf(stream.world(), 1, 1) == "...../8..../...../.....");
  CHECK(errorOf(paintTerrain(stream.world(), {1, 1, {0, 1}, "Fence", ""}, &simulation)) ==
        Containing{"a simulation that has it"});
  stream.step(simulation, {}, std::array{glm::vec3(0)});
  CHECK(simulation.colliders.size() == 2);

  take(paintTerrain(stream.world(), {1, 1, {1, 1}, "Fence", "Rail"}, &simulation));
  CHECK(indicesOf(stream.world(), 1, 1) == "...../a8.../...../.....");
  simulation = fenced;
  stream.step(simulation, {}, std::array{glm::vec3(0)});
  CHECK(indicesOf(stream.world(), 1, 1) == "...../8..../...../.....");
}

TEST_CASE("a wrong stroke or terrain set is named, and the map is still drawn") {
  World world = terrainSample("field.tmx");
  CHECK(errorOf(paintTerrain(world, {0, 0, {5, 0}, "Land", "Rock"})) ==
        "field.tmx: the map has no column 5, row 0");
  CHECK(errorOf(paintTerrain(world, {0, 2, {0, 0}, "Land", "Rock"})) == Containing{"no tile layer 2"});
  CHECK(errorOf(paintTerrain(world, {0, 0, {0, 0}, "Sea", "Rock"})) ==
        Containing{R"(no terrain set named "Sea")"});
  CHECK(errorOf(paintTerrain(world, {0, 0, {0, 0}, "Land", "Ice"})) ==
        Containing{R"(no terrain named "Ice")"});
  Folder folder;
  CHECK(warningsOf(mapWithTerrains(folder, R"(<wangsets><wangset name="a"><wangcolor/>
      <wangtile tileid="0" wangid="0,2,0,1,0,1,0,1"/></wangset></wangsets>)")) ==
        Containing{R"(line 3, <wangtile>: the set "a" has no terrain 2)"});
}

TEST_CASE("tiles that fit equally well are painted as often as their probabilities say") {
  Folder folder;
  std::string cells = "1";
  for (int i = 1; i < 40 * 40; ++i) cells += ",1";
  World world = take(loadWorld(folder.write(
      "map.tmx",
      fmt::format(R"(<map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{}"/><tile id="2" probability="3"/>
      <wangsets><wangset name="Land" type="corner"><wangcolor name="Rock"/>
      <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
      </wangset></wangsets></tileset>{}</map>)",
                  inRepository("tests/samples/terrains/corners.png").string(), csvLayer("ground", cells)))));
  for (int i = 0; i < 40 * 40; ++i) take(paintTerrain(world, {0, 0, {i % 40, i / 40}, "Land", "Rock"}));
  CHECK(std::ranges::count(indicesOf(world, 0), '1') == Near(400, 60));
  CHECK(std::ranges::count(indicesOf(world, 0), '2') == Near(1200, 60));
}

TEST_CASE("a set from before Tiled 1.5 counts the colours of its corners apart from those of its edges") {
  Folder folder;
  World world = take(loadWorld(mapWithTerrains(folder, R"(<wangsets><wangset name="Old">
    <wangedgecolor name="rail"/><wangcornercolor name="rock"/><wangcornercolor name="sand"/>
    <wangtile tileid="1" wangid="0x10101010"/><wangtile tileid="2" wangid="0x20202020"/></wangset></wangsets>)")));
  take(paintTerrain(world, {0, 0, {0, 0}, "Old", "rock"}));
  CHECK(indicesOf(world, 0).front() == '1');
}

TEST_CASE("a streamed game is saved with its maps and strokes, and goes on alike in another stream") {
  const std::filesystem::path world = inRepository("tests/samples/terrains/strip.world");
  const StreamSettings settings{.reach = 2};
  const auto goTo = [](WorldStream& stream, sim::Simulation& simulation, float x) {
    stream.step(simulation, {}, std::array{glm::vec3(x, -2, 0)});
  };
  WorldStream first = take(WorldStream::open(world, settings));
  sim::Simulation original;
  for (const std::size_t map : {std::size_t{0}, std::size_t{4}}) {
    goTo(first, original, (5 * static_cast<float>(map)) + 2.5f);
    take(paintTerrain(first.world(), {map, 0, {2, 1}, "Land", "Rock"}, &original));
  }
  original.entities.set(original.spawn(), StreamedEntity{4});
  const std::string written = take(WorldStream::saveFormat().write(original));
  const bool isStored = GENERATE(false, true);
  sim::Simulation loaded = take(WorldStream::saveFormat().read(
      isStored ? take(readFile(inRepository("tests/samples/saves/streamed-1.save"))) : written));

  WorldStream second = take(WorldStream::open(world, settings));
  for (const std::size_t map : {std::size_t{4}, std::size_t{0}}) {
    goTo(first, original, (5 * static_cast<float>(map)) + 2.5f);
    goTo(second, loaded, (5 * static_cast<float>(map)) + 2.5f);
    CHECK(loaded.hash() == original.hash());
    CHECK(loaded.colliders.size() == 1);
    CHECK(indicesOf(second.world(), 0, map) == "02640/03fc0/01980/00000");
  }
}

}  // namespace
}  // namespace relief::test
