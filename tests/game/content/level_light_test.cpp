// The parts of a level, and of a map in it, that give light, fog and brushes.
#include <relief/game/world.hpp>

#include "scene/scene_data.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

// A level with these members after its version, beside a few images.
Result<World> litLevel(const std::string& members, const std::string& map = "") {
  Folder folder;
  Pixels holed({16, 16}, kWhite);
  holed.at(3, 3) = kTransparent;
  folder.write("holed.png", holed);
  folder.write("white.png", Pixels({16, 16}, kWhite));
  folder.write("glass.png", Pixels({8, 4}, {0, 0, 255, 90}));
  folder.write("map.tmx", map);
  return loadWorld(folder.write("level.json", "{\"relief\": 1,\n" + members + "}"));
}

TEST_CASE("the lit sample of format version 1 opens whole, with no warning and the same digest") {
  const Warnings warnings;
  const World world = take(loadWorld(inRepository("tests/samples/levels/version-1-lit.json")));
  CHECK(warnings.text == "");
  CHECK(world.digest == "e40b2c11c0cdda9935faf31ed865cdd3");
  const SceneData& scene = world.scene.data();
  const Environment& environment = scene.environment;
  const auto& [ambient, sun, fog, shadows] =
      std::tie(environment.ambient, environment.sun, environment.fog, environment.shadows);
  CHECK(scene.settings.samples == 4);
  CHECK(ambient == Color{0x50, 0x50, 0x60});
  CHECK((sun->direction == glm::vec3(-1, -0.2f, -1) && sun->intensity == 0.8f));
  CHECK((fog->height == -0.5f && fog->start == 12 && fog->shafts == 0.2f && fog->shade == 0.3f));
  CHECK((shadows.cascades == 2 && shadows.resolution == 1000 && shadows.viewDistance == 60));
  CHECK((shadows.softness == 2 && shadows.lights == 1 && shadows.lightResolution == 256));
  CHECK((scene.lights[1].radius == 4 && !scene.lights[1].spot));
  CHECK((scene.lights[2].spot->angleDegrees == 20 && scene.lights[2].spot->softness == 0.5f &&
         !scene.lights[2].shadows));
  CHECK(scene.meshes.all()[1].finish ==
        Finish{.color = {128, 128, 128}, .castsShadows = false, .drawOrder = -1, .stopsParticles = false});
  CHECK(scene.library.materials.at(scene.library.materials.size() - 1).material.repeat == glm::vec2(1, 2));
  REQUIRE(world.solids.size() == 1);
  CHECK(sim::boundsOf(world.solids.front().box).max == glm::vec3(6, 0, 1.5f));
  CHECK((scene.store->images.normalPageCount() == 1 && scene.store->images.emissivePageCount() == 1));
  CHECK(scene.sprites.kept().front().flags ==
        (SpriteRecord::kAlive | SpriteRecord::kPlainCard | kCastsShadows | kCutsAway |
         static_cast<int>(Lighting::Painted)));
}

