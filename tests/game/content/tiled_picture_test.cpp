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

TEST_CASE("flips: each sample map, as XML and as JSON, comes out as Tiled exports it") {
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sample(""))) {
    if (entry.path().extension() != ".tmx" && entry.path().extension() != ".tmj") continue;
    CAPTURE(entry.path().filename());
    const Pixels exported = take(readImage(sample("exports/" + entry.path().stem().string() + ".png")));
    for (const MapOrder order : {MapOrder::Painted, MapOrder::Placed}) {
      CAPTURE(order);
      World world = take(loadWorld(entry.path(), order));
      // The export has no parallax, and neither has a view on the picture's corner.
      if (order == MapOrder::Placed && entry.path().stem() == "repeats") world.scrollTo({0, 0, 0});
      CHECK(difference(exported, pictureOf(world, take(world.view())), 1) == "");
    }
    ++maps;
  }
  CHECK(maps >= 30);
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

TEST_CASE("an animated tile shows each frame for its time, and loops") {
  World world = take(loadWorld(sample("template.tmx")));
  const auto colorAfter = [&](double seconds) {
    world.advance(seconds);
    return pictureOf(world, take(world.view())).at(1, 94);
  };
  constexpr Color kLilac{200, 170, 240};  // the second frame's corner
  CHECK(colorAfter(0.09).a == 0);
  CHECK(colorAfter(0.01) == kLilac);
  CHECK(colorAfter(0.19) == kLilac);
  CHECK(colorAfter(0.01).a == 0);
}

TEST_CASE("a frame is stretched to its tile's size, and one of no length is the last") {
  World world = take(loadMap(mapText(
      kOrthogonal,
      R"(<tileset firstgid="9"><tile id="0"><image source=")" + sample("art/letters.png").string() +
          R"("/><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="0"/><frame tileid="0" duration="50"/></animation></tile>
      <tile id="1"><image source=")" +
          sample("art/tall-letter.png").string() + R"("/></tile></tileset>)" +
          csvLayer("floor", "0,0,0,9,0,0"))));
  for (const double seconds : {0.06, 0.05, 100.0}) {
    world.advance(seconds);
    const Pixels picture = pictureOf(world, take(world.view()));
    CHECK(picture.at(47, 31) == Color{200, 170, 240});
    CHECK(picture.at(1, 11).a == 0);
  }
}

TEST_CASE("a tile that is larger than a page of the atlas is drawn as a small one is") {
  Folder folder;
  // Each flip, with how far from the right edge the mark lies that it brings into view.
  for (const auto& flip : {std::pair("9", 0), {"2147483657", 9}, {"536870921", 20}}) {
    const char* gid = flip.first;
    const auto pictureWith = [&](int width) {
      Pixels art({width, 20});
      art.fill({{flip.second > 0 ? width - flip.second : 0, 3}, {9, 7}}, kRed);
      const World world = take(loadMap(mapText(
          kOrthogonal, R"(<tileset firstgid="9"><tileoffset x="2" y="-1"/><tile id="0"><image source=")" +
                           folder.write("art.png", art).string() + R"("/></tile></tileset>)" +
                           csvLayer("floor", std::string("0,0,0,0,") + gid + ",0"))));
      return pictureOf(world, take(world.view()));
    };
    const Pixels large = pictureWith(3000);
    CHECK(std::ranges::count(large.data(), kRed) == 9 * 7);
    CHECK(difference(pictureWith(300), large) == "");
  }
}

TEST_CASE("a layer with parallax moves by its share of a pan, and one that repeats never ends") {
  World world = take(loadWorld(sample("repeats.tmx"), MapOrder::Placed));
  const auto skyAt = [&](double pixels) {
    Camera camera = world.camera;
    camera.center.x += pixels / 16;
    world.scrollTo(camera.center);
    Pixels sky({90, 20});
    sky.paste(pictureOf(world, take(camera.view(*world.wholeSize))), {{0, 3}, sky.size()}, {0, 0});
    return sky;
  };
  // The image is 58 pixels wide, and moves at half the speed.
  const Pixels far = skyAt(2 * 58 * 100);
  CHECK(std::ranges::count(far.data().first(90), kMagenta) == 90);  // the image's margin
  CHECK(skyAt(2 * 58 * -7) == far);
  const Pixels further = skyAt((2 * 58 * 100) + 10);
  for (int x = 0; x < 85; ++x) REQUIRE(further.at(x, 8) == far.at(x + 5, 8));
}

TEST_CASE("each row of an oblique map is moved by its skew") {
  const World world = take(loadMap(
      mapText(R"(orientation="oblique" skewx="8" width="3" height="2" tilewidth="16" tileheight="16")",
              csvLayer("floor", "1,0,0,1,0,0"))));
  const Pixels picture = pictureOf(world, take(world.view()));
  REQUIRE(picture.size() == glm::ivec2(64, 32));
  int drawn = 0;
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 56; ++x) {
      REQUIRE(picture.at(x + 8, y + 16) == picture.at(x, y));
      drawn += picture.at(x, y).a / 255;
    }
  }
  CHECK(drawn == 16 * 16);
}

TEST_CASE("a tile that fills the grid is stretched to its cell, or fitted into it") {
  const auto drawn = [](const std::string& mode) {
    const World world = take(loadMap(
        mapText(kOrthogonal,
                R"(<tileset firstgid="9" tilewidth="24" tileheight="40" tilerendersize="grid" fillmode=")" +
                    mode + R"("><image source=")" + sample("art/tall-letter.png").string() +
                    R"("/></tileset>)" + csvLayer("floor", "0,0,0,0,9,0"))));
    const Pixels picture = pictureOf(world, take(world.view()));
    return static_cast<double>(
        std::ranges::count_if(picture.data(), [](Color color) { return color.a > 127; }));
  };
  CHECK(drawn("stretch") == 16 * 16);
  CHECK(drawn("preserve-aspect-fit") == 10 * 16);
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
