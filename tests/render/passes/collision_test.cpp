// Particles that meet the scenery, and their shadows.
#include "support/levels.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

const Camera kFromTheSide{.mode = ProjectionMode::SideView};

int bluesIn(const Shot& shot, glm::dvec3 topLeft, glm::ivec2 size) {
  return Shot{shot.view, cut(shot.pixels, {shot.view.worldToPixel(topLeft), size})}.count(kBlue);
}

TEST_CASE("collision: rain stops at a solid roof that is off screen, and falls through a breach in it") {
  const std::string rain =
      R"("view": {"mode": "side"}, "emitters": [{"position": [0, 0, 9], "shape": "box", "box": [8, 1, 0], "rate": 1500,
    "warmup": 1, "velocity": [0, 0, -40], "color": "#0000ff", "collide": "die"}], )";
  const std::string roof = R"("brushes": [{"min": [-5, -2, 6], "max": [0, 2, 6.02])";
  game::World world = take(levelWith(rain + roof + "}]"));
  const auto underRoof = [](const Shot& shot) { return bluesIn(shot, {-4, 0, 3}, {120, 190}); };
  CHECK(underRoof(draw(world.scene, world.camera)) == 0);
  CHECK(bluesIn(draw(world.scene, world.camera), {0.2, 0, 3}, {120, 190}) > 500);
  world.breach({{-3, -3, 5}, {-1, 3, 7}});
  world.advance(1);
  CHECK(underRoof(draw(world.scene, world.camera)) > 250);

  CHECK(underRoof(drawLevel(levelWith(rain + roof + R"(, "solid": false}])"))) > 500);
  CHECK(underRoof(drawLevel(levelWith(
            rain + R"("sprites": [{"position": [-2.5, 0, 6], "box": [5, 4, 1], "solid": true}])"))) == 0);
}

TEST_CASE(
    "collision: a spark comes back from a wall at the speed that `bounce` leaves it, however time is cut "
    "up") {
  const int steps = GENERATE(1, 37);
  const float way = GENERATE(1.0f, -1.0f);
  const float thickness = GENERATE(0.05f, 0.0f);
  Scene scene;
  const auto [low, high] = std::minmax({2 * way, (2 + thickness) * way});
  scene.addBrush({{low, -2, -2}, {high, 2, 2}});
  scene.addEmitter({.burst = 1,
                    .life = 5,
                    .velocity = {4 * way, 0, 0},
                    .bounce = 0.5f,
                    .friction = 0,
                    .size = 0.125f,
                    .color = kBlue,
                    .collide = Collide::Bounce});
  for (int step = 0; step < steps; ++step) {
    scene.advanceParticles(2.0 / steps);
    if (step % 9 == 0) draw(scene, kFromTheSide);
  }
  // It takes half a second to the wall, and then has 1.5 seconds at 2 units a second.
  const PixelRect spark = draw(scene, kFromTheSide).boundsOf(kBlue);
  CHECK(spark.origin.x + (spark.size.x / 2) == Near((kPicture.x / 2) - static_cast<int>(32 * way), 3));
}

TEST_CASE("collision: a splash shows where a drop has died, for its time") {
  Scene scene;
  scene.addBrush({{-2, -2, -1}, {2, 2, 0}});
  const ImageId image = take(scene.addImage(Pixels({8, 8}, kBlue)));
  scene.addEmitter({.position = {1, 0, 2},
                    .burst = 1,
                    .life = 5,
                    .velocity = {0, 0, -4},
                    .collide = Collide::Die,
                    .splash = ParticleSplash{image, 1, 0.4f}});
  const auto splashAfter = [&](double seconds) {
    scene.advanceParticles(seconds);
    const Color shown = draw(scene, kFromTheSide).at({1, 0, 0.2});
    return shown.b > 100 && shown.r == 0;
  };
  CHECK_FALSE(splashAfter(0.3));
  CHECK(splashAfter(0.35));
  CHECK_FALSE(splashAfter(0.4));
}

