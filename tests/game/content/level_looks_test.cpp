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

}  // namespace
}  // namespace relief::test
