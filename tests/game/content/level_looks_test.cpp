// The keys of a level for materials, water, indirect light and effects.
#include <fmt/format.h>

#include <relief/game/level_document.hpp>

#include "support/levels.hpp"

namespace relief::test {
namespace {

TEST_CASE("looks: each golden is the same when an orthographic eye slides 500 units back") {
  const std::string name = GENERATE("materials", "water", "bounce", "lamps", "effects", "rain", "skins");
  CAPTURE(name);
  const game::World world = take(game::loadWorld(inRepository("tests/golden/" + name + "-iso.json")));
  const Shot near = draw(world.scene, freeCamera({0, 0, 1}, 40, 30, 0, 20));
  CHECK(difference(near.pixels, draw(world.scene, freeCamera({0, 0, 1}, 40, 30, 0, 520)).pixels, 1) == "");
}

TEST_CASE("looks: a setting out of range is refused with its place") {
  const auto [members, place] = GENERATE(table<std::string, std::string>({
      {R"("sky": {"intensity": -1})", "sky.intensity"},
      {R"("ambientOcclusion": {"radius": 0})", "ambientOcclusion.radius"},
      {R"("bounce": {"rays": 5})", "bounce.rays"},
      {R"("wind": {"direction": [0, 0]})", "wind.direction"},
      {R"("shadows": {"lights": 257})", "shadows.lights"},
      {R"("lights": [{"scatter": -1}])", "lights[0].scatter"},
      {R"("brushes": [{"min": [0, 0, 0], "max": [1, 1, 1], "roughness": 1.5}])", "brushes[0].roughness"},
      {R"("sprites": [{"metalnessMap": "lost.png"}])", "sprites[0].metalnessMap"},
      {R"("water": [{"min": [0, 0], "max": [1, 1], "reflect": 2}])", "water[0].reflect"},
      {R"("water": [{"min": [2, 0], "max": [1, 1]}])", "water[0].min"},
      {R"("water": [{}])", "water[0]"},
      {R"("emitters": [{"collide": "stick"}])", "emitters[0].collide"},
      {R"("sprites": [{"effect": "burn"}])", "sprites[0].effect"},
      {R"("sprites": [{"effect": "a.glsl", "sway": 1}])", "sprites[0].sway"},
      {R"("maps": [{"file": "a.tmx", "layers": {"a": {"effect": "a.glsl", "sway": 1}}}])",
       "maps[0].layers.a.sway"},
      {R"("post": {"effects": ["lost.glsl"]})", "post.effects[0]"},
      {R"("effects": {"a": {"file": "level.json", "parameters": {"2x": 1}}})", "effects.a.parameters.2x"},
  }));
  CHECK(errorOf(levelWith(members)) == Containing{"line 2, " + place + ": "});
}

TEST_CASE("looks: a setting out of range is clamped with a warning at run time") {
  const Warnings warnings;
  render::Scene scene;
  scene.setEnvironment(
      {.ambientOcclusion = render::AmbientOcclusion{.strength = 9}, .bounce = render::Bounce{.rays = 1}});
  CHECK(scene.environment().ambientOcclusion->strength == 4);
  CHECK(scene.environment().bounce->rays == render::kMinProbeRays);
  CHECK(scene.water(scene.addWater({.reflect = 3})).reflect == 1.0f);
  for (const char* field : {"strength", "rays", "reflect"}) CHECK(warnings.text == Containing{field});
}

TEST_CASE("looks: defaults leave the digest alone, and 8 shadowed lights are kept without changing it") {
  const auto digestOf = [](const std::string& members) { return take(levelWith(members)).digest; };
  const std::string plain = R"("fog": {}, "lights": [{}], "emitters": [{}])";
  CHECK(
      digestOf(
          R"("fog": {"background": false}, "lights": [{"scatter": 0}], "emitters": [{"collide": "none"}], "water": [])") ==
      digestOf(plain));
  for (const std::string key : {"sky", "bounce", "ambientOcclusion", "wind"})
    CHECK(digestOf(fmt::format(R"({}, "{}": {{}})", plain, key)) != digestOf(plain));

  Folder folder;
  const game::World eight = take(levelIn(folder, plain + R"(, "shadows": {"lights": 8})"));
  CHECK(eight.digest == digestOf(plain));
  const game::LevelDocument document = take(game::LevelDocument::read(folder.path() / "level.json"));
  CHECK(document.digest() == eight.digest);
  CHECK(take(game::loadWorld(document)).scene.environment().shadows.lights == 8);
  CHECK(take(levelWith(plain)).scene.environment().shadows.lights == 256);
}

TEST_CASE("looks: each thing sways by its own amount") {
  const Shot shot =
      drawLevel(levelWith(R"("view": {"mode": "side", "pixelsPerUnit": 80}, "wind": {"gusts": 0},
    "sprites": [{"position": [-1, 0, 0], "size": [0.25, 1], "color": "#ff0000", "sway": 1},
                {"position": [1, 0, 0], "size": [0.25, 1], "color": "#00ff00", "sway": 3}])"));
  CHECK(shot.boundsOf(kRed).size.x == Near(20 + 8, 1));
  CHECK(shot.boundsOf(kGreen).size.x == Near(20 + 24, 2));
}

// It has one white tile in the layer "a", and one as an object of the layer "b".
std::string mapThatSways(int layer, int object) {
  return fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="white.png"/></tileset>
    <layer name="a"><properties><property name="sway" type="float" value="{}"/></properties>
    <data encoding="csv">1</data></layer>
    <objectgroup name="b"><object id="1" gid="1" x="0" y="-16" width="16" height="16">
    <properties><property name="sway" type="float" value="{}"/></properties></object></objectgroup></map>)",
                     layer, object);
}

TEST_CASE("looks: a level's sway for a layer beats the map's for that layer, but not an object's own") {
  Folder folder;
  folder.write("white.png", Pixels({16, 16}, kWhite));
  const auto pictureOf = [&](int layer, const std::string& layers) {
    folder.write("map.tmx", mapThatSways(layer, 0));
    return drawLevel(levelIn(folder, R"("view": {"mode": "side"}, "wind": {"gusts": 0},
      "maps": [{"file": "map.tmx", "plane": "xz", "layers": {)" +
                                         layers + "}}]"))
        .pixels;
  };
  const Pixels still = pictureOf(0, "");
  CHECK(pictureOf(4, "") != still);
  CHECK(difference(pictureOf(4, ""), pictureOf(0, R"("a": {"sway": 4})")) == "");
  CHECK(difference(still, pictureOf(4, R"("a": {"sway": 0})")) == "");
  CHECK(difference(still, pictureOf(0, R"("b": {"sway": 4})")) == "");
}

TEST_CASE("looks: water that a layer outlines lies in each map that has the layer") {
  Folder folder;
  folder.write("white.png", Pixels({16, 16}, kWhite));
  folder.write("map.tmx", mapThatSways(0, 0));
  const Shot shot = drawLevel(levelIn(folder, R"("background": "#0000ff", "view": {"mode": "top"},
    "maps": [{"file": "map.tmx"}, {"file": "map.tmx", "position": [2, 0, 0]}],
    "water": [{"tiles": "a", "height": 0.01, "reflect": 1, "waves": 0, "mirrors": false}])"));
  for (const double x : {0.5, 2.5}) {
    CHECK(shot.at({x, -0.5, 0}) == kBlue);
    CHECK(shot.at({x, 1.5, 0}) == kWhite);
  }
}

}  // namespace
}  // namespace relief::test
