// Scenes whose order no single key for each sprite can give.
#include <algorithm>
#include <array>

#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Sprite actor(glm::vec3 position, Color color, glm::vec2 size = {0.8f, 1.8f}) {
  return {.position = position, .size = size, .color = color};
}

// How many pixels `sprite` has with nothing else there.
int pixelsAlone(const Sprite& sprite, const Camera& camera) {
  Scene scene;
  scene.addSprite(sprite);
  const int count = draw(scene, camera).count(sprite.color);
  REQUIRE(count > 100);
  return count;
}

TEST_CASE("long-wall: one actor covers the wall and the wall covers the other") {
  const Camera camera{.center = {3, 0.5, 1}, .pixelsPerUnit = 40};
  const Sprite before = actor({1.5f, -0.5f, 0}, kGreen);
  const Sprite behind = actor({4.5f, 1.5f, 0}, kBlue, {0.6f, 1.15f});
  Stage stage;
  stage.add(before);
  stage.addBlock({0, 0, 0}, {6, 1, 2}, kRed);
  stage.add(behind);
  const Shot shot = draw(stage.scene, camera);
  CHECK(shot.count(kGreen) == pixelsAlone(before, camera));
  CHECK(shot.count(kBlue) == 0);
  CHECK(stage.againstReference(camera) == "");
}

TEST_CASE("cycle: three boxes each hide part of the next, in any order of submission") {
  struct Block {
    glm::vec3 low, high;
    Color color;
  };
  const std::array<Block, 3> blocks{
      {{{-2, -1, 0}, {2, 0, 1}, kRed}, {{-1, -2, 1}, {0, 2, 2}, kGreen}, {{0, 0, -1}, {1, 1, 3}, kBlue}}};
  const Camera camera{.center = {0, 0, 1}, .pixelsPerUnit = 48};
  // The scene is a cycle only if each is partly hidden by the one before it.
  const auto shown = [&](std::initializer_list<int> present, int counted) {
    Stage stage;
    for (const int i : present) stage.addBlock(blocks.at(i).low, blocks.at(i).high, blocks.at(i).color);
    const Color color = blocks.at(counted).color;
    return std::ranges::count_if(draw(stage.scene, camera).pixels.data(), [&](Color pixel) {
      return (pixel.r * color.r) + (pixel.g * color.g) + (pixel.b * color.b) > 0;
    });
  };
  REQUIRE(shown({0, 1}, 0) < shown({0}, 0));
  REQUIRE(shown({1, 2}, 1) < shown({1}, 1));
  REQUIRE(shown({2, 0}, 2) < shown({2}, 2));

  std::array order{0, 1, 2};
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    Stage stage;
    for (const int i : order) stage.addBlock(blocks.at(i).low, blocks.at(i).high, blocks.at(i).color);
    CHECK(stage.againstReference(camera) == "");
  }
}

// Five layers of a character, each narrower than the one under it, on two rugs.
void addCharacter(Scene& scene, ImageId image, glm::vec3 place) {
  scene.addSprite({.position = place,
                   .size = {{4, 2}},
                   .pivot = {0.5f, 0.5f},
                   .shape = Shape::Flat,
                   .color = {90, 40, 20}});
  scene.addSprite({.position = place,
                   .size = {{3, 1.5f}},
                   .pivot = {0.5f, 0.5f},
                   .shape = Shape::Flat,
                   .color = {20, 90, 40}});
  int layer = 0;
  for (const Color color : {kRed, kGreen, kBlue, kYellow, kCyan}) {
    scene.addSprite({.image = image,
                     .position = place,
                     .size = {{2 - (0.375f * static_cast<float>(layer++)), 2}},
                     .pivot = {0.5f, 0.125f},
                     .color = color});
  }
}