TEST_CASE("particles cast shadows where they are asked to, as quads and as meshes") {
  const bool isMesh = GENERATE(false, true);
  for (const bool casts : {false, true}) {
    CAPTURE(isMesh, casts);
    Scene scene;
    scene.setEnvironment({.sun = Sun{{1, 0, -1}}});
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
    Emitter emitter{
        .position = {0, 0, 2}, .burst = 1, .warmup = 0.1f, .size = 1, .color = kRed, .castsShadows = casts};
    if (isMesh) emitter.mesh = {scene.addMesh(meshOf(Primitive::Cube))};
    scene.addEmitter(emitter);
    const Shot shot = draw(scene, {});
    CHECK((shot.at({2, 0, 0}) == kBlack) == casts);
    CHECK(shot.at({2, 1.5, 0}).g > 200);
  }
}

const Emitter kDrip{.position = {0, 0, 3},
                    .rate = 100,
                    .life = 1,
                    .velocity = {0, 0, -6},
                    .size = 0.25f,
                    .color = kBlue,
                    .collide = Collide::Die};

// It lets a second pass, and counts the pixels of drops below the height of 0.
int dripsBelowIn(Scene& scene) {
  scene.advanceParticles(1);
  return bluesIn(draw(scene, kFromTheSide), {-1, 0, -0.5}, {64, 64});
}

TEST_CASE("collision: rain ends at open water, and falls through once that has become a film") {
  Scene scene;
  Water water{.reflect = 0, .waves = 0, .clarity = 1000, .depth = 0.01f};
  const WaterId id = scene.addWater(water);
  scene.addEmitter(kDrip);
  CHECK(dripsBelowIn(scene) == 0);
  water.wet = 0.5f;
  scene.updateWater(id, water);
  CHECK(dripsBelowIn(scene) > 200);
}

TEST_CASE("collision: box art stops rain though it casts no shadow, until it is removed") {
  const bool isTile = GENERATE(false, true);
  Scene scene;
  const ImageId image = take(scene.addImage(Pixels({64, 64}, kRed)));
  const TileLayerId layer = scene.addTileLayer({.grid = {.position = {-0.5, 0.5, 0}}, .castsShadows = false});
  SpriteId sprite;
  if (isTile) {
    scene.setTile(layer, {0, 0}, {scene.addTileType({.image = image, .shape = Shape::Box})});
  } else {
    sprite = scene.addSprite({.image = image, .shape = Shape::Box, .box = {1, 1, 1}, .castsShadows = false});
  }
  scene.addEmitter(kDrip);
  CHECK(dripsBelowIn(scene) == 0);
  scene.setTile(layer, {0, 0}, {});
  if (!isTile) scene.removeSprite(sprite);
  CHECK(dripsBelowIn(scene) > 200);
}

TEST_CASE("collision: friction takes its share of the speed along a wall, and a trail turns with its spark") {
  Scene scene;
  scene.addBrush({{1, -2, -9}, {1.1f, 2, 9}});
  Emitter emitter{.position = {-1, 0, -3},
                  .burst = 1,
                  .life = 5,
                  .velocity = {4, 0, 4},
                  .bounce = 1,
                  .friction = 0.5f,
                  .size = 0.25f,
                  .color = kBlue,
                  .collide = Collide::Bounce};
  emitter.trail = {.seconds = 1};
  scene.addEmitter(emitter);
  scene.advanceParticles(1.25);
  // It meets the wall at a height of -1, and then rises at 2 units a second.
  const Shot shot = draw(scene, kFromTheSide);
  CHECK(shot.at({-2, 0, 0.5}) == kBlue);
  CHECK(shot.at({-1, 0, 0}).b > 100);
  CHECK(shot.at({3, 0, 1}) == kBlack);
}

