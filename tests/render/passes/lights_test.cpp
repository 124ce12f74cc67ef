// Point and spot lights.
#include "support/files.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("torch: only the side of a wall that faces it is lit, and it does not shine through") {
  const bool asSprite = GENERATE(false, true);
  Stage stage;
  stage.addBrush({{-20, -20, -1}, {20, 20, 0}});
  if (asSprite) {
    stage.addBlock({-4, 0, 0}, {4, 0.25f, 1.5f}, kWhite);
  } else {
    stage.addBrush({{-4, 0, 0}, {4, 0.25f, 1.5f}});
  }
  const LightId torch = stage.scene.addLight({});
  // From well clear of the wall to right on it.
  for (const float gap : {1.0f, 0.05f, 0.0f}) {
    CAPTURE(asSprite, gap);
    stage.scene.updateLight(torch, {.position = {0, -gap, 1}, .radius = 6});
    const Shot before = draw(stage.scene, {});
    CHECK(before.at({0, -1, 0}).r > 128);
    if (gap == 1) CHECK(before.at({0.5, 0, 1}).r > 100);
    CHECK(before.at({0, 4, 0}) == kBlack);
    CHECK(before.at({-1, 3.5, 0}) == kBlack);

    stage.scene.updateLight(torch, {.position = {0, 0.25f + gap, 1}, .radius = 6});
    const Shot behind = draw(stage.scene, {});
    CHECK(behind.at({0, 3.5, 0}).r > 64);
    for (const glm::dvec3 point : {glm::dvec3(0.5, 0, 1), {0, -0.1, 0}, {0, -1, 0}, {1, -3, 0}})
      CHECK(behind.at(point) == kBlack);
  }
  stage.scene.updateLight(torch, {.position = {0, 1, 1}, .radius = 6, .shadows = false});
  CHECK(draw(stage.scene, {}).at({0, -1, 0}).r > 100);
}

TEST_CASE("torch: a 1-unit post under a 45-degree sun casts 1 unit, and its shadow climbs a wall") {
  Scene scene;
  scene.setEnvironment({.sun = Sun{sunFrom(0, 45)}});
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  scene.addBrush({{0, -2.2f, 0}, {0.2f, -1.8f, 1}});
  scene.addBrush({{0, 1.8f, 0}, {0.2f, 2.2f, 1}});
  scene.addBrush({{-0.6f, 1, 0}, {-0.4f, 3, 2}});
  const Camera camera{.pixelsPerUnit = 64};
  const Shot shot = drawShowing(Show::Shadow, scene, camera);
  CHECK(shot.at({-0.97, -2.1, 0}) == kBlack);
  CHECK(shot.at({-1.03, -2.1, 0}) == kWhite);
  CHECK(shot.at({-0.4, 1.9, 0.57}) == kBlack);
  CHECK(shot.at({-0.4, 1.9, 0.63}) == kWhite);
}

TEST_CASE("points and spots, with and without shadows, are as the reference says in every mode") {
  Stage stage;
  stage.scene.setEnvironment({.ambient = Color{40, 40, 50}});
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = {200, 200, 200}}});
  stage.addBrush({{-9, 3, 0}, {9, 4, 3}, {.color = {160, 200, 240}}});
  stage.addBrush({{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 1}, {.color = {240, 160, 120}}});
  stage.addBrush({{-3, 1, 1.5f}, {-2, 2, 1.75f}});
  stage.addLight({.position = {1.5f, -1.5f, 1.6f}, .color = {255, 160, 64}, .intensity = 1.5f, .radius = 7});
  stage.addLight({.position = {-2.4f, 0.5f, 0.7f}, .color = {64, 160, 255}, .radius = 4});
  stage.addLight({.position = {-3, -3, 1}, .color = kGreen, .radius = 2, .shadows = false});
  stage.addLight({.position = {3, 0, 2.5f}, .color = kMagenta, .spot = Spot{{-1, 0.6f, -1}, 30}});
  for (const Camera& camera : everyMode({0, 0, 1})) {
    CAPTURE(camera.mode, camera.fovDegrees);
    CHECK(stage.againstLitReference(camera, 2, 2.5) == "");
    CHECK(renderer().stats().lights == 4);
    CHECK(renderer().stats().shadowedLights == 3);
  }
}

