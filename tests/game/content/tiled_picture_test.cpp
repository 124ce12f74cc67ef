// Maps against Tiled's own exports of them. docs/testing.md says how those were made.
#include <relief/render/image_file.hpp>

#include "support/drawing.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

std::filesystem::path sample(const std::string& name) { return inRepository("tests/samples/tiled") / name; }

Pixels pictureOf(const World& world, const View& view) {
  Pixels pixels = take(renderer().capture(world.scene, view));
  expectSilentDriver();
  return pixels;
}

TEST_CASE("each sample map comes out as Tiled exports it") {
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sample(""))) {
    if (entry.path().extension() != ".tmx") continue;
    CAPTURE(entry.path().filename());
    const World world = take(loadWorld(entry.path()));
    CHECK(difference(take(readImage(sample("exports/" + entry.path().stem().string() + ".png"))),
                     pictureOf(world, take(world.view())), 1) == "");
    ++maps;
  }
  CHECK(maps >= 13);
}

TEST_CASE(
    "big-tile: an offset tree in offset groups is where Tiled has it, however little of it is in view") {
  const Pixels exported = take(readImage(sample("exports/big-tile.png")));
  constexpr glm::ivec2 kWindow(96, 64);
  for (const MapOrder order : {MapOrder::Painted, MapOrder::Placed}) {
    const World world = take(loadWorld(sample("big-tile.tmx"), order));
    const View whole = take(world.view());
    REQUIRE(whole.size == exported.size());
    // The window crosses the trees from side to side and from top to bottom, so they leave by each edge.
    std::vector<glm::ivec2> corners;
    for (int x = 220; x < 510; x += 7) corners.emplace_back(x, 160);
    for (int y = 0; y < 310; y += 7) corners.emplace_back(370, y);
    for (const glm::ivec2 corner : corners) {
      CAPTURE(order, corner);
      Pixels expected(kWindow);
      expected.paste(exported, {corner, kWindow}, {0, 0});
      REQUIRE(difference(expected, pictureOf(world, whole.cropped({corner, kWindow})), 2) == "");
    }
  }
}

TEST_CASE("an actor passes before and behind a tree that has no properties") {
  World world =
      take(loadMap(mapText(kIsometric, csvLayer("ground", "5,6,5,6,5,6") + csvLayer("things", "0,7,0,0,0,0")),
                   MapOrder::Placed));
  const auto trunkWithActorAt = [&](glm::vec3 feet) {
    world.scene.clearSubmitted();
    world.scene.submit({.position = feet, .size = {{1, 2}}, .color = kMagenta});
    return draw(world.scene, world.camera).at({1.5, -0.5, 1});
  };
  CHECK(trunkWithActorAt({1.7f, -0.7f, 0}) == kMagenta);
  CHECK(trunkWithActorAt({1.3f, -0.3f, 0}) == Color{110, 70, 40});
}

TEST_CASE("a size shrinks a map to fit, and never enlarges it") {
  const World world = take(loadWorld(sample("order-left-up.tmx")));
  const auto drawn = [&](glm::ivec2 size) {
    const Pixels pixels = pictureOf(world, take(world.view(size)));
    return std::ranges::count(pixels.data(), 255, &Color::a);
  };
  CHECK(drawn({500, 500}) == 72 * 72);
  CHECK(drawn({48, 100}) == 36 * 36);
}

}  // namespace
}  // namespace relief::test
