// How the properties, a level's entry and the guess put a map in 3D.

#include "scene/scene_data.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

World placed(const std::string& body) { return take(loadMap(mapText(kIsometric, body), MapOrder::Placed)); }

Result<World> inLevel(const std::string& map, const std::string& entry) {
  Folder folder;
  folder.write("map.tmx", map);
  return loadWorld(
      folder.write("level.json", R"({"relief": 1, "maps": [{"file": "map.tmx", )" + entry + "}]}"));
}

// Of the first row's tile in that column.
TileTypeRecord typeAt(const World& world, std::size_t layer, int column) {
  const Tile tile = world.scene.tile(world.maps.front().layers.at(layer).id, {column, 0});
  return world.scene.data().tiles.types()[static_cast<std::size_t>(tile.type)];
}
Shape shapeAt(const World& world, std::size_t layer, int column) {
  return static_cast<Shape>(typeAt(world, layer, column).shape);
}
double elevationOf(const World& world, std::size_t layer) {
  return world.scene.tileLayer(world.maps.front().layers.at(layer).id).grid.position.z;
}

// Tile 8: a diamond with properties of its own.
std::string tileWith(const std::string& pairs) {
  return R"(<tileset firstgid="8" tilewidth="64" tileheight="32"><image source=")" +
         inRepository("tests/samples/tiled/art/diamonds.png").string() + R"("/><tile id="0">)" +
         properties(pairs) + "</tile></tileset>";
}

TEST_CASE("with no properties, tall tiles stand up and the rest lie flat") {
  const std::string layers = csvLayer("ground", "5,6,5,6,5,6") + csvLayer("things", "7,5,0,0,0,0");
  const World world = placed(layers);
  CHECK(shapeAt(world, 0, 0) == Shape::Flat);
  CHECK(shapeAt(world, 1, 0) == Shape::Card);
  CHECK(shapeAt(world, 1, 1) == Shape::Flat);
  CHECK(world.solids.empty());
  CHECK(shapeAt(take(loadMap(mapText(kIsometric, layers))), 1, 0) ==
        Shape::Flat);  // on its own it is only painted
}

TEST_CASE("a bottom layer that is full of tall tiles is ground to walk on") {
  std::string cells = "7";
  for (int i = 1; i < 16; ++i) cells += ",7";
  const World world =
      take(loadMap(mapText(R"(orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32")",
                           csvLayer("blocks", cells) + csvLayer("wood", cells)),
                   MapOrder::Placed));
  CHECK(shapeAt(world, 0, 0) == Shape::Flat);
  CHECK(shapeAt(world, 1, 0) == Shape::Card);
}

TEST_CASE("a tile's properties beat its layer's, which beat its group's, and elevations add up") {
  const World world =
      placed(tileWith("shape=box height=3 elevation=0.5") + "<group>" +
             properties("shape=flat solid=true elevation=1") +
             csvLayer("things", "8,5,0,0,0,0", properties("Shape=Card elevation=2")) + "</group>");
  CHECK(shapeAt(world, 0, 0) == Shape::Box);
  CHECK(shapeAt(world, 0, 1) == Shape::Card);
  CHECK(elevationOf(world, 0) == 3);
  REQUIRE(world.solids.size() == 2);
  CHECK(sim::boundsOf(world.solids[0].box).min == glm::vec3(0, -1, 3.5f));
  CHECK(sim::boundsOf(world.solids[0].box).max == glm::vec3(1, 0, 6.5f));
  CHECK(sim::boundsOf(world.solids[1].box).max == glm::vec3(2, 0, 4));
}

TEST_CASE("an object's properties beat its tile's, and a plain object can be solid") {
  const World world = placed(tileWith("shape=flat") + R"(<objectgroup><object gid="8" x="64" y="32">)" +
                             properties("shape=card elevation=2") +
                             R"(</object><object x="32" y="32" width="64" height="16">)" +
                             properties("solid=true height=2") + "</object></objectgroup>");
  REQUIRE(world.scene.data().sprites.kept().size() == 1);
  CHECK(world.scene.data().sprites.kept()[0].shape() == Shape::Card);
  CHECK(world.scene.data().sprites.kept()[0].position == glm::vec3(2, -1, 2));
  REQUIRE(world.solids.size() == 1);
  CHECK(sim::boundsOf(world.solids[0].box).min == glm::vec3(1, -1.5f, 0));
  CHECK(sim::boundsOf(world.solids[0].box).max == glm::vec3(3, -1, 2));
}