TEST_CASE("ties: layers in one place never swap as the view pans and other sprites come and go") {
  for (const std::uint8_t rim : {255, 128}) {
    Scene scene;
    Pixels art({16, 16}, {255, 255, 255, rim});
    art.fill({{2, 2}, {12, 12}}, kWhite);
    const glm::vec3 place(3.3f, -7.1f, 0);
    const ImageId image = take(scene.addImage(art));
    std::vector<SpriteId> others(40);
    for (SpriteId& id : others) id = scene.addSprite(actor({900, 0, 0}, kMagenta));
    addCharacter(scene, image, place);

    // Off the half pixel, where an edge could round either way.
    Camera camera{.center = glm::dvec3(place) + glm::dvec3(0.003, 0.006, 0)};
    const auto patch = [&](int pan) {
      Pixels result({140, 120});
      result.paste(draw(scene, camera).pixels, {{90 + pan, 45 + pan}, result.size()}, {0, 0});
      return result;
    };
    const Pixels first = patch(0);
    CHECK(first.at(70, 45) == kCyan);
    CHECK(first.at(70 + 11, 45) == (rim == 255 ? kYellow : first.at(70 - 12, 45)));
    CHECK(first.at(70 + 40, 85) == Color{20, 90, 40});

    Random random(7);
    for (int pan = 1; pan < 30; ++pan) {
      camera.pan({1, 1}, kPicture);
      for (int i = 0; i < 3; ++i) {
        SpriteId& id = others.at(random.below(40));
        scene.removeSprite(id);
        // In the character's own plane, or far nearer or deeper, and clear of it on the screen.
        const float depth = static_cast<float>(random.below(3) - 1) * random.between(0, 400);
        id = scene.addSprite(
            actor(place + glm::vec3(-3, -3, 0) + depth * glm::vec3(0.61237f, -0.61237f, 0.5f), kMagenta));
      }
      REQUIRE(difference(first, patch(pan)) == "");
    }
  }
}

TEST_CASE("ties: nothing slips between the layers, however near it passes") {
  for (const float gap : {1e-4f, 3e-4f, 1e-3f, 3e-3f, 0.01f, 0.1f}) {
    for (const float side : {-1.0f, 1.0f}) {
      CAPTURE(gap, side);
      Scene scene;
      scene.addSprite(actor({side * gap, -side * gap, 0}, kMagenta, {3, 3}));
      addCharacter(scene, ImageId::White, {0, 0, 0});
      const Shot shot = draw(scene, {});
      int covered = 0;
      for (const float across : {0.0f, 0.34f, 0.53f, 0.72f, 0.9f}) {
        covered += shot.at({across * 0.7071, across * 0.7071, 1}) == kMagenta ? 1 : 0;
      }
      CHECK(covered == (side > 0 ? 5 : 0));
    }
  }
}

TEST_CASE("ties go to the higher drawOrder, then to a sprite over a tile, then to the later one") {
  for (const Color tint : {kWhite, Color{255, 255, 255, 200}}) {
    Stage stage;
    const auto rug = [&](float x, Color color, std::int8_t drawOrder) {
      stage.add({.position = {x, -1.5f, 0},
                 .size = {{1.7f, 1}},
                 .pivot = {0.5f, 0.5f},
                 .shape = Shape::Flat,
                 .color = {color.r, color.g, color.b, tint.a},
                 .drawOrder = drawOrder});
    };
    rug(0.5f, kRed, 127);
    rug(1, kGreen, 0);
    rug(1.5f, kBlue, 0);
    rug(2, kYellow, -128);
    rug(2.5f, kCyan, -1);
    const TileLayerId layer = stage.addIsoLayer({.color = tint});
    const ImageId floor = stage.addImage(diamond({64, 32}, kMagenta));
    for (int column = 0; column < 3; ++column) stage.setTile(layer, {column, 1}, {floor});
    CHECK(stage.againstReference({.center = {1.5, -1.5, 0}, .pixelsPerUnit = 60}, 2) == "");
  }
}

TEST_CASE("lean: only the crate hides an actor that stands close before a wall") {
  for (const double pitch : {30, 45, 60}) {
    for (const float fov : {0.0f, 35.0f}) {
      CAPTURE(pitch, fov);
      const Camera camera = freeCamera({0, 0, 1}, 0, pitch, fov);
      Sprite hero = actor({0, -0.2f, 0}, kGreen, {1, 2});
      hero.pivot.y = 0.1f;
      Stage stage;
      stage.add(hero);
      stage.add({.position = {0, 0.5f, 0},
                 .size = {{5, 4}},
                 .pivot = {0.5f, 0.1f},
                 .shape = Shape::Box,
                 .box = {5, 1, 5},
                 .color = kRed});
      stage.add({.position = {0, -0.6f, 0},
                 .size = {{3, 1}},
                 .pivot = {0.5f, 0.5f},
                 .shape = Shape::Flat,
                 .color = kYellow});
      const Shot open = draw(stage.scene, camera);
      CHECK(open.count(kGreen) == pixelsAlone(hero, camera));
      const glm::vec2 extent = open.boundsOf(kGreen).size;
      CHECK(extent.y == Near(2 * extent.x, 2));

      stage.add({.position = {0.4f, -0.8f, 0},
                 .size = {{0.8f, 1.1f}},
                 .pivot = {0.5f, 0.2f},
                 .shape = Shape::Box,
                 .box = {0.8f, 0.6f, 0.6f},
                 .color = kBlue});
      CHECK(draw(stage.scene, camera).count(kGreen) < open.count(kGreen));
      CHECK(stage.againstReference(camera) == "");
    }
  }
}

