// Fog and light shafts, against the reference's numerical integral.
#include <algorithm>
#include <relief/game/golden.hpp>

#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr Color kMist{160, 176, 192};
constexpr glm::ivec2 kFogPicture{160, 120};

void addCourt(Stage& stage) {
  stage.addBrush({{-30, -30, -1}, {30, 30, 0}, {.color = {90, 80, 60}}});
  stage.addBrush({{-30, 6, 0}, {30, 7, 5}, {.color = {40, 60, 120}}});
  stage.addBrush({{-3, 0, 0}, {-2, 1, 5}, {.color = {200, 40, 40}}});
  stage.addBrush({{1, -1, 0}, {3, 0, 3}, {.color = {20, 20, 20}}});
}

std::vector<Camera> courtCameras() {
  std::vector<Camera> cameras = everyMode({0, 0, 1.5});
  for (Camera& camera : cameras) camera.pixelsPerUnit = 16;
  cameras.push_back(freeCamera({0, 0, 1.5}, 10, 0, 70, 8));  // with level rays, from inside the fog
  return cameras;
}

TEST_CASE("distance and height fog are within 3 levels of the integral, in every mode") {
  Stage stage({.background = {10, 20, 30}});
  addCourt(stage);
  stage.add({.image = stage.addImage(figure({48, 64}, kGreen, 128)), .position = {0, -3, 0}});
  for (const Fog& fog : {Fog{kMist, 0.04f}, Fog{kMist, 0.2f, 0.6f, 0.5f}, Fog{kMist, 0.3f, 1e-4f, 0, 2},
                         Fog{kRed, 0.02f, -0.2f, 3, 6}, Fog{kMist, 0.5f, 3, 1, -1}}) {
    stage.scene.setEnvironment({.fog = fog});
    for (const Camera& camera : courtCameras()) {
      CAPTURE(fog.density, fog.falloff, camera.mode, camera.fovDegrees);
      CHECK(stage.againstLitReference(camera, 3, 0.05, kFogPicture) == "");
    }
  }
}

TEST_CASE("fog that is far too thick or too steep gives its colour or none, and never a broken pixel") {
  Scene scene;
  scene.addBrush({{-30, -30, -1}, {30, 30, 0}, {.color = kRed}});
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 0, 60, 30)}) {
    for (const Fog& fog : {Fog{kBlue, 1e7f}, Fog{kBlue, 1, 1000, 5}, Fog{kBlue, 1, -1000, -5}}) {
      scene.setEnvironment({.fog = fog});
      CHECK(draw(scene, camera).count(kBlue) == kPicture.x * kPicture.y);
    }
    for (const Fog& fog : {Fog{kBlue, 0}, Fog{kBlue, 1, 1000, -5}, Fog{kBlue, 1, -1000, 5000}}) {
      scene.setEnvironment({.fog = fog});
      CHECK(draw(scene, camera).count(kRed) == kPicture.x * kPicture.y);
    }
  }
}

TEST_CASE("a card, a flat, a tile, a brush and a mesh at one point take the same fog") {
  constexpr glm::vec3 kPoint{0.5f, -0.5f, 1};
  for (const Camera& camera : {Camera{.center = {1, 0, 0}}, freeCamera({1, 0, 0}, 30, 35, 35)}) {
    std::vector<Color> colors;
    for (int kind = 0; kind < 5; ++kind) {
      Scene scene;
      scene.setEnvironment({.fog = Fog{kBlue, 0.3f, 0.5f}});
      const Mesh triangle{{{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}}, {0, 1, 2}};
      glm::mat4 atPoint(1);
      atPoint[3] = {kPoint, 1};
      const TileType tile{.image = take(scene.addImage(diamond({64, 32}, kWhite))), .elevation = 1};
      switch (kind) {
        case 0: scene.addSprite({.position = kPoint - glm::vec3(0, 0, 0.01f)}); break;
        case 1: scene.addSprite({.position = kPoint, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat}); break;
        case 2: scene.setTile(scene.addTileLayer({}), {0, 0}, {scene.addTileType(tile)}); break;
        case 3: scene.addBrush({{0, -1, 0}, {1, 0, 1}}); break;
        default: scene.addInstance({scene.addMesh(triangle), atPoint});
      }
      colors.push_back(draw(scene, camera).at(kPoint + glm::vec3(0, 0, 0.02f)));
      CAPTURE(kind, camera.mode);
      CHECK(colors.back().r == Near(static_cast<double>(colors.front().r), 2));
    }
    CHECK(colors.front().r < 220);
    CHECK(colors.front().r > 50);
  }
}