TEST_CASE("an object is a spawn with its box, its turn, and its tile's type and properties under its own") {
  const std::string objects =
      R"(<tileset firstgid="50" tilewidth="1" tileheight="1"><tile id="0" class="orc"><image source="gone.png"/>
    <properties><property name="hitPoints" type="int" value="5"/><property name="Name" value="7"/></properties></tile></tileset>
    <objectgroup><object gid="50"><properties><property name="hitPoints" type="float" value="2.5"/></properties></object>
    <object name="ramp" type="slope" x="16" y="32" width="64" height="16" rotation="-30"><properties>
    <property name="solid" type="bool" value="true"/><property name="oneWay" type="bool" value="true"/></properties></object></objectgroup>)";
  const Warnings warnings;
  for (const bool sideOn : {false, true}) {
    const World world =
        take(inLevel(mapText(kOrthogonal, objects), sideOn ? R"("plane": "xz")" : R"("plane": "xy")"));
    REQUIRE((world.spawns.size() == 2 && world.solids.size() == 1));
    CHECK(world.spawns[0].type == "orc");
    CHECK(world.spawns[0].property("hitPoints", 0.0) == 2.5);
    CHECK(world.spawns[0].property("Name", std::string()) == "7");
    const sim::Spawn& ramp = world.spawns[1];
    CHECK(ramp.property("oneWay", false));
    CHECK(world.solids[0].kind == sim::ColliderKind::OneWay);
    // Its top left corner stays at the object's place, and its top rises to the right.
    const glm::vec3 up = sideOn ? sim::kUp : sim::kForward;
    const glm::vec3 lift = sideOn ? glm::vec3(0) : sim::kUp / 2.0f;
    for (const sim::Obb& box :
         {world.solids[0].box, sim::transformed(ramp.box(), sim::matrixOf(ramp.transform))}) {
      CHECK(box.halfExtents == Near(glm::vec3(2, 0.5f, 0.5f)));
      CHECK(box.axes[0] == Near(sim::kRight * std::sqrt(0.75f) + up / 2.0f));
      CHECK(box.center - 2.0f * box.axes[0] + 0.5f * box.axes.at(sideOn ? 2 : 1) ==
            Near(sim::kRight - 2.0f * up + lift));
    }
  }
}

TEST_CASE("a level's entry gives the same by layer name, over the layer's own, and moves the map") {
  const Warnings warnings;
  const World world = take(inLevel(
      mapText(kIsometric, csvLayer("walls", "5,0,0,0,0,0", properties("shape=flat"))),
      R"("position": [10, 20, 1], "layers": {"walls": {"shape": "box", "height": 2, "elevation": 4, "solid": true}, "wals": {}})"));
  CHECK(shapeAt(world, 0, 0) == Shape::Box);
  CHECK(typeAt(world, 0, 0).height == 2);
  REQUIRE(world.solids.size() == 1);
  CHECK(sim::boundsOf(world.solids[0].box).min == glm::vec3(10, 19, 5));
  CHECK(warnings.text == Containing{R"(map.tmx has no layer named "wals")"});
}

TEST_CASE("a hidden layer named collision is solid, and in a side-on map its rows run down z") {
  const std::string layer =
      R"(<layer name="Collision" visible="0"><data encoding="csv">0,0,0,0,0,1</data></layer>)";
  const World world = take(inLevel(mapText(kOrthogonal, layer), R"("plane": "xz")"));
  REQUIRE(world.solids.size() == 1);
  CHECK(sim::boundsOf(world.solids[0].box).min == glm::vec3(2, -0.5f, -2));
  CHECK(sim::boundsOf(world.solids[0].box).max == glm::vec3(3, 0.5f, -1));
  CHECK(errorOf(inLevel(mapText(kIsometric, layer), R"("plane": "xz")")) ==
        Containing{"maps[0].plane: this map lies on the ground"});
}

TEST_CASE("a layer moved up the screen by a cell or more is an upper floor") {
  const auto moved = [](const char* pixels) {
    return std::string("<layer offsety=\"") + pixels + R"("><data encoding="csv">5,0,0,0,0,0</data></layer>)";
  };
  const World world = placed(moved("-8") + moved("-39.1918"));
  CHECK(elevationOf(world, 0) == 0);
  CHECK(elevationOf(world, 1) == Near(1.0));
}

