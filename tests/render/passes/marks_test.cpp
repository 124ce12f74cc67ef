#include "support/drawing.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Sprite actorAt(glm::vec3 feet, Color color) {
  return {.position = feet, .size = glm::vec2(0.6f, 1.2f), .color = color, .lighting = Lighting::Unlit};
}

TEST_CASE("cutaway: only what is in the way fades") {
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 45, 30, 40)}) {
    CAPTURE(camera.fovDegrees);
    Stage stage;
    Scene& scene = stage.scene;
    scene.addBrush({{-8, -8, -1}, {8, 8, 0}, {.color = kWhite}});
    scene.addBrush({{-5, -1.2f, 0}, {5, -1, 3}, {.color = kBlue}});  // in the way
    scene.addBrush({{-5, 1, 0}, {5, 1.2f, 6}, {.color = kYellow}});  // behind
    scene.addSprite(actorAt({0, 0, 0}, kRed));
    const Shot whole = draw(scene, camera);
    CHECK(whole.count(kRed) == 0);

    scene.submitCutaway({.position = {0, 0, 0}});
    const Shot cut = draw(scene, camera);
    Scene alone;
    alone.addSprite(actorAt({0, 0, 0}, kRed));
    CHECK(cut.count(kRed) == draw(alone, camera).count(kRed));
    // Nothing but the wall in front has changed, and that only round the hero.
    const glm::vec2 middle = cut.view.worldToPixel({0, 0, 0.6});
    for (int i = 0; i < kPicture.x * kPicture.y; ++i) {
      const glm::ivec2 pixel(i % kPicture.x, i / kPicture.x);
      if (cut.pixels.data()[i] == whole.pixels.data()[i]) continue;
      REQUIRE(whole.pixels.data()[i] == kBlue);
      REQUIRE(glm::distance(glm::vec2(pixel), middle) < 44);
      REQUIRE(cut.pixels.data()[i] != kBlack);  // the floor and the far wall are whole
    }

    scene.clearSubmitted();
    scene.submitCutaway({.position = {0, -2, 0}});  // now the hero is before both
    CHECK(difference(whole.pixels, draw(scene, camera).pixels).empty());
  }
}

TEST_CASE("cutaway: box art fades as a brush does, by its strength, unless it opts out") {
  const auto seen = [](float strength, bool cutsAway) {
    Scene scene;
    scene.addSprite({.position = {0, -1, 0},
                     .size = glm::vec2(6),
                     .pivot = {0.5f, 0.3f},
                     .shape = Shape::Box,
                     .box = {6, 0.2f, 4},
                     .color = kBlue,
                     .cutsAway = cutsAway});
    scene.addSprite(actorAt({0, 0, 0}, kRed));
    scene.submitCutaway({.strength = strength});
    return static_cast<float>(draw(scene, {}).count(kRed));
  };
  const float whole = seen(1, true);
  CHECK(whole == Near(0.6f * 1.2f * 32 * 32, 60));
  CHECK(seen(0.5f, true) / whole == Near(0.5f, 0.05));
  CHECK(seen(1, false) == 0);
}

TEST_CASE("cutaway: the hidden roof and upper storey still shade the room") {
  Scene scene;
  scene.setEnvironment({.ambient = Color{64, 64, 64}, .sun = Sun{.direction = {0.05f, 0.02f, -1}}});
  scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
  scene.addBrush({{-2, -2, 2}, {2, 2, 2.2f}, {.color = kBlue}});
  scene.addBrush({{-2, -2, 4}, {2, 2, 4.2f}, {.color = kGreen}});
  scene.addSprite(actorAt({0, 0, 0}, kRed));
  scene.submitCutaway({.box = sim::Aabb{{-2.1f, -2.1f, 1.5f}, {2.1f, 2.1f, 5}}});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({0, 0, 0.6}) == kRed);
  CHECK(shot.at({-1, -1, 0}) == Color{64, 64, 64});
  CHECK(std::ranges::all_of(shot.pixels.data(),
                            [](Color color) { return color.g == color.b && color.r >= color.g; }));
  CHECK(shot.at({3.5, 0, 0}).r > 240);
}

TEST_CASE("cutaway: a box takes all of a brush that has the same bounds") {
  const Brush roof{{-2.3f, -1.7f, 0.7f}, {1.9f, 2.1f, 1.3f}, {.color = kBlue}};
  Scene scene;
  scene.addBrush(roof);
  scene.submitCutaway({.box = sim::Aabb{roof.min, roof.max}});
  for (const Camera& camera : {Camera{.center = {0.13, 0.71, 0}}, freeCamera({0.1, 0, 0}, 25, 35, 40, 12)})
    CHECK(draw(scene, camera).count(kBlue) == 0);
}

TEST_CASE("cutaway: a box leaves the top of a brush that it rests on, and takes a roof with no thickness") {
  Scene scene;
  scene.addBrush({{-1, -1, 0}, {1, 1, 1}, {.color = kGreen}});
  const Shot bare = draw(scene, {});
  const float base = GENERATE(1.0f, 1.5f);
  const Brush roof{{-2, -2, base}, {2, 2, 1.5f}, {.color = kBlue}};
  scene.addBrush(roof);
  scene.submitCutaway({.box = sim::Aabb{roof.min, roof.max}});
  const Shot shot = draw(scene, {});
  CHECK(shot.count(kBlue) == 0);
  CHECK(shot.count(kGreen) == Near(bare.count(kGreen), 20));
}

