// LDtk projects. The tiles of the sample are 2 pixels wide, so its pictures can be written as letters.
#include <relief/core/file.hpp>
#include <relief/game/world_stream.hpp>

#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

// A copy of the sample, in which one text can be replaced.
struct Cave {
  explicit Cave(const std::string& old = "", const std::string& by = "") {
    std::filesystem::copy(inRepository("tests/samples/ldtk"), folder.path(),
                          std::filesystem::copy_options::recursive);
    std::string text = take(readFile(file));
    folder.write("cave.ldtk", text.replace(text.find(old), old.size(), by));
  }

  [[nodiscard]] Result<World> load(std::string_view level, MapOrder order = MapOrder::Painted) const {
    return loadWorld(file, order, {}, level);
  }
  [[nodiscard]] Pixels picture(std::string_view level, MapOrder order = MapOrder::Painted) const {
    const World world = take(load(level, order));
    return take(renderer().capture(world.scene, take(world.view())));
  }

  Folder folder;
  std::filesystem::path file = folder.path() / "cave.ldtk";
};

TEST_CASE("an LDtk level has its stacked, flipped and cropped tiles, painted or placed") {
  const MapOrder order = GENERATE(MapOrder::Painted, MapOrder::Placed, MapOrder::SideOn);
  const Warnings warnings;
  CHECK(difference(pictureOfLetters("WWBWBBB/BWRGBBB/BBBWBBG/BBBGRBW"), Cave().picture("Deep/Hall", order)) ==
        "");
  CHECK(warnings.text == "");
}

TEST_CASE("a level of its own file has its background, except in a composite, as LDtk exports it") {
  CHECK(difference(pictureOfLetters("BBWB/BBBB"), Cave().picture("Well")) == "");
  for (const std::string mode : {"OneImagePerLevel", "None"}) {
    const Cave plain(R"("simplifiedExport": true)", R"("imageExportMode": ")" + mode + '"');
    CHECK(difference(pictureOfLetters("RRWG/RRGG"), plain.picture("Well")) == "");
  }
  CHECK(difference(pictureOfLetters("..W./...."),
                   Cave(R"(LevelBg": true)", R"(LevelBg": false)").picture("well")) == "");
}

TEST_CASE("an LDtk project comes out whole, with each world below the one before") {
  const Cave cave;
  CHECK(difference(pictureOfLetters("WWBWBBB...../BWRGBBB...../BBBWBBG.RRWG/BBBGRBW.RRGG"),
                   cave.picture("Deep")) == "");
  CHECK(difference(pictureOfLetters("RRGG/RRGG"), cave.picture("High")) == "");
  const World world = take(cave.load("", MapOrder::Placed));
  CHECK(world.kind == FileKind::Ldtk);
  REQUIRE(world.maps.size() == 4);
  CHECK(world.maps[1].grid.position == glm::dvec3(4, -1, 0));
  CHECK((world.maps[3].name == "Roof" && world.maps[3].type == "High"));
  CHECK(world.maps[3].grid.position == glm::dvec3(1, -10, 4));
}

TEST_CASE("an LDtk layer with parallax moves with the view") {
  World world = take(Cave().load("Well", MapOrder::SideOn));
  const auto left = [&] { return world.scene.tileLayer(world.maps[0].layers[0].id).grid.position.x; };
  const double before = left();
  world.scrollTo(world.camera.center + glm::dvec3(4, 0, 0));
  CHECK(left() - before == Near(2.0));
}

TEST_CASE("LDtk's entities, fields and custom data become spawns and properties") {
  const World world = take(Cave().load("hall", MapOrder::Placed));
  REQUIRE(world.spawns.size() == 1);
  const sim::Spawn& guard = world.spawns[0];
  CHECK((guard.type == "Guard" && guard.name == "guard"));
  CHECK(guard.transform.position == glm::vec3(1.5f, -1, 0));
  CHECK(guard.size == glm::vec3(1, 2, 1));
  CHECK(guard.properties == sim::Properties{{"life", 7.0},
                                            {"cloak", "#ff8000ff"},
                                            {"loot.0", "Key"},
                                            {"loot.1", "Bread"},
                                            {"post", glm::vec3(2.5f, -1.5f, 0)},
                                            {"friend", "cook"},
                                            {"friend.level", "well"},
                                            {"tags.enemy", true}});
  const WorldMap& map = world.maps[0];
  CHECK(sim::propertyOf<std::string>(map.properties, "music", "") == "drip");
  CHECK(map.tiles.at(map.tileType("Tiles", 0)).type == "Stone");
  CHECK(sim::propertyOf(map.tiles.at(map.tileType("Tiles", 1)).properties, "gold", 0.0) == 3);
}