TEST_CASE("every tile of a tileset has a type, so a game can put one down that the map does not use") {
  for (const MapOrder order : {MapOrder::Painted, MapOrder::Placed}) {
    World world = take(loadMap(mapText(kIsometric, csvLayer("things", "5,0,0,0,0,0")), order));
    const WorldMap& map = world.maps[0];
    CHECK(map.tiles.size() == 7);
    CHECK(map.tileType("diamonds", 0) == world.scene.tile(map.layers[0].id, {0, 0}).type);
    CHECK(map.tileType("diamonds", 2) == TileTypeId::None);
    const TileTypeId tree = map.tileType("tree", 0);
    CHECK((map.tiles.at(tree).name == "tree" && map.tiles.at(tree).index == 0));
    world.scene.setTile(map.layers[0].id, {0, 0}, {tree});
    CHECK(shapeAt(world, 0, 0) == (order == MapOrder::Placed ? Shape::Card : Shape::Flat));
  }
}

TEST_CASE("a solid can be traced to its tile, object or entry, and a property sets its collision layers") {
  Folder folder;
  folder.write("map.tmx",
               mapText(kIsometric,
                       csvLayer("water", "0,0,0,6,0,0", properties("solid=true collisionLayers=4")) +
                           csvLayer("walls", "0,0,0,0,0,7") + R"(<objectgroup name="gates">
      <object name="flag"/><object name="gate" width="32" height="32">)" +
                           properties("solid=true collisionLayers=-2147483647") + "</object></objectgroup>"));
  const World world = take(loadWorld(folder.write("level.json", R"({"relief": 1,
      "maps": [{"file": "map.tmx", "layers": {"walls": {"solid": true, "collisionLayers": 5}}}],
      "sprites": [{}, {"position": [-9, 0, 0], "solid": true}],
      "brushes": [{"min": [9, 0, 0], "max": [9, 1, 1], "solid": false}, {"min": [-5, 0, 0], "max": [-4, 1, 1]}]})")));
  using Kind = SolidSource::Kind;
  const WorldMap& map = world.maps[0];
  CHECK(world.solidSources ==
        std::vector<SolidSource>{{Kind::Sprite, 1},
                                 {Kind::Brush, 1},
                                 {Kind::Tile, 0, 0, {0, 1}, map.tileType("diamonds", 1)},
                                 {.kind = Kind::Object, .spawn = 1},
                                 {Kind::Tile, 0, 1, {2, 1}, map.tileType("tree", 0)}});
  CHECK(world.solids[3].layers == 0x80000001U);

  // An arrow crosses the water that stops a walker.
  sim::Colliders colliders;
  for (const sim::Collider& solid : world.solids) colliders.add(solid);
  const auto layerHit = [&](sim::Layers mask) {
    const sim::Hit hit = colliders.raycast({-1, -1.5f, 0.5f}, {9, -1.5f, 0.5f}, {mask}).value();
    return map.layers.at(world.sourceOf(colliders[hit.collider]).value().layer).name;
  };
  CHECK(layerHit(sim::kAllLayers) == "water");
  CHECK(layerHit(sim::kLevelLayer) == "walls");
  CHECK_FALSE(world.sourceOf({}));
}

TEST_CASE("an orthogonal map can be opened side-on") {
  const std::string layer = csvLayer("collision", "0,0,0,0,0,1");
  const World world = take(loadMap(mapText(kOrthogonal, layer), MapOrder::SideOn));
  CHECK(world.camera.mode == ProjectionMode::SideView);
  CHECK(sim::boundsOf(world.solids.at(0).box).min == glm::vec3(2, -0.5f, -2));
  CHECK(errorOf(loadMap(mapText(kIsometric, layer), MapOrder::SideOn)) ==
        Containing{"only an orthogonal one"});
}

TEST_CASE("a property that means something else to a game is a warning") {
  const Warnings warnings;
  const World world = placed(csvLayer("things", "7,0,0,0,0,0", properties("shape=round height=tall")));
  CHECK(shapeAt(world, 0, 0) == Shape::Card);
  CHECK(warnings.text ==
        Containing{R"(line 3, <property> "shape": "round" is not card, flat, box, depth or ramp)"});
  CHECK(warnings.text == Containing{R"("tall" is not a number)"});
}

}  // namespace
}  // namespace relief::test
