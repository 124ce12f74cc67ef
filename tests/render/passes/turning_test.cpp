// What becomes of tiles and sprites when the camera turns.
#include <numbers>
#include <relief/game/world.hpp>
#include <set>

#include "support/files.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr float kTileTexelsPerUnit = 32 * std::numbers::sqrt2_v<float>;

Camera turnedTo(float yaw, glm::dvec3 center = {0.5, -0.5, 0}) {
  return {.center = center, .pixelsPerUnit = kTileTexelsPerUnit, .yawDegrees = yaw};
}

TEST_CASE("the yaw takes the eye round anticlockwise from above") {
  const auto pixelOf = [](float yaw, glm::dvec3 point) {
    return take(Camera{.yawDegrees = yaw}.view(kPicture)).worldToPixel(point);
  };
  CHECK(pixelOf(90, {-2, 1, 3}) == Near(pixelOf(0, {1, 2, 3})));
  CHECK(pixelOf(-90, {2, -1, 3}) == Near(pixelOf(0, {1, 2, 3})));
  CHECK(pixelOf(45, {1, 0, 0}).x == Near(kPicture.x / 2.0f));
  CHECK(pixelOf(720, {1, 2, 3}) == pixelOf(0, {1, 2, 3}));
}

TEST_CASE("a card tile that stands alone faces the viewer from every side, unless it is told not to") {
  for (const std::optional<bool> facesViewer : {std::optional<bool>(), std::optional(false)}) {
    Scene scene;
    const TileTypeId tree = scene.addTileType({.image = take(scene.addImage(figure({40, 60}, kGreen))),
                                               .offset = {12, -16},
                                               .shape = Shape::Card,
                                               .facesViewer = facesViewer});
    scene.setTile(scene.addTileLayer({}), {0, 0}, {tree});
    const Shot own = draw(scene, turnedTo(0));
    REQUIRE(own.count(kGreen) > 300);
    if (facesViewer) {
      CHECK(draw(scene, turnedTo(90)).count(kGreen) == 0);
      continue;
    }
    Camera top = turnedTo(0);
    top.mode = ProjectionMode::TopDown;
    for (const Camera& camera : {turnedTo(90), turnedTo(180), turnedTo(313), top})
      CHECK(difference(own.pixels, draw(scene, camera).pixels) == "");
  }
}

TEST_CASE("trees in a row whose leaves touch still stand alone") {
  Scene scene;
  Pixels crown({32, 64});
  crown.paste(diamond({34, 64}, kGreen), {{1, 0}, {32, 64}}, {0, 0});
  const TileLayerId layer = scene.addTileLayer({});
  const TileTypeId tree =
      scene.addTileType({.image = take(scene.addImage(crown)), .offset = {16, -16}, .shape = Shape::Card});
  Scene facing;
  const TileLayerId facingLayer = facing.addTileLayer({});
  const TileTypeId facingTree = facing.addTileType({.image = take(facing.addImage(crown)),
                                                    .offset = {16, -16},
                                                    .shape = Shape::Card,
                                                    .facesViewer = true});
  for (int x = -2; x < 3; ++x) {
    scene.setTile(layer, {x, 0}, {tree});
    facing.setTile(facingLayer, {x, 0}, {facingTree});
  }
  CHECK(difference(draw(facing, turnedTo(70)).pixels, draw(scene, turnedTo(70)).pixels) == "");
}

// Returns how many columns of the picture have none of the colour, between the first and the last that do.
int gapsIn(const Shot& shot, Color color) {
  const PixelRect bounds = shot.boundsOf(color);
  int gaps = 0;
  for (int x = bounds.origin.x; x < bounds.origin.x + bounds.size.x; ++x) {
    bool found = false;
    for (int y = 0; y < shot.pixels.height(); ++y) found = found || shot.pixels.at(x, y) == color;
    gaps += found ? 0 : 1;
  }
  return gaps;
}

