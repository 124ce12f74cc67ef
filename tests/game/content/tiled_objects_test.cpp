// What a map tells the game: templates, collision shapes and properties.
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

std::string tiledSample(const std::string& name) {
  return (inRepository("tests/samples/tiled") / name).string();
}

TEST_CASE("template: an object inherits what it does not give, with paths from the template's folder") {
  const World world = take(loadWorld(tiledSample("template.tmx")));
  REQUIRE(world.spawns.size() == 2);
  for (const sim::Spawn& spawn : world.spawns) {
    CHECK(spawn.name == "sign");
    CHECK(spawn.type == "notice");
    CHECK(spawn.property("weight", 0.0) == 3);
    CHECK(spawn.property<std::string>("sound", "") == tiledSample("templates/knock.wav"));
    CHECK(spawn.property<std::string>("words", "") == (spawn.id == 1 ? "Keep out" : "Come in"));
  }
}

TEST_CASE("template: gid 5 of its own tileset is gid 105 of the map, in XML and JSON, with type or class") {
  Folder folder;
  folder.write("set/marked.tsj", R"({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 4, "image": ")" +
                                     tiledSample("art/tree.png") +
                                     R"(", "properties": [{"name": "gid", "type": "int", "value": 105}]}]})");
  folder.write(
      "set/a.tx",
      R"(<template><tileset firstgid="1" source="marked.tsj"/><object class="oak" gid="5"/></template>)");
  folder.write("set/b.tx", R"({"type": "template", "tileset": {"firstgid": 1, "source": "marked.tsj"},
                               "object": {"type": "oak", "gid": 5}})");
  const World world =
      take(loadWorld(folder.write("map.tmx", mapText(kOrthogonal,
                                                     R"(<tileset firstgid="101" source="set/marked.tsj"/>
         <objectgroup><object template="set/a.tx"/><object template="set/b.tx"/></objectgroup>)"))));
  REQUIRE(world.spawns.size() == 2);
  CHECK(world.maps[0].tilesets.size() == 5);
  for (const sim::Spawn& spawn : world.spawns) {
    CHECK(spawn.type == "oak");
    CHECK(spawn.property("gid", 0.0) == 105);
  }
}

TEST_CASE("an override replaces a whole class or list, and only a whole size") {
  Folder folder;
  folder.write("art.png", Pixels({8, 8}, kWhite));
  folder.write("set.tsx", R"(<tileset><tile id="0"><image source="art.png"/><properties>
      <property name="loot" type="class"><properties><property name="keys" type="int" value="1"/></properties></property>
      <property name="calls" type="list"><item value="halt"/><item value="who"/></property>
      <property name="rank" value="low"/></properties></tile></tileset>)");
  folder.write("guard.tx", R"(<template><tileset firstgid="1" source="set.tsx"/>
      <object gid="1" width="32" height="16"><properties>
      <property name="loot" type="class"><properties><property name="gems" type="int" value="2"/></properties></property>
      <property name="stops" type="list"><item type="int" value="1"/><item type="int" value="2"/></property>
      </properties></object></template>)");
  const World world = take(loadWorld(folder.write("map.tmx", mapText(kOrthogonal, R"(<objectgroup>
      <object template="guard.tx" width="64" gid="0"><properties>
      <property name="loot" type="class"><properties><property name="gold" type="int" value="7"/></properties></property>
      <property name="stops" type="list"><item type="int" value="9"/></property>
      <property name="calls" type="list"/></properties></object></objectgroup>)"))));
  REQUIRE(world.spawns.size() == 1);
  CHECK(world.spawns[0].properties ==
        sim::Properties{{"loot.gold", 7.0}, {"stops.0", 9.0}, {"rank", std::string("low")}});
  CHECK(world.spawns[0].size.x == 2);
}

TEST_CASE("a template or tileset that names itself is a warning") {
  Folder folder;
  folder.write("a.tx", R"(<template><object template="a.tx"/></template>)");
  folder.write("a.tsx", R"(<tileset source="a.tsx"/>)");
  const auto warningsWith = [&](const std::string& body) {
    return warningsOf(folder.write("map.tmx", mapText(kOrthogonal, body)));
  };
  CHECK(warningsWith(R"(<objectgroup><object template="a.tx"/></objectgroup>)") ==
        Containing{"a.tx: line 1"});
  CHECK(warningsWith(R"(<tileset firstgid="9" source="a.tsx"/>)") == Containing{"a.tsx: line 1"});
  CHECK(warningsWith(R"(<tileset firstgid="9" source="map.tmx"/>)") == Containing{"not a Tiled tileset"});
}

TEST_CASE("flips: a collision shape flips with its art") {
  const std::string tileset =
      R"(<tileset firstgid="9" tilewidth="16" tileheight="16" margin="2"><image source=")" +
      tiledSample("art/letters.png") + R"("/><tile id="0"><objectgroup>
      <object x="2" y="0" width="8" height="4"/></objectgroup></tile></tileset>)";
  for (std::uint32_t bits = 0; bits < 8; ++bits) {
    CAPTURE(bits);
    // Tiled swaps the axes first.
    glm::vec2 middle(6, 2);
    glm::vec2 half(4, 2);
    if ((bits & 1U) != 0) middle = {2, 6}, half = {2, 4};
    if ((bits & 2U) != 0) middle.y = 16 - middle.y;
    if ((bits & 4U) != 0) middle.x = 16 - middle.x;
    const std::string gid = std::to_string(9 + (bits << 29U));
    std::vector<std::string> bodies{csvLayer("floor", "0," + gid + ",0,0,0,0")};
    if ((bits & 1U) == 0)
      bodies.push_back(R"(<objectgroup><object x="16" y="16" width="16" height="16" gid=")" + gid +
                       R"("/></objectgroup>)");
    for (const std::string& body : bodies) {
      const World world = take(loadMap(mapText(kOrthogonal, tileset + body), MapOrder::Placed));
      REQUIRE(world.solids.size() == 1);
      CHECK(glm::vec2(world.solids[0].box.center) == Near(glm::vec2(16 + middle.x, -middle.y) / 16.0f));
      CHECK(glm::vec2(world.solids[0].box.halfExtents) == Near(half / 16.0f));
    }
  }
}

TEST_CASE("properties of every type are read alike from XML and JSON") {
  const std::string xml = mapText(std::string(kOrthogonal) + R"( class="cave")", R"(<properties>
      <property name="dark" type="bool" value="true"/><property name="depth" type="int" value="-3"/>
      <property name="damp" type="float" value="0.5"/><property name="rock" type="color" value="#80FF0010"/>
      <property name="exit" type="object" value="12"/><property name="tale">two
lines</property><property name="boss" type="class" propertytype="Foe"><properties>
      <property name="hp" type="int" value="40"/></properties></property>
      <property name="loot" type="list"><item value="gem"/><item type="int" value="2"/></property></properties>)");
  const std::string json =
      R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
      "class": "cave", "properties": [{"name": "dark", "type": "bool", "value": true},
      {"name": "depth", "type": "int", "value": -3}, {"name": "damp", "type": "float", "value": 0.5},
      {"name": "rock", "type": "color", "value": "#80ff0010"}, {"name": "exit", "type": "object", "value": 12},
      {"name": "tale", "type": "string", "value": "two\nlines"},
      {"name": "boss", "type": "class", "propertytype": "Foe", "value": {"hp": 40}},
      {"name": "loot", "type": "list", "value": [{"type": "string", "value": "gem"}, {"type": "int", "value": 2}]}]})";
  for (const std::string& text : {xml, json}) {
    const WorldMap map = take(loadMap(text)).maps.at(0);
    CHECK(map.type == "cave");
    CHECK(map.properties == sim::Properties{{"dark", true},
                                            {"depth", -3.0},
                                            {"damp", 0.5},
                                            {"rock", "#ff001080"},
                                            {"exit", 12.0},
                                            {"tale", "two\nlines"},
                                            {"boss.hp", 40.0},
                                            {"loot.0", "gem"},
                                            {"loot.1", 2.0}});
  }
}

TEST_CASE("the properties of a layer, a tileset and the tile in a cell can be read") {
  const World world = take(loadMap(
      mapText(kOrthogonal, R"(<tileset firstgid="9" name="ice" tilewidth="8" tileheight="8">)" +
                               properties("cold=very") + R"(<image source=")" +
                               tiledSample("art/letters.png") + R"("/><tile id="1" type="thin">)" +
                               properties("grip=none") + "</tile></tileset>" + R"(<group name="lake">)" +
                               csvLayer("floor", "0,0,10,0,0,0", properties("music=calm")) + "</group>")));
  const WorldMap& map = world.maps.at(0);
  CHECK(map.layers.at(0).properties == sim::Properties{{"music", "calm"}});
  CHECK(map.otherLayers.at(0).name == "lake");
  CHECK(map.tilesets.back().properties == sim::Properties{{"cold", "very"}});
  const WorldMap::Tile& tile = map.tiles.at(world.scene.tile(map.layers[0].id, map.gridCell({2, 0})).type);
  CHECK(std::tie(tile.name, tile.type, tile.index) == std::tuple("ice", "thin", 1U));
  CHECK(tile.properties == sim::Properties{{"grip", "none"}});
}

}  // namespace
}  // namespace relief::test