TEST_CASE("brush-past: art wider than its collider stays whole on a wall's near side and hidden on the far") {
  const Camera camera{.center = {0, 0, 1}};
  for (const bool alongX : {true, false}) {
    const glm::vec3 along = alongX ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
    const glm::vec3 near = alongX ? glm::vec3(0, -1, 0) : glm::vec3(1, 0, 0);
    const glm::vec3 half = along * 5.0f + glm::abs(near) * 0.5f;
    Stage stage;
    stage.addBlock(-half, half + glm::vec3(0, 0, 3), kRed);
    const auto shown = [&](const Sprite& sprite) {
      stage.scene.clearSubmitted();
      stage.scene.submit(sprite);
      return draw(stage.scene, camera).count(kGreen);
    };
    for (const float walked : {-1.5f, -0.4f, 0.7f, 1.5f}) {
      CAPTURE(alongX, walked);
      Sprite hero = actor(along * walked + near * 0.8f, kGreen, {1.2f, 1.8f});
      CHECK(shown(hero) < pixelsAlone(hero, camera));
      hero.forward = 0.4f;
      CHECK(shown(hero) == pixelsAlone(hero, camera));
      hero.position -= near * 1.6f;
      CHECK(shown(hero) == 0);
    }
  }
}

TEST_CASE("a higher layer covers a lower one at any depth") {
  for (const std::uint8_t alpha : {255, 160}) {
    Stage stage;
    const glm::vec3 towardsViewer(0.612372f, -0.612372f, 0.5f);
    const std::array<std::int16_t, 4> layers{32767, 1, 0, -32768};
    const std::array colors{kRed, kGreen, kBlue, kYellow};
    for (int i = 0; i < 4; ++i) {
      const auto step = static_cast<float>(i);
      Sprite sprite =
          actor(towardsViewer * (step - 2) * 300.0f + glm::vec3(0.3f * step, 0, 0), colors.at(i), {2, 2});
      sprite.color.a = i % 2 == 0 ? alpha : 255;
      sprite.layer = layers.at(i);
      stage.add(sprite);
    }
    CHECK(stage.againstReference({}, 2) == "");
  }
}

TEST_CASE("seen from straight above, ySort puts the card lower on the screen in front") {
  Scene scene;
  scene.addSprite(actor({0, -0.3f, 0}, kGreen));
  scene.addSprite(actor({0, 0, 0}, kRed));
  scene.addSprite({.size = {{6, 6}}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .color = kBlue});
  CHECK(draw(scene, {.mode = ProjectionMode::TopDown}).at({0, 1, 0}) == kBlue);
  CHECK(draw(scene, {.mode = ProjectionMode::TopDown, .ySort = true}).at({0, 1, 0}) == kGreen);
}

TEST_CASE("what lies under a see-through floor is seen through it, soft edges too") {
  Stage stage;
  const ImageId fish = stage.addImage(figure({32, 32}, kYellow, 128));
  stage.add({.image = fish, .position = {0, 0, -2}});
  stage.add({.image = fish, .position = {1, 1, 0}});
  stage.add({.size = {{8, 6}}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .color = {0, 80, 255, 128}});
  CHECK(stage.againstReference({}, 2) == "");
}

TEST_CASE("a crowd of level cards shows over the floor in its plane, in the highest layer too") {
  for (const std::int16_t layer : {0, 32767}) {
    Scene scene;
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}, {.layer = layer}});
    for (int i = 0; i < 1100; ++i) scene.submit({.color = kRed, .layer = layer});
    CHECK(draw(scene, {.mode = ProjectionMode::TopDown}).count(kRed) == 32 * 32);
  }
}

}  // namespace
}  // namespace relief::test