TEST_CASE("an IntGrid's values are the solids, and a level can leave one value out") {
  Cave cave;
  const World alone = take(cave.load("hall", MapOrder::Placed));
  REQUIRE(alone.solids.size() == 3);
  CHECK(alone.solids[2].box.center == glm::vec3(2.5f, -0.5f, 0.5f));
  CHECK(alone.maps[0].tiles.at(alone.solidSources[2].tile).type == "ladder");

  const Warnings warnings;
  const auto levelOf = [&](const std::string& name) {
    return cave.folder.write(
        "level.json",
        R"({"relief": 1, "maps": [{"file": "cave.ldtk", "level": ")" + name +
            R"(", "plane": "xz", "position": [10, 0, 0], "layers": {"Collisions/ladder": {"solid": false}}}]})");
  };
  const World level = take(loadWorld(levelOf("hall")));
  REQUIRE(level.solids.size() == 2);
  CHECK(level.solids[1].box.center == glm::vec3(11.5f, 0, -0.5f));
  CHECK(warnings.text == "");
  CHECK(errorOf(loadWorld(levelOf("Attic"))) ==
        Containing{R"(maps[0].level: the project has no level named "Attic")"});
}

TEST_CASE("a missing level file is a hole in a project, and an error on its own") {
  const Cave cave("Well.ldtkl", "Gone.ldtkl");
  CHECK(errorOf(cave.load("Well")) == Containing{"Gone.ldtkl"});
  const Warnings warnings;
  CHECK(take(cave.load("")).maps.at(1).layers.empty());
  CHECK(warnings.text == Containing{"worlds[0].levels[1]: "});
  CHECK(warnings.text == Containing{"a hole"});
}

TEST_CASE("a missing tileset is one warning for all levels, and takes no solid away") {
  const Warnings warnings;
  CHECK(take(Cave("tiles.png", "gone.png").load("", MapOrder::Placed)).solids.size() == 3);
  CHECK(warnings.text == Containing{"gone.png"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

TEST_CASE("a wrong LDtk project is refused with its file, place and cause") {
  const auto errorWith = [](const char* old, const char* by) { return errorOf(Cave(old, by).load("")); };
  CHECK(errorOf(Cave().load("Hall")) == Containing{R"("Hall" could be any of "Deep/Hall", "High/Hall")"});
  CHECK(errorWith("[1, 1, 2, 0,", "[1,") ==
        Containing{"cave.ldtk: line 33, worlds[0].levels[0].layerInstances[2].intGridCsv: the layer has 4x2 "
                   "cells, but 5 values"});
  CHECK(errorWith(R"("pxWid": 7)", R"("pxWid": 1e9)") == Containing{"pxWid: 1000000000"});
  CHECK(errorWith(R"("layerDefUid": 11)", R"("layerDefUid": 99)") == Containing{"defines no layer 99"});
  CHECK(errorWith("1.5.3", "0.6.0") == Containing{"from LDtk 0.8 on"});
  CHECK(errorOf(loadWorld(inRepository("tests/samples/ldtk/cave/Well.ldtkl"))) ==
        Containing{"open the project"});
  CHECK(errorOf(loadWorld(inRepository("tests/samples/ldtk/sky.png"), MapOrder::Painted, {}, "Hall")) ==
        Containing{"only an LDtk project has levels"});
}

TEST_CASE("an LDtk project streams") {
  const Cave cave;
  WorldStream stream = take(WorldStream::open(cave.file, {.reach = 1}));
  sim::Simulation simulation;
  sim::Spawner spawner;
  spawner.on("Guard", [](sim::Simulation&, sim::EntityId, const sim::Spawn&) {});
  stream.step(simulation, spawner, std::array{glm::vec3(0)});
  CHECK(simulation.colliders.size() == 3);
  CHECK((stream.isInScene(0) && !stream.isInScene(1)));
}

TEST_CASE("a background that is cropped to cover its level keeps the part at its pivot") {
  for (const auto& [pivot, rows] : {std::pair("0", "RRWR/RRRR"), {"1", "GGWG/GGGG"}}) {
    Cave cave(R"("simplifiedExport": true)", R"("imageExportMode": "None")");
    cave.folder.write("sky.png", pictureOfLetters("RR/GG"));
    std::string level = take(readFile(cave.folder.path() / "cave/Well.ldtkl"));
    const std::string_view key = R"("bgPivotY": )";
    cave.folder.write("cave/Well.ldtkl", level.replace(level.find(key) + key.size(), 3, pivot));
    CHECK(difference(pictureOfLetters(rows), cave.picture("Well")) == "");
  }
}

TEST_CASE("a sheet that ends in part of a tile may have a depth map") {
  Cave cave(R"({"tileId": 1,)", R"({"tileId": 0, "data": "{\"depthmap\": \"depth.png\"}"}, {"tileId": 1,)");
  for (const char* name : {"tiles.png", "depth.png"}) cave.folder.write(name, Pixels({3, 3}, kWhite));
  const Warnings warnings;
  CHECK_FALSE(take(cave.load("hall", MapOrder::Placed)).maps.at(0).tiles.empty());
  CHECK(warnings.text == "");
}

}  // namespace
}  // namespace relief::test