TEST_CASE("256 lights in view are each where the reference has them, under both lenses and from among them") {
  Stage stage;
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}});
  stage.addBrush({{-1, -1, 0}, {1, 1, 1}});
  Random random(2);
  for (int i = 0; i < 256; ++i) {
    Light light{.position = random.inside({-2.5f, -2.5f, 0.1f}, {2.5f, 2.5f, 1.2f}),
                .color = std::array{kRed, kGreen, kBlue}.at(i % 3),
                .intensity = 0.3f,
                .radius = random.between(0.3f, 1.5f),
                .shadows = false};
    if (i % 4 == 0) light.spot = Spot{random.inside({-1, -1, -1}, {1, 1, 0}), random.between(10, 100)};
    stage.addLight(light);
  }
  for (const Camera& camera :
       {Camera{}, freeCamera({0, 0, 0}, 30, 35, 35), freeCamera({0, 0, 0}, 50, 25, 100, 3)}) {
    CHECK(stage.againstLitReference(camera, 2, 0.1) == "");
    if (camera.fovDegrees < 50) CHECK(renderer().stats().lights == 256);
  }
}

TEST_CASE("the lights nearest the view's centre cast the shadows") {
  Scene scene;
  scene.setEnvironment({.shadows = {.lights = 1}});
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  for (const float x : {-2.0f, 2.0f}) {
    scene.addLight({.position = {x, -1, 1}, .radius = 2.5f});
    scene.addBrush({{x - 0.5f, -0.5f, 0}, {x + 0.5f, -0.4f, 2}});
  }
  for (const double x : {-1, 1}) {
    const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown, .center = {x, 0, 0}});
    CHECK(shot.at({2 * x, 0, 0}) == kBlack);
    CHECK(shot.at({-2 * x, 0, 0}).r > 100);
  }
  // The one fades out before the other fades in.
  float before = 0;
  for (int step = -20; step <= 20; ++step) {
    const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown, .center = {step / 32.0, 0, 0}});
    const float leak = linearFromSrgb(static_cast<float>(shot.at({-2, 0, 0}).r) / 255);
    CHECK(leak == Near(before, 0.05f));
    before = leak;
  }
  CHECK(before > 0.25f);
}

TEST_CASE(
    "a light shines out of the torch or lantern that holds it, and flickers with no shadow drawn again") {
  Scene scene;
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  Light light{.position = {0, 0, 1}};
  const LightId id = scene.addLight(light);
  const auto groundLight = [&] {
    const Shot shot = draw(scene, {});
    return std::array{shot.at({2, 0, 0}), shot.at({0, -2, 0}), shot.at({-2, 0, 0}), shot.at({0.3, -0.3, 0})};
  };
  const auto bare = groundLight();
  CHECK(bare[0].r > 100);
  scene.addSprite({.size = {{0.3f, 1}}});
  scene.addBrush({{-0.1f, -0.1f, 0.9f}, {0.1f, 0.1f, 1.1f}});
  CHECK(groundLight() == bare);

  light.intensity = 0.5f;
  scene.updateLight(id, light);
  CHECK(groundLight()[0].r < bare[0].r);
  CHECK(renderer().stats().shadowTexels == 0);
}

TEST_CASE(
    "a scene is lit while it has a light, and past the limit in view the farthest go out with one warning") {
  Scene scene;
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  const LightId far = scene.addLight({.position = {500, 0, 0}});
  CHECK(draw(scene, {}).count(kBlack) == kPicture.x * kPicture.y);
  CHECK(renderer().stats().lights == 0);
  scene.removeLight(far);
  CHECK(draw(scene, {}).count(kWhite) == kPicture.x * kPicture.y);
  CHECK(misuseOf([&] { scene.removeLight(far); }) == "StaleLight");

  Random random(1);
  for (int i = 0; i < kMaxLightsInView + 10; ++i)
    scene.submitLight(
        {.position = random.inside({-2, -2, 0.05f}, {2, 2, 0.05f}), .radius = 0.1f, .shadows = false});
  const Warnings warnings;
  draw(scene, {});
  const std::string first = warnings.text;
  CHECK(first == Containing{"4106 lights are in view; only the nearest 4096 shine"});
  draw(scene, {});
  CHECK(warnings.text == first);
  CHECK(renderer().stats().lights == kMaxLightsInView);
}

}  // namespace
}  // namespace relief::test
