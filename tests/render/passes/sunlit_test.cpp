// The short cuts of a software driver of OpenGL ES change no picture.
#include <cstdlib>

#include "drawables/meshes/ground_mask.hpp"
#include "passes/frame.hpp"
#include "support/points.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Renderer rendererThatSearches(bool searches) {
  setenv("RELIEF_CROP", searches ? "1" : "0", 1);
  return take(Renderer::create(device()));
}

std::size_t solidTriangles(const Renderer& drawn) {
  return std::ranges::find(drawn.stats().passes, "solid", &PassStats::name)->triangles;
}

// Brushes of all kinds stand on a floor of four slabs and a terrace, among casters of every other kind.
Scene anyTown(Random& random, const ShadowSettings& shadows) {
  Scene scene;
  scene.setEnvironment({.ambient = Color{60, 60, 70},
                        .sun = Sun{sunFrom(random.oneIn(6) ? 90 : random.below(360), 4 + random.below(87))},
                        .shadows = shadows});
  for (const glm::vec3 low : {glm::vec3(-20, -20, -1), {0, -20, -1}, {-20, 0, -1}, {0, 0, -1}})
    scene.addBrush({low, low + glm::vec3(20, 20, 1), {.color = {170, 170, 160}}});
  scene.addBrush({{1, -4, 0}, {4, -1, 0.5f}});
  const MaterialId holes = scene.addMaterial(
      {.texture = take(scene.addTexture(figure({16, 16}, kWhite))), .alpha = AlphaMode::Cutout});
  const auto anywhere = [&] { return random.inside({-6, -6, 0}, {6, 6, random.oneIn(4) ? 2 : 0}); };
  for (int i = 0; i < 40; ++i) {
    const glm::vec3 low = anywhere() - glm::vec3(0, 0, random.oneIn(8) ? 0.6f : 0);
    Brush brush{
        low, low + random.inside({0.05f, 0.05f, 0.05f}, {1.2f, 1.2f, 2}), {.color = anyColor(random)}};
    brush.finish.castsShadows = !random.oneIn(8);
    brush.finish.receivesShadows = !random.oneIn(8);
    if (random.oneIn(6)) brush.finish.lighting = random.oneIn(2) ? Lighting::Painted : Lighting::Unlit;
    if (random.oneIn(8)) brush.finish.material = holes;
    if (random.oneIn(12)) brush.finish.color.a = 120;
    if (random.oneIn(12)) brush.finish.layer = static_cast<std::int16_t>(random.oneIn(2) ? 1 : -1);
    if (random.oneIn(5)) {
      scene.submitBrush(brush);
    } else {
      scene.addBrush(brush);
    }
  }
  const ImageId image = take(scene.addImage(figure({24, 40}, kGreen)));
  scene.submit({.image = image, .position = anywhere()});
  for (const Shape shape : {Shape::Card, Shape::Box})
    scene.addSprite({.image = image, .position = anywhere(), .shape = shape});
  scene.setTile(scene.addTileLayer({}), {-2, 1}, {scene.addTileType({image, {20, 0}, Shape::Card})});
  glm::mat4 place(1);
  place[3] = {anywhere() + glm::vec3(0, 0, 1), 1};
  scene.addInstance({scene.addMesh(meshOf(Primitive::Sphere)), place});
  addBall(scene, anywhere() + glm::vec3(0, 0, 1), kRed, 0.2f, {.castsShadows = true});
  Emitter spark = stillParticle(anywhere() + glm::vec3(0, 0, 1), kYellow, 0.5f);
  spark.castsShadows = true;
  scene.addEmitter(spark);
  runSteps(scene, 1);
  return scene;
}

TEST_CASE("brushes that skip the shadow maps where no shadow can fall look as those that read them") {
  Renderer searching = rendererThatSearches(true);
  Renderer plain = rendererThatSearches(false);
  int split = 0;
  for (unsigned seed = 1; seed <= 24; ++seed) {
    Random random(seed);
    Scene scene = anyTown(
        random, {.cascades = seed % 8 == 0 ? 2 : 3, .resolution = 512, .softness = seed % 6 == 0 ? 2 : 1});
    if (seed % 12 == 5) scene.submitCutaway({.position = {0, 0, 0}, .radius = 2});
    std::vector<Camera> cameras{{}, freeCamera({0, 0, 0}, random.below(360), 15 + random.below(70), 0)};
    if (seed % 4 == 1) cameras = everyMode();
    for (Camera camera : cameras) {
      CAPTURE(seed, camera.mode, camera.fovDegrees);
      camera.center += random.inside({-1, -1, 0}, {1, 1, 0});
      const View view = take(camera.view({333, 251}));
      // Vertices round otherwise than pixels do, which a shadow's edge can show as one level, or rarely as a
      // texel's weight. Where faces cut through each other, their order can decide a pixel.
      CHECK(difference(take(plain.capture(scene, view)), take(searching.capture(scene, view)), 1, 2) == "");
      split += solidTriangles(searching) > solidTriangles(plain) ? 1 : 0;
    }
  }
  CHECK(split > 40);
  expectSilentDriver();
}