TEST_CASE(
    "black-quad: in green fog a black additive quad changes nothing, a flame dims, and smoke takes the fog") {
  Stage stage;
  stage.scene.setEnvironment({.fog = Fog{kGreen, 0.05f}});
  stage.addBrush({{-30, -30, -1}, {30, 30, 0}, {.color = {0, 0, 200}}});
  const Pixels bare = draw(stage.scene, {}).pixels;
  stage.add({.size = {{2, 2}}, .color = kBlack, .blend = Blend::Add});
  CHECK(difference(bare, draw(stage.scene, {}).pixels) == "");
  stage.add({.position = {-2, -2, 0}, .color = kRed, .blend = Blend::Add});
  stage.add({.position = {2, 2, 0}, .color = {0, 0, 0, 128}});
  CHECK(stage.againstLitReference({}, 2, 0.05) == "");
  // It stands about 19.7 units into the fog, and so keeps exp(-0.985) of its light.
  CHECK(draw(stage.scene, {}).at({-2, -2, 0.6}).r == Near(164.0, 2));
}

TEST_CASE(
    "shafts and shaded fog follow the reference's march, in every mode, and lie before soft things too") {
  Stage stage;
  addCourt(stage);
  stage.add({.position = {1, -3, 0}, .size = {{2, 2}}, .color = {0, 0, 0, 100}, .castsShadows = false});
  const Sun sun{sunFrom(100, 25), {255, 230, 180}};
  for (const Fog& fog : {Fog{kMist, 0.08f, 0.3f, 0, 20, 0.6f, 0}, Fog{kMist, 0.08f, 0, 0, 6, 0, 1}}) {
    for (const Camera& camera : courtCameras()) {
      CAPTURE(fog.shafts, camera.mode, camera.fovDegrees);
      stage.scene.setEnvironment({.ambient = Color{60, 60, 60}, .sun = sun, .fog = fog});
      // The volume has a ray for each 4 by 4 pixels, and those that end inside a thing darken its outline a
      // little. Seen from above, the tall post has 64 pixels round it.
      CHECK(stage.againstLitReference(camera, 5, 5, kFogPicture, 64) == "");
      const Pixels marched = draw(stage.scene, camera, kFogPicture).pixels;
      stage.scene.setEnvironment({.ambient = Color{60, 60, 60},
                                  .sun = sun,
                                  .fog = Fog{fog.color, fog.density, fog.falloff, 0, fog.start}});
      CHECK(
          game::comparePictures(marched, draw(stage.scene, camera, kFogPicture).pixels, {10, 200}).matches ==
          false);
    }
  }
}

TEST_CASE("crawl: shafts stay put in a pan") {
  Stage stage;
  addCourt(stage);
  stage.scene.setEnvironment({.sun = Sun{sunFrom(120, 25)}, .fog = Fog{kMist, 0.2f, 0.3f, 0, 30, 1, 1}});
  for (Camera camera : {Camera{}, Camera{.mode = ProjectionMode::TopDown}}) {
    camera.center = {0.0031, 0.0173, 0};
    const Pixels first = draw(stage.scene, camera).pixels;
    for (int frame = 1; frame <= 5; ++frame) {
      CAPTURE(camera.mode, frame);
      camera.pan({1, 1}, kPicture);
      const glm::ivec2 shared = kPicture - frame;
      CHECK(difference(cut(first, {{0, 0}, shared}),
                       cut(draw(stage.scene, camera).pixels, {{frame, frame}, shared}), 3) == "");
    }
  }
}

TEST_CASE("shafts march the near cascades at the edge of an orthographic frame as in its middle") {
  Scene scene;
  scene.addBrush({{-400, -400, -1}, {400, 400, 0}, {.color = kBlack}});
  // A wide frame, whose sides are further from its middle than the cascades are deep. Its posts are thinner
  // than a texel of the whole-scene map.
  constexpr glm::ivec2 kWide{1280, 120};
  const Camera camera{.mode = ProjectionMode::FreeCinematic, .eyeOffset = {0, -10, 10}};
  for (const float x : {-18.0f, 0.0f, 18.0f}) scene.addBrush({{x - 0.15f, 3, 0}, {x + 0.15f, 3.3f, 4}});
  Environment environment{.sun = Sun{sunFrom(90, 25)},
                          .fog = Fog{kBlack, 0.3f, 1, 0, 20, 1},
                          .shadows = {.resolution = 1024, .viewDistance = 16}};
  scene.setEnvironment(environment);
  const Shot served = drawShowing(Show::Cascades, scene, camera, kWide);
  CHECK(std::ranges::max(served.pixels.data(), {}, &Color::b).b == 0);

  const Shot shot = draw(scene, camera, kWide);
  const auto strip = [&](int left) { return cut(shot.pixels, {{left, 50}, {64, 60}}); };
  CHECK(shot.at({0, -1.5, 0}).r + 20 < shot.at({1, -1.5, 0}).r);
  for (const int left : {32, 1184}) {
    for (int y = 0; y < 60; y += 10)
      CHECK(strip(left).at(32, y).r == Near(static_cast<double>(strip(608).at(32, y).r), 3));
  }

  // The same view shows it when the march does fall through.
  environment.shadows.viewDistance = 0.25f;
  scene.setEnvironment(environment);
  CHECK(drawShowing(Show::Cascades, scene, camera, kWide).pixels.at(640, 60).b > 20);
}

}  // namespace
}  // namespace relief::test
