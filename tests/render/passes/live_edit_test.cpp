#include <relief/core/file_watch.hpp>
#include <relief/game/golden.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>
#include <relief/render/looks.hpp>
#include <relief/sim/simulation.hpp>

#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("a breach at run time looks and collides as one that was saved, cached shadows and ties included") {
  Folder folder;
  Pixels checks({2, 2}, kWhite);
  checks.at(0, 0) = checks.at(1, 1) = kBlue;
  folder.write("checks.png", checks);
  game::LevelDocument level = take(game::LevelDocument::parse(R"({"relief": 1, "ambient": "#404040",
    "sun": {"direction": [1, 0.2, -0.5]}, "view": {"pixelsPerUnit": 16}, "brushes": [
    {"min": [-6, -6, -1], "max": [6, 6, 0], "breachable": false},
    {"min": [0, -3, 0], "max": [0.5, 3, 2], "image": "checks.png", "drawOrder": 1},
    {"min": [0, 1.5, 0], "max": [0.5, 2.5, 2], "color": "#ff0000", "drawOrder": 1},
    {"min": [0, -2.5, 0], "max": [0.5, -1.5, 2], "color": "#00ff00"}]})",
                                                              folder.path() / "level.json"));
  game::World world = take(game::loadWorld(level));
  sim::Colliders colliders;
  for (const sim::Collider& solid : world.solids) colliders.add(solid);
  const Pixels whole = draw(world.scene, world.camera).pixels;
  const sim::Block hole{{-1, -1, -1}, {1, 1, 1.5}};
  CHECK(world.breach(hole) == 1);
  CHECK(colliders.breach(hole) == 1);
  const Pixels breached = draw(world.scene, world.camera).pixels;
  level.breach(hole);
  const game::World saved = take(game::loadWorld(level));
  CHECK(breached == draw(saved.scene, saved.camera).pixels);
  const glm::ivec2 behind = take(world.view(kPicture)).worldToPixel({1.5, 0.3, 0});
  CHECK(breached.at(behind.x, behind.y).r > whole.at(behind.x, behind.y).r + 60);
  CHECK(colliders.size() == saved.solids.size());
  CHECK(!colliders.raycast({-2, 0, 1}, {2, 0, 1}));
}

TEST_CASE("each kind of look follows its entity between two steps, and goes with it") {
  const Emitter spark = stillParticle({1, 0, 0}, kRed);
  const glm::vec3 expected(2, 1, 0);  // half way, a quarter turn round, and 1 along its own x
  for (int kind = 0; kind < 6; ++kind) {
    CAPTURE(kind);
    Scene scene;
    Scene direct;
    const auto lookAt = [&](Scene& target, glm::vec3 place) -> Look {
      target.setEnvironment({.ambient = kind == 3 ? kBlack : kWhite});
      if (kind == 0) return Sprite{.position = place};
      if (kind == 1) return Brush{place - 0.5f, place + 0.5f};
      if (kind == 2)
        return MeshInstance{target.addMesh(meshOf(Primitive::Cube)), glm::mat4(sim::matrixOf({place}))};
      if (kind == 4) return stillParticle(place, kRed);
      if (kind == 5)
        return SplatCloud{
            .set = take(target.addSplatSet({{Splat{.scale = glm::vec3(0.3f), .color = glm::vec3(1)}}})),
            .position = place};
      target.addBrush({{-9, -9, -2}, {9, 9, -1}});
      return Light{.position = place, .radius = 2};
    };
    sim::Simulation simulation;
    const sim::EntityId entity = simulation.spawn({{0, 0, 0}, sim::turnAbout(sim::kUp, 1)});
    sim::Snapshot previous;
    sim::Snapshot current;
    simulation.capture(previous);
    simulation.transforms.setLocal(simulation.node(entity),
                                   {{4, 0, 0}, sim::turnAbout(sim::kUp, sim::kPi - 1)});
    simulation.capture(current);
    Looks looks;
    looks.bind(entity, lookAt(scene, {1, 0, 0}));
    const Pixels empty = draw(scene, {}).pixels;
    looks.submit(scene, previous, current, 0.5f);
    const Look placed = lookAt(direct, expected);
    if (kind == 0) direct.submit(std::get<Sprite>(placed));
    if (kind == 1) direct.addBrush(std::get<Brush>(placed));
    if (kind == 2) direct.addInstance(std::get<MeshInstance>(placed));
    if (kind == 3) direct.addLight(std::get<Light>(placed));
    if (kind == 4) direct.addEmitter(std::get<Emitter>(placed));
    if (kind == 5) direct.addCloud(std::get<SplatCloud>(placed));
    const Pixels shown = draw(scene, {}).pixels;
    CHECK(game::comparePictures(shown, draw(direct, {}).pixels).matches);
    CHECK(shown != empty);

    simulation.destroy(entity);
    simulation.capture(current);
    scene.clearSubmitted();
    looks.submit(scene, previous, current, 0.5f);
    CHECK(!looks.contains(entity));
    CHECK((draw(scene, {}).pixels == empty) == (kind != 4));
    scene.advanceParticles(spark.life.high);
    looks.submit(scene, previous, current, 0.5f);
    CHECK(draw(scene, {}).pixels == empty);
  }
}

TEST_CASE("shaders are loaded from a folder, and a broken one is named and changes nothing") {
  Scene scene;
  scene.addSprite({.size = {{9, 9}}, .pivot = {0.5f, 0.5f}, .color = kRed});
  const Warnings warnings;
  Renderer renderer = take(Renderer::create(device()));
  const auto middle = [&] { return take(renderer.capture(scene, take(Camera{}.view({16, 16})))).at(8, 4); };
  Folder folder;
  folder.write("drawables/quads/quad.frag",
               "#include \"mine.glsl\"\r\nout vec4 color;\r\nvoid main() { color = kMine; }\r\n");
  CHECK(errorOf(renderer.loadShaders(folder.path())) ==
        Containing{R"(quad.frag: line 1: there is no file "mine.glsl")"});
  CHECK(middle() == kRed);
  folder.write("mine.glsl", "const vec4 kMine = vec4(0.0, 1.0, 0.0, 1.0);\n");
  take(renderer.loadShaders(folder.path()));
  CHECK(middle() == kGreen);
  folder.write("mine.glsl", "\n\nconst vec4 kMine = oops;\n");
  CHECK(errorOf(renderer.loadShaders(folder.path())) == Containing{"mine.glsl:3"});
  CHECK(middle() == kGreen);
  folder.write("quad.frag", "");
  static_cast<void>(renderer.loadShaders(folder.path()));
  CHECK(warnings.text == Containing{"quad.frag: the engine has no shader of this name"});
}

TEST_CASE("a watch knows the files that a load has read or missed, and no others") {
  Folder folder;
  const std::filesystem::path level =
      folder.write("level.json", R"({"relief": 1, "sprites": [{"image": "a.png"}]})");
  FileWatch watch;
  const auto load = [&] { return watch.record([&] { return game::loadWorld(level).has_value(); }); };
  CHECK(!load());
  folder.write("other.png", Pixels({1, 1}));
  CHECK(!watch.changed());
  for (const int side : {1, 50}) {
    folder.write("a.png", Pixels({side, side}));
    CHECK(watch.changed());
    CHECK(load());
    CHECK(!watch.changed());
  }
}

}  // namespace
}  // namespace relief::test
