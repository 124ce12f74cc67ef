// A level's emitters and splats.
#include <relief/game/world.hpp>

#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/splat_files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Result<game::World> levelWith(const std::string& list, const std::string& keys) {
  Folder folder;
  folder.write("book.png", Pixels({12, 8}, kWhite));
  folder.write("one.splat", bareSplatsOf({{{.position = {1, 2, 3}}}}));
  folder.write("short.splat", "12345");
  return game::loadWorld(folder.write("level.json", "{\"relief\": 1,\n\"" + list + "\": [{" + keys + "}]}"));
}

TEST_CASE("the sample of emitters and splats in format version 1 opens whole, with the same digest") {
  const Warnings warnings;
  const game::World world = take(game::loadWorld(inRepository("tests/samples/levels/version-1-motes.json")));
  CHECK(warnings.text == "");
  CHECK(world.digest == "0c4671e75ea4fcc71bd2381278b79063");
  CHECK(world.summary == Containing{"3 emitters, 5614 splats"});
}

TEST_CASE("each key of an emitter reaches the scene") {
  const Warnings warnings;
  const game::World world = take(levelWith("emitters", R"(
    "id": "all", "position": [1, 2, 3], "rotation": [90, 0, 90], "space": "local", "seed": 4, "rate": 5, "burst": 6,
    "burstEvery": 7, "duration": 8, "warmup": 1, "life": [2, 3], "shape": "cone", "radius": 9, "velocity": [0, 1, 0],
    "speed": [4, 5], "spread": 10, "gravity": [0, 0, -2], "wind": [3, 0, 0], "drag": 11, "turbulence": 12,
    "turbulenceScale": 13, "ground": 14, "bounce": 0.25, "friction": 0.75, "image": "book.png", "frames": [3, 2],
    "frameRate": 15, "randomFrame": true, "sampling": "filtered", "facing": "velocity", "stretch": 16, "size": 17,
    "angle": [0, 180], "spin": -90, "color": "#102030", "colorOverLife": ["#ff0000", "#00ff00", "#0000ff80"],
    "sizeOverLife": [{"time": 0.25, "value": 2}], "blend": "add", "softness": 18, "lighting": "painted",
    "receivesShadows": true, "layer": 19)"));
  CHECK(warnings.text == "");
  const Emitter& e = world.scene.emitter(world.emitters.at(0));
  CHECK(world.scene.particleCount(world.emitters[0]) == 11);
  CHECK(e.position + e.velocity + e.gravity + e.wind == glm::vec3(4, 3, 1));
  CHECK(e.rotation * glm::vec3(1, 2, 3) == Near(glm::vec3(3, 1, 2)));
  CHECK(std::vector<float>{static_cast<float>(e.seed), e.burstEvery, *e.duration, e.radius, e.spreadDegrees,
                           e.drag, e.turbulence, e.turbulenceScale, *e.ground, e.bounce, e.friction,
                           e.frameRate, e.stretch, e.softness, static_cast<float>(e.layer)} ==
        std::vector<float>{4, 7, 8, 9, 10, 11, 12, 13, 14, 0.25f, 0.75f, 15, 16, 18, 19});
  CHECK((e.life == Range(2, 3) && e.speed == Range(4, 5) && e.size == Range(17)));
  CHECK(glm::vec2(e.angle.high, e.spin.low) == Near(glm::vec2(3.14159f, -1.5708f)));
  CHECK((e.space == ParticleSpace::Local && e.shape == EmitterShape::Cone && e.facing == Facing::Velocity &&
         e.blend == Blend::Add && e.sampling == Sampling::Filtered && e.lighting == Lighting::Painted &&
         e.receivesShadows && e.randomFrame));
  CHECK(e.frames.size() == 6);
  CHECK(world.scene.imageSize(e.frames[5]) == glm::ivec2(4));
  CHECK(e.color == Color{16, 32, 48});
  CHECK(e.colorOverLife.at(1).time == 0.5f);
  CHECK(e.colorOverLife.at(2).value == Color{0, 0, 255, 128});
  CHECK(e.sizeOverLife.at(0).time == 0.25f);
}

TEST_CASE("defaults that are written out leave the digest alone") {
  const auto digestOf = [](const std::string& list, const std::string& keys) {
    return take(levelWith(list, keys)).digest;
  };
  CHECK(digestOf("emitters", "") ==
        digestOf("emitters", R"("rate": 0, "burst": 0, "life": [1, 1], "velocity": [0, 0, 0], "spread": 0,
      "size": 0.1, "blend": "alpha", "rotation": [0, 0, 0], "lighting": "unlit", "colorOverLife": [], "friction": 0.2)"));
  CHECK(digestOf("emitters", R"("life": 2, "colorOverLife": ["#FF0000FF"])") ==
        digestOf("emitters", R"("life": [2, 2], "colorOverLife": ["#ff0000"])"));
  CHECK(digestOf("emitters", R"("life": 2)") != digestOf("emitters", R"("life": [2, 3])"));
  CHECK(digestOf("splats", R"("file": "one.splat")") ==
        digestOf("splats", R"("file": "one.splat", "scale": [1, 1, 1], "up": "-y")"));
}

TEST_CASE("a cloud is stood upright, then scaled, turned and moved") {
  const auto placeOf = [](const std::string& keys) {
    const game::World world = take(levelWith("splats", R"("file": "one.splat")" + keys));
    return glm::vec3(world.scene.data().clouds.all()[world.clouds.at(0).index].centers.middle());
  };
  CHECK(placeOf("") == Near(glm::vec3(1, 3, -2)));
  CHECK(placeOf(R"(, "up": "y")") == Near(glm::vec3(1, -3, 2)));
  CHECK(placeOf(R"(, "up": "z", "scale": 2)") == Near(glm::vec3(2, 4, 6)));
  CHECK(placeOf(R"(, "scale": [1, 2, 1], "rotation": 90, "position": [0, 0, 10])") ==
        Near(glm::vec3(-6, 1, 8)));
}

TEST_CASE("a faulty emitter or cloud is refused with its place and cause") {
  const std::vector<std::array<std::string, 3>> faults{
      {"emitters", R"("burst": 16777217)",
       "line 2, emitters[0].burst: 16777217 is outside the range 0 to 16777216"},
      {"emitters", R"("burst": 2.5)", "emitters[0].burst: expected a whole number"},
      {"emitters", R"("burst": 16e6}, {"burst": 16e6}, {"burst": 16e6}, {"burst": 16e6}, {"burst": 16e6)",
       "emitters[4].burst: with those before it"},
      {"emitters", R"("rate": -1)", "emitters[0].rate: -1 is outside"},
      {"emitters", R"("life": [3, 2])", "emitters[0].life: the range runs backwards"},
      {"emitters", R"("life": [1, 2, 3])", "emitters[0].life: expected a list of 2 numbers"},
      {"emitters", R"("image": "none.png")", "emitters[0].image: "},
      {"emitters", R"("image": "book.png", "frames": [5, 1])",
       "emitters[0].frames: 12x8 pixels do not divide into 5 by 1"},
      {"emitters", R"("frames": [2, 2])", R"("frames" need an "image")"},
      {"emitters", R"("colorOverLife": ["red"])", "emitters[0].colorOverLife[0]: expected a colour"},
      {"emitters", R"("sizeOverLife": [{"time": 1, "value": 1}, {"time": 0, "value": 1}])",
       "sizeOverLife[1].time: it comes before"},
      {"emitters", R"("mesh": "teapot")", R"(expected one of "cube")"},
      {"splats", "", R"(splats[0]: splats need a "file")"},
      {"splats", R"("file": "none.ply")", "line 2, splats[0].file: "},
      {"splats", R"("file": "short.splat")", "short.splat: byte 0: the file is cut short"},
      {"splats", R"("file": "one.splat", "up": "x")", R"(splats[0].up: expected one of "-y", "y", "z")"}};
  for (const auto& [list, keys, message] : faults)
    CHECK(errorOf(levelWith(list, keys)) == Containing{message});
  CHECK(levelWith("emitters", R"("burst": 16777216)"));

  const Warnings warnings;
  take(levelWith("emitters", R"("spread": 30, "radius": 2)"));
  CHECK(warnings.text == Containing{R"(emitters[0].spread: it is an angle, and needs a "velocity")"});
  CHECK(warnings.text == Containing{"emitters[0].radius: it counts only with"});
}

}  // namespace
}  // namespace relief::test