TEST_CASE("so do brushes by a cliff, on a submitted floor, and in a view that is deeper than its slabs") {
  Scene scene;
  Environment environment{
      .ambient = Color{60, 60, 70}, .sun = Sun{sunFrom(20, 40)}, .shadows = {.resolution = 512}};
  const int kind = GENERATE(0, 1, 2);
  CAPTURE(kind);
  if (kind == 0) {
    scene.addBrush({{-6, -8, -1}, {6, 1, 0}});
    scene.addBrush({{-50, 14, -90}, {50, 99, 0}});  // Only its side is in view.
    scene.addBrush({{0, -2, 0}, {1, -1, 2}});
  } else if (kind == 1) {
    scene.submitBrush({{-9, -9, -1}, {9, 9, 0}});
    Emitter smoke = busyFountain();
    smoke.position.z = 1;
    smoke.castsShadows = true;
    scene.addEmitter(smoke);
    runSteps(scene, 40);
  } else {
    environment.shadows.viewDistance = 2;
    environment.sun->direction = sunFrom(265, 50);
    scene.addBrush({{-60, -60, -1}, {60, 60, 0}});
    Random random(1);
    for (int i = 0; i < 12; ++i) {
      const glm::vec3 low = random.inside({-5, -7, 0}, {5, -4, 0});
      scene.addBrush({low, low + random.inside({0.5f, 0.5f, 0.3f}, {1, 1, 2})});
    }
  }
  scene.setEnvironment(environment);
  const View view = take(freeCamera({0, 0, 0}, 0, 35, 0).view(kPicture));
  CHECK(difference(take(rendererThatSearches(false).capture(scene, view)),
                   take(rendererThatSearches(true).capture(scene, view)), 1, 2) == "");
}

TEST_CASE("the ground's mask is set just round a shadow, and is clear behind a box") {
  // A unit is 16 bits, and the middle of the view is between bits 79 and 80 of rows 59 and 60.
  const ViewConstants view =
      take(ViewConstants::from(take(Camera{.mode = ProjectionMode::TopDown}.view(kPicture))));
  GroundMask mask;
  const auto bitsSet = [&] {
    int bits = 0;
    for (const std::uint32_t word : mask.words()) bits += std::popcount(word);
    return bits;
  };
  mask.clear(view);
  mask.shade({{{0, 0, 0}, {1, 1, 0}}, {1, 0, 0}});
  CHECK(bitsSet() == 32 * 16);
  CHECK(mask.words()[(60 * mask.wordsPerRow()) + 5] == 0xffff);
  mask.hide({{0, -1, 0}, {1, 2, 1}});
  CHECK(bitsSet() == 18 * 16);  // A bit at each side is too near the box's edge to be sure of.
  mask.clear(view);
  mask.shade({{{0, 0, 0}, {1, 1, 0}}, {1, 1, 0}});
  CHECK((bitsSet() >= 3 * 256 && bitsSet() <= (3 * 256) + 32));
  mask.shade({{{-1e9, -1e9, 0}, {1e9, 1e9, 0}}, {0, 0, 0}});
  CHECK(bitsSet() == 160 * 120);
}

TEST_CASE("a lit scene is drawn in floats until it first blends, with the same picture") {
  Scene scene({.background = {10, 130, 250}});
  scene.setEnvironment({.ambient = Color{60, 60, 70}, .sun = Sun{}, .shadows = {.resolution = 256}});
  for (int i = 0; i < 256; ++i) {
    const glm::vec3 low((i % 16 * 0.25) - 2, (i >> 4) * 0.25, 0);
    const auto level = static_cast<std::uint8_t>(i);
    scene.addBrush({low, low + 0.25f, {.color = {level, level, level}, .lighting = Lighting::Unlit}});
  }
  scene.addBrush({{-2, -2, 0}, {0, -1, 1}, {.color = kRed}});
  const View view = take(Camera{.center = {0, 1, 0}}.view(kPicture));
  FrameDrawer frames(device());
  const auto drawn = [&] {
    take(frames.draw(scene.data(), view, false));
    Pixels pixels(kPicture);
    frames.target().read(pixels, {0, 0});
    return pixels;
  };
  const Pixels first = drawn();
  CHECK(!frames.drawsInFloats());
  const Pixels second = drawn();
  CHECK(frames.drawsInFloats());
  CHECK(difference(first, second, 1) == "");
  for (int level = 0; level < 256; ++level) {
    CAPTURE(level);
    const glm::dvec3 top((level % 16 * 0.25) - 1.875, ((level >> 4) * 0.25) + 0.125, 0.25);
    REQUIRE(Shot{view, second}.at(top).g == level);
  }

  // Light that adds up past white must stop there, before the smoke is drawn over it.
  for (int i = 0; i < 3; ++i) scene.submit({.position = {3, 3, 0}, .scale = {40, 40}, .blend = Blend::Add});
  scene.submit({.position = {4, 4, 0.8}, .scale = {40, 40}, .color = {0, 0, 0, 128}});
  CHECK(difference(take(renderer().capture(scene, view)), drawn(), 1) == "");
  scene.clearSubmitted();
  CHECK(difference(first, drawn()) == "");
  CHECK(!frames.drawsInFloats());
}

}  // namespace
}  // namespace relief::test