TEST_CASE("art that is joined across tiles holds together at every yaw, and does not vanish") {
  Pixels art({64, 96});
  glm::ivec2 step(1, 0);
  SECTION("a thin wall") {
    for (int x = 16; x < 48; ++x) art.fill({{x, 24 + ((x - 16) / 2)}, {1, 48}}, kRed);
  }
  SECTION("blocks") {
    for (int x = 0; x < 64; ++x) {
      const int inset = std::abs((2 * x) - 63) / 4;
      art.fill({{x, 16 + inset}, {1, 80 - (2 * inset)}}, kRed);
    }
  }
  SECTION("a cliff that leans back from its cells' fronts") {
    for (int x = 0; x < 56; ++x) {
      const int inset = std::abs((2 * x) - 63) / 4;
      const int top = 16 + inset + (2 * std::max(x - 32, 0));
      art.fill({{x, top}, {1, 96 - inset - top}}, kRed);
    }
  }
  SECTION("the strips of a house") {
    art.fill({{0, 10}, {64, 70}}, kRed);
    step = {1, -1};
  }
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({});
  const TileTypeId type = scene.addTileType({.image = take(scene.addImage(art)), .shape = Shape::Card});
  for (int i = -1; i < 3; ++i) scene.setTile(layer, step * i, {type});
  const int own = draw(scene, turnedTo(0)).count(kRed);
  for (const float yaw : {20.0f, 45.0f, 90.0f, 135.0f, 180.0f, 270.0f}) {
    CAPTURE(yaw);
    const Shot shot = draw(scene, turnedTo(yaw));
    CHECK(gapsIn(shot, kRed) == 0);
    CHECK(shot.count(kRed) > own / (std::fmod(yaw, 90.0f) == 0 ? 1.2 : 2.5));
  }
}

TEST_CASE("a sprite or a tile shows the picture for the nearest of its four or eight yaws") {
  for (const int yaws : {4, 8}) {
    const auto colorOf = [](int yaw) { return Color{static_cast<std::uint8_t>(30 * yaw), 200, 0}; };
    Pixels strip({20 * yaws, 30});
    for (int yaw = 0; yaw < yaws; ++yaw) strip.fill({{20 * yaw, yaw}, {20, 30 - yaw}}, colorOf(yaw));
    for (const bool asTile : {false, true}) {
      Scene scene({.pixelsPerUnit = kTileTexelsPerUnit});
      const ImageId image = take(scene.addImage(strip, {{0, 0}, strip.size()}, {.yaws = yaws}));
      CHECK(scene.imageSize(image) == glm::ivec2(20, 30));
      if (asTile) {
        scene.setTile(scene.addTileLayer({}), {0, 0},
                      {scene.addTileType({.image = image, .offset = {22, -16}, .shape = Shape::Card})});
      } else {
        scene.addSprite({.image = image, .position = {0.5f, -0.5f, 0}});
      }
      for (int yaw = 0; yaw < yaws; ++yaw) {
        CAPTURE(yaws, asTile, yaw);
        const Shot shot =
            draw(scene, turnedTo((360.0f * static_cast<float>(yaw) / static_cast<float>(yaws)) - 10));
        CHECK(shot.count(colorOf(yaw)) == 20 * (30 - yaw));
        CHECK(shot.count(colorOf(yaw)) + shot.count(kBlack) == kPicture.x * kPicture.y);
      }
    }
  }
}

TEST_CASE("the hamlet keeps its trees, lamps and benches through a turn and from above") {
  const game::World world = take(game::loadWorld(inRepository("assets/hamlet/hamlet.json")));
  const auto standingCellsSeen = [&](Camera camera) {
    camera.center = {20, -20, 0};
    camera.pixelsPerUnit = 10;
    std::set<std::pair<int, int>> cells;
    const glm::ivec2 size(640, 480);
    for (const auto& pick :
         take(renderer().pick(world.scene, take(camera.view(size)), PixelRect{{0, 0}, size}))) {
      if (pick && pick->cell && pick->face == Face::Card) cells.emplace(pick->cell->x, pick->cell->y);
    }
    return cells.size();
  };
  const std::size_t own = standingCellsSeen({});
  REQUIRE(own > 300);
  for (const Camera& camera :
       {Camera{.yawDegrees = 90}, Camera{.yawDegrees = 180}, Camera{.mode = ProjectionMode::TopDown}})
    CHECK(standingCellsSeen(camera) > own * 9 / 10);
}

TEST_CASE("mirrored art goes through its yaws the other way round") {
  Pixels strip({80, 30}, kRed);
  strip.fill({{20, 0}, {20, 30}}, kGreen);
  strip.fill({{60, 0}, {20, 30}}, kBlue);
  for (const bool isMirrored : {false, true}) {
    Scene scene({.pixelsPerUnit = kTileTexelsPerUnit});
    scene.addSprite({.image = take(scene.addImage(strip, {{0, 0}, strip.size()}, {.yaws = 4})),
                     .flips = {.x = isMirrored}});
    CHECK(draw(scene, turnedTo(90)).count(isMirrored ? kBlue : kGreen) == 20 * 30);
  }
}

}  // namespace
}  // namespace relief::test