TEST_CASE("an outline on a wall leaves the silhouette of one who is behind it") {
  Scene scene;
  const Camera side{.mode = ProjectionMode::SideView};
  const SpriteId enemy = scene.addSprite({.color = kRed});
  const BrushId wall = scene.addBrush({{-2, -2, -1}, {2, -1, 2}, {.color = kBlue}});
  scene.submitHighlight(enemy, {.silhouette = kGreen});
  scene.submitHighlight(wall, {.outline = kWhite});
  const Shot shot = draw(scene, side);
  CHECK(shot.count(kGreen) == 32 * 32);
  CHECK(shot.count(kWhite) > 500);
}

TEST_CASE("a faint sprite or brush has the outline of an opaque one") {
  const bool isBrush = GENERATE(false, true);
  const auto outlinePixels = [&](std::uint8_t alpha) {
    Scene scene;
    const Color color{255, 0, 0, alpha};
    const Thing thing = isBrush ? Thing(scene.addBrush({{0, 0, 0}, {1, 1, 1}, {.color = color}}))
                                : Thing(scene.addSprite({.color = color}));
    scene.submitHighlight(thing, {.outline = kWhite});
    return draw(scene, {.mode = ProjectionMode::SideView}).count(kWhite);
  };
  CHECK(outlinePixels(255) > 200);
  CHECK(outlinePixels(60) == outlinePixels(255));
}

TEST_CASE("cutaway: an enemy behind a pillar shows as a silhouette, and only where it is hidden") {
  Scene scene;
  const Camera side{.mode = ProjectionMode::SideView};
  const SpriteId enemy = scene.addSprite({.image = take(scene.addImage(figure({48, 48}, kRed)))});
  const Shot open = draw(scene, side);
  scene.addBrush({{0, -2, -1}, {2, -1, 3}, {.color = kBlue}});
  const Shot hidden = draw(scene, side);
  scene.submitHighlight(enemy, {.silhouette = kGreen});
  Pixels expected = hidden.pixels;
  for (std::size_t i = 0; i < expected.data().size(); ++i) {
    if (open.pixels.data()[i] != kBlack && expected.data()[i] == kBlue) expected.data()[i] = kGreen;
  }
  const Shot marked = draw(scene, side);
  CHECK(marked.count(kGreen) > 300);
  CHECK(difference(expected, marked.pixels).empty());
}

TEST_CASE("an outline runs round what is seen of a thing, at its width") {
  const Camera side{.mode = ProjectionMode::SideView};
  for (int kind = 0; kind < 3; ++kind) {
    CAPTURE(kind);
    Scene scene;
    const Brush brush{{-1, 0, 0}, {1, 1, 1}, {.color = kRed}};
    Thing thing = Tag{7};
    if (kind == 0) thing = scene.addSprite({.size = glm::vec2(2, 1), .color = kRed});
    if (kind == 1) thing = scene.addBrush(brush);
    if (kind == 2) scene.submitBrush(brush, Tag{7});
    scene.addSprite({.position = {3, 0, 0}, .color = kBlue});
    scene.submitHighlight(thing, {.outline = kYellow, .width = 3});
    const Shot shot = draw(scene, side);
    CHECK(shot.count(kRed) == 64 * 32);
    CHECK(shot.boundsOf(kYellow).origin == shot.boundsOf(kRed).origin - 3);
    CHECK(shot.boundsOf(kYellow).size == glm::ivec2(70, 38));
    scene.clearSubmitted();
    CHECK(draw(scene, side).count(kYellow) == 0);
  }
}

TEST_CASE("a decal lies on floors and steps within its reach, and not on walls or actors") {
  Scene scene;
  Pixels halves({2, 2}, kRed);
  halves.fill({{0, 0}, {2, 1}}, kYellow);
  const ImageId image = take(scene.addImage(halves));
  scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
  scene.addBrush({{-2, -2, 0}, {-1, -1, 0.4f}});
  scene.addBrush({{-2, 1, 0}, {-1, 2, 1}});
  scene.addSprite(actorAt({1.5f, 1.5f, 0}, kGreen));
  scene.submitDecal({.image = image, .size = {4, 4}});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({0.3, 1.2, 0}) == kYellow);
  CHECK(shot.at({1, -1.2, 0}) == kRed);
  CHECK(shot.at({-1.5, -1.5, 0.4}) == kRed);
  CHECK(shot.at({-1, -1.5, 0.2}) == kWhite);
  CHECK(shot.at({-1.5, 1.5, 1}) == kWhite);
  CHECK(shot.at({1.5, 1.5, 0.3}) == kGreen);
  CHECK(shot.at({2.3, -1, 0}) == kWhite);

  scene.setEnvironment({.ambient = Color{100, 100, 100}});
  scene.submitDecal({.position = {4, 0, 0}, .color = kBlue, .glows = true});
  const Shot dim = draw(scene, {});
  CHECK(dim.at({1, -1.2, 0}) == Color{100, 0, 0});
  CHECK(dim.at({4, 0, 0}) == kBlue);
}

TEST_CASE("an outline crosses the seam of a large capture") {
  Scene scene;  // The sprite's left edge is at pixel 2048.
  const Thing thing = scene.addSprite({.position = {-0.625f, 0, 0}, .size = glm::vec2(2, 1), .color = kRed});
  scene.submitHighlight(thing, {.outline = kYellow, .width = 3});
  const Shot shot = draw(scene, {.mode = ProjectionMode::SideView}, {4200, 128});
  CHECK(shot.boundsOf(kYellow).size == glm::ivec2(70, 38));
}

}  // namespace
}  // namespace relief::test