TEST_CASE("collision: a splash fades by the square of its age") {
  Scene scene({.blending = Blending::Gamma});
  scene.addBrush({{-2, -2, -1}, {2, 2, 0}});
  scene.addEmitter({.position = {0, 0, 2},
                    .burst = 1,
                    .life = 5,
                    .velocity = {0, 0, -4},
                    .collide = Collide::Die,
                    .splash = ParticleSplash{take(scene.addImage(Pixels({8, 8}, kBlue))), 1, 1}});
  scene.advanceParticles(1);
  CHECK(draw(scene, kFromTheSide).at({0, 0, 0.2}).b == Near(191, 6));
}

TEST_CASE("a particle out of view casts its shadow into it") {
  Scene scene;
  scene.setEnvironment({.sun = Sun{{0, 0, -1}}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addEmitter({.position = {0, 0, 20}, .burst = 1, .warmup = 0.1f, .size = 2, .castsShadows = true});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({0, 0, 0}) == kBlack);
  CHECK(shot.at({3, 0, 0}) == kWhite);
}

TEST_CASE("collision: rain follows an edit of a sprite's box, a cell's tile and a tile type's elevation") {
  const int edit = GENERATE(0, 1, 2);
  CAPTURE(edit);
  Scene scene;
  const ImageId image = take(scene.addImage(Pixels({64, 256}, kRed)));
  const TileLayerId layer =
      scene.addTileLayer({.grid = {.position = {-0.5, 0.5, -3}}, .castsShadows = false});
  TileType type{.image = image, .shape = Shape::Box, .height = 4.5f};
  if (edit == 2) type = {.image = take(scene.addImage(diamond({64, 32}, kRed))), .elevation = 4.5f};
  const TileTypeId high = scene.addTileType(type);
  Sprite tower{.image = image, .position = {0, 0, -3}, .shape = Shape::Box, .box = {1, 1, 4.5f}};
  const SpriteId id = edit == 0 ? scene.addSprite(tower) : SpriteId();
  if (edit != 0) scene.setTile(layer, {0, 0}, {high});
  scene.addEmitter(kDrip);
  const auto lowestDrop = [&] {
    scene.advanceParticles(1);
    const PixelRect drops = draw(scene, freeCamera({0, 0, 0}, 0, 5, 0)).boundsOf(kBlue);
    return static_cast<float>(kPicture.y - (2 * (drops.origin.y + drops.size.y))) / 64;
  };
  CHECK(lowestDrop() == Near(1.5f, 0.3));
  (edit == 2 ? type.elevation : type.height) = tower.box.z = 3.5f;
  if (edit == 0) scene.updateSprite(id, tower);
  if (edit == 1) scene.setTile(layer, {0, 0}, {scene.addTileType(type)});
  if (edit == 2) scene.updateTileType(high, type);
  CHECK(lowestDrop() == Near(0.5f, 0.3));
}

TEST_CASE("collision: between steps neither a drop nor its trail is drawn under what it bounces on") {
  Scene scene;
  scene.addBrush({{-2, -2, 0}, {2, 2, 0.02f}});
  Emitter emitter{.position = {0, 0, 1.52f},
                  .burst = 1,
                  .velocity = {0, 0, -60},
                  .size = 0.125f,
                  .color = kBlue,
                  .collide = Collide::Bounce};
  if (GENERATE(false, true)) {
    emitter.collide = Collide::None;
    emitter.ground = 0.02f;
  }
  if (GENERATE(false, true)) emitter.trail = {.seconds = 0.1f, .width = 1};
  scene.addEmitter(emitter);
  scene.advanceParticles(1.5 / 60);
  const Shot shot = draw(scene, kFromTheSide);
  const Pixels under = cut(shot.pixels, {shot.view.worldToPixel({-1, 0, -0.1}), {64, 64}});
  CHECK(Shot{shot.view, under}.count(kBlack) == 64 * 64);
  CHECK(shot.count(kBlue) > 0);
}

}  // namespace
}  // namespace relief::test