TEST_CASE("a level is lit by an ambient colour, a sun or a light, and their defaults are the library's") {
  const auto isLit = [](const std::string& members) { return take(litLevel(members)).scene.data().isLit(); };
  CHECK_FALSE(isLit(R"("fog": {}, "shadows": {}, "lights": [])"));
  CHECK(isLit(R"("ambient": "#000000")"));
  CHECK(isLit(R"("sun": {})"));
  CHECK(isLit(R"("lights": [{}])"));

  const World world = take(litLevel(R"("sun": {}, "fog": {}, "lights": [{}])"));
  const Environment& environment = world.scene.environment();
  const auto& [ambient, sun, fog] = std::tie(environment.ambient, environment.sun, environment.fog);
  CHECK_FALSE(ambient);
  CHECK((sun->direction == Sun{}.direction && sun->color == kWhite && sun->intensity == 1 && sun->shadows));
  CHECK(
      (fog->density == Fog{}.density && fog->falloff == 0 && fog->height == 0 && fog->start == Fog{}.start));
  CHECK((world.scene.data().lights[1].shadows && world.scene.data().lights[1].intensity == 1));
}

TEST_CASE("the digest tells an empty sun, fog or black ambient from none, and ignores their defaults") {
  const auto digest = [](const std::string& members) { return take(litLevel(members)).digest; };
  const std::string none = digest(R"("lights": [], "shadows": {"cascades": 3}, "antialiasing": 1)");
  CHECK(none == digest(R"("brushes": [])"));
  for (const char* members : {R"("sun": {})", R"("fog": {})", R"("ambient": "#000000")"})
    CHECK(digest(members) != none);
  CHECK(
      digest(
          R"("sun": {"direction": [-1, 0.4, -1], "shadows": true}, "fog": {"density": 0.05, "start": 20})") ==
      digest(R"("sun": {}, "fog": {})"));
  CHECK(digest(R"("brushes": [{"min": [0, 0, 0], "max": [1, 1, 1], "drawOrder": 0, "solid": true}])") ==
        digest(R"("brushes": [{"max": [1, 1, 1], "min": [0, 0, 0]}])"));
}

TEST_CASE("a wrong brush, light or fog is refused with its line, path and cause") {
  const auto brush = [](const std::string& members) {
    return errorOf(litLevel(R"("brushes": [{"max": [1, 1, 1])" + members + "}]"));
  };
  CHECK(brush("") == Containing{R"(line 2, brushes[0]: a brush needs a "min" corner)"});
  CHECK(brush(R"(, "min": [0, 2, 0])") ==
        Containing{R"(line 2, brushes[0].min: "min" is above "max" along y: 2 against 1)"});
  CHECK(brush(R"(, "min": [0, 0, 0], "drawOrder": -129)") ==
        Containing{"brushes[0].drawOrder: -129 is outside"});
  CHECK(brush(R"(, "min": [0, 0, 0], "normalMap": "gone.png")") == Containing{"brushes[0].normalMap: "});
  CHECK(brush(R"(, "min": [0, 0, 0], "repeat": [0, 1])") == Containing{"brushes[0].repeat: 0 is outside"});
  for (const auto& [members, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("sun": {"direction": [0, 0, 1e-60]})",
            "line 2, sun.direction: a direction cannot be [0, 0, 0]"},
           {R"("sun": {"intensity": -1})", "sun.intensity: -1 is outside"},
           {R"("lights": [{"direction": [0, 0, 0]}])", "lights[0].direction: a direction cannot be"},
           {R"("lights": [{"radius": -2}])", "lights[0].radius: -2 is outside"},
           {R"("fog": {"density": -0.5})", "fog.density: -0.5 is outside"},
           {R"("shadows": {"cascades": 0})", "shadows.cascades: 0 is outside the range 1 to 8"},
           {R"("shadows": {"resolution": 100000})",
            "shadows.resolution: 100000 is outside the range 64 to 8192"},
           {R"("antialiasing": 3)", "antialiasing: expected 1, 2, 4 or 8 samples"},
           {R"("sprites": [{"normalMap": "white.png"}])",
            R"(sprites[0]: a "normalMap" or "emissiveMap" needs an "image")"},
           {R"("sprites": [{"image": "white.png", "emissiveMap": "glass.png"}])",
            "sprites[0].emissiveMap: glass.png is 8x4, but a map must have the size of its image, 16x16"}}) {
    CHECK(errorOf(litLevel(members)) == Containing{message});
  }
}

TEST_CASE("settings that can have no effect are warnings") {
  const Warnings warnings;
  take(litLevel("\"fog\": {\"shafts\": 1},\n\"lights\": [{\"angle\": 20}]"));
  CHECK(warnings.text == Containing{R"(line 2, fog.shafts: shafts need a "sun")"});
  CHECK(warnings.text == Containing{R"(line 3, lights[0]: "angle" and "softness" count only for a spot)"});
}

TEST_CASE("a brush's image makes it opaque, cut out or glass, and brushes that look alike share a material") {
  std::string brushes;
  for (const char* name : {"white", "holed", "glass", "white"})
    brushes += R"({"min": [0, 0, 0], "max": [1, 1, 1], "image": ")" + std::string(name) + R"(.png"},)";
  const World world = take(litLevel("\"brushes\": [" + brushes + "]"));
  const auto& materials = world.scene.data().library.materials;
  REQUIRE(materials.size() == 4);
  CHECK(materials.at(1).material.alpha == AlphaMode::Opaque);
  CHECK(materials.at(2).material.alpha == AlphaMode::Cutout);
  CHECK(materials.at(3).material.alpha == AlphaMode::Blend);
}

TEST_CASE(
    "a tile layer takes its lighting from the level's entry for it, then its own properties, then the map's "
    "entry") {
  const std::string cells = "1,0,0,0,0,0";
  const std::string own = properties("lighting=unlit castsShadows=false");
  const World world = take(litLevel(
      R"("maps": [{"file": "map.tmx", "lighting": "painted", "receivesShadows": false,
                   "layers": {"c": {"lighting": "shaded", "visible": false}}}])",
      mapText(kOrthogonal, csvLayer("a", cells) + csvLayer("b", cells, own) + csvLayer("c", cells, own))));
  const auto layer = [&](std::size_t index) {
    return world.scene.tileLayer(world.maps.front().layers.at(index).id);
  };
  CHECK((layer(0).lighting == Lighting::Painted && layer(0).castsShadows && !layer(0).receivesShadows));
  CHECK((layer(1).lighting == Lighting::Unlit && !layer(1).castsShadows && layer(1).visible));
  CHECK((layer(2).lighting == Lighting::Shaded && !layer(2).castsShadows && !layer(2).visible));
}

TEST_CASE("a tileset names its maps in properties, and one that does not fit is a warning") {
  const Warnings warnings;
  const std::string tileset = R"(<tileset firstgid="20" tilewidth="16" tileheight="16">)" +
                              properties("normalMap=white.png emissiveMap=glass.png") +
                              R"(<image source="holed.png"/></tileset>)";
  const World world = take(litLevel(R"("maps": [{"file": "map.tmx"}])",
                                    mapText(kOrthogonal, tileset + csvLayer("a", "20,0,0,0,0,0"))));
  CHECK(world.scene.data().store->images.normalPageCount() == 1);
  CHECK(world.scene.data().store->images.emissivePageCount() == 0);
  CHECK(warnings.text == Containing{"glass.png is 8x4, but a map must have the size of its image, 16x16; the "
                                    "tiles are lit without it"});
}

}  // namespace
}  // namespace relief::test
