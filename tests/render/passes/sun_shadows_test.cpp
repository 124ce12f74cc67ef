// The sun's shadows against the reference, and which cascade serves a pixel.
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::ivec2 kScreen{1280, 720};
constexpr float kTallest = 4;

void addTown(Stage& stage) {
  stage.addBrush({{-400, -400, -1}, {400, 400, 0}});
  Random random(7);
  for (int i = 0; i < 16'000; ++i) {
    const glm::vec3 low = random.inside({-396, -396, 0}, {392, 392, 0});
    // Posts, walls, huts, and roofs with nothing under them.
    const glm::vec3 size = i % 4 < 2 ? std::array{glm::vec3(0.25f, 0.25f, 3), glm::vec3(4, 0.3f, 2)}.at(i % 4)
                                     : random.inside({0.5f, 0.5f, 0.3f}, {3, 3, kTallest});
    stage.addBrush({low + glm::vec3(0, 0, i % 8 == 3 ? 0.9f * size.z : 0), low + size});
  }
}

TEST_CASE(
    "on an 800 by 800 level, ground away from a shadow's edge is wrong on under 0.5% of the shadowed area") {
  Stage stage;
  addTown(stage);
  const std::vector<std::pair<Camera, glm::vec3>> shots{
      {{.center = {301.3, -250.1, 0}}, {-1, 0.4f, -1}},
      {{.center = {-120, 77.7, 0}}, sunFrom(160, 12)},
      {{.center = {0, 0, 0}}, sunFrom(45, 75)},
      {{.mode = ProjectionMode::TopDown, .center = {55, 340, 0}}, sunFrom(250, 30)},
      {freeCamera({-300, -300, 0}, 70, 25, 0, 500), sunFrom(300, 40)},
      {freeCamera({200, 10, 0}, 20, 45, 35, 36), sunFrom(20, 35)}};
  for (const auto& [camera, direction] : shots) {
    CAPTURE(camera.center, direction);
    stage.scene.setEnvironment({.sun = Sun{direction}});
    const GroundShadows ground = groundShadows(stage, camera, kScreen, kTallest, 3);
    UNSCOPED_INFO(ground.wrong << " of " << ground.shadowed);
    CHECK(ground.shadowed > 10'000);
    CHECK(ground.wrong < ground.shadowed / 200);
  }

  SECTION("which the whole-scene map alone is far from") {
    stage.scene.setEnvironment({.sun = Sun{}, .shadows = {.cascades = 1}});
    const GroundShadows ground = groundShadows(stage, {}, kScreen, kTallest, 3);
    CHECK(ground.wrong > ground.shadowed / 10);
  }
}

// The comparisons with the reference forgive a rim of pixels round each edge, where this gap would hide.
TEST_CASE("a shadow starts at its caster's foot, with no lit gap") {
  for (const int softness : {0, 1, 2}) {
    for (const double height : {20.0, 45.0, 65.0}) {
      for (const float lift : {0.0f, 0.2f}) {
        CAPTURE(softness, height, lift);
        Scene scene;
        scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
        scene.addBrush({{-0.25f, -2, lift}, {0, 2, 2}});
        scene.setEnvironment({.sun = Sun{sunFrom(180, height)}, .shadows = {.softness = softness}});
        // The sun is in the west, so the pixels just east of the wall's foot are those in question.
        const Shot shot =
            drawShowing(Show::Shadow, scene, {.mode = ProjectionMode::TopDown, .center = {0.001, 0, 0}});
        int brightest = 0;
        for (int x = 0; x < 3; ++x)
          brightest = std::max<int>(brightest, shot.pixels.at((kPicture.x / 2) + x, kPicture.y / 2).r);
        // A wall that floats lets a low sun in under it, which shows that this would see a gap.
        if (lift == 0) CHECK(brightest <= 25);
        if (lift > 0 && height < 30) CHECK(brightest > 200);
      }
    }
  }
}

TEST_CASE("equal slabs serve an orthographic frame from edge to edge, and none of it falls through") {
  Stage stage;
  addTown(stage);
  for (const int cascades : {2, 3, 4}) {
    CAPTURE(cascades);
    stage.scene.setEnvironment({.sun = Sun{}, .shadows = {.cascades = cascades, .resolution = 512}});
    const Camera camera{.center = {17, 4, 0}, .pixelsPerUnit = 8};
    const Shot shot = drawShowing(Show::Cascades, stage.scene, camera);
    const std::vector<CascadeStats> slabs = renderer().stats().cascades;
    REQUIRE(std::ssize(slabs) == cascades);
    const std::array colors{kRed, kGreen, kBlue, kYellow};
    CHECK(shot.count(colors.at(cascades - 1)) == 0);

    // On the ground a row has one depth. A pixel that is not on the ground is nearer.
    const glm::dvec3 axis = reference::isoFrame(30).away;
    std::vector<int> served(colors.size());
    int blended = 0;
    for (int y = 0; y < kPicture.y; ++y) {
      const double depth = glm::dot(take(shot.view.pixelToWorld({0, y + 0.5f}, {{0, 0, 1}, 0})), axis);
      const auto slab =
          std::ranges::upper_bound(slabs.begin(), slabs.end() - 1, depth, {}, &CascadeStats::farDepth) -
          slabs.begin();
      const bool fades =
          slab > 0 && depth < slabs[slab].nearDepth + ((slabs[slab].farDepth - slabs[slab].nearDepth) / 8);
      const Shot row{shot.view, cut(shot.pixels, {{0, y}, {kPicture.x, 1}})};
      if (fades) {
        blended += row.count(colors.at(slab)) + row.count(colors.at(slab - 1)) < kPicture.x / 2 ? 1 : 0;
      } else {
        CHECK(row.count(colors.at(slab)) > kPicture.x / 2);
        ++served[slab];
      }
    }
    for (int slab = 0; slab < cascades - 1; ++slab) CHECK(served[slab] > 40);
    CHECK(blended >= 8 * (cascades - 2));
  }
}

TEST_CASE("past viewDistance the near cascades stay on the view's centre, and the last serves the rest") {
  Scene scene;
  scene.addBrush({{-400, -400, -1}, {400, 400, 0}});
  scene.addBrush({{300, 300, 0}, {302, 302, 200}});
  scene.setEnvironment({.sun = Sun{}, .shadows = {.resolution = 256, .viewDistance = 20}});
  const Shot shot = drawShowing(Show::Cascades, scene, {.pixelsPerUnit = 4});
  CHECK(shot.at({3, -3, 0}) == kRed);
  CHECK(shot.at({-4, 4, 0}) == kGreen);
  CHECK(shot.at({-30, 30, 0}) == kBlue);
  CHECK(shot.at({38, -38, 0}) == kBlue);
}

TEST_CASE("under perspective the first cascade is nearest the eye, and finest") {
  Stage stage;
  addTown(stage);
  stage.scene.setEnvironment({.sun = Sun{}, .shadows = {.resolution = 512}});
  const Shot shot = drawShowing(Show::Cascades, stage.scene, freeCamera({0, 0, 0}, 0, 22, 50, 20));
  CHECK(shot.pixels.at(160, 235) == kRed);
  CHECK(shot.count(kGreen) > 1000);
  CHECK(shot.count(kBlue) > 1000);
  const std::vector<CascadeStats>& cascades = renderer().stats().cascades;
  CHECK(cascades.at(0).texelSize < cascades.at(1).texelSize / 2);
  CHECK(cascades.at(1).texelSize < cascades.at(2).texelSize / 2);
}

TEST_CASE("open ground and lit walls have no acne, with any filter and any sun") {
  Scene scene;
  scene.addBrush({{-400, -400, -1}, {400, 400, 0}});
  scene.addBrush({{-1, -1, 0}, {0, 3, 2}});
  for (const int softness : {0, 1, 3}) {
    for (const double height : {2, 10, 45, 80}) {
      CAPTURE(softness, height);
      scene.setEnvironment(
          {.sun = Sun{sunFrom(-20, height)}, .shadows = {.resolution = 512, .softness = softness}});
      const Shot shot = drawShowing(Show::Shadow, scene, {});
      CHECK(cut(shot.pixels, {{0, 150}, {320, 90}}) == Pixels({320, 90}, kWhite));
      for (int i = 0; i < 100; ++i) CHECK(shot.at({0, -0.5 + (0.03 * i), 0.3 + (0.015 * i)}) == kWhite);
    }
  }
}

TEST_CASE("a shadow has a soft edge that `softness` widens, and no gap at the foot of a thin wall") {
  Scene scene;
  scene.addBrush({{-400, -400, -1}, {400, 400, 0}});
  scene.addBrush({{0, -2, 0}, {0.02f, 2, 2}});
  int narrower = 0;
  for (const int softness : {0, 1, 2, 3}) {
    scene.setEnvironment(
        {.sun = Sun{sunFrom(160, 45)}, .shadows = {.resolution = 256, .softness = softness}});
    const Shot shot = drawShowing(Show::Shadow, scene, {.mode = ProjectionMode::TopDown});
    const int soft = (kPicture.x * kPicture.y) - shot.count(kWhite) - shot.count(kBlack);
    CHECK(soft > narrower + 100);
    narrower = soft;
  }
  for (const double height : {10, 45, 70}) {
    CAPTURE(height);
    scene.setEnvironment({.sun = Sun{sunFrom(0, height)}});
    const Shot shot = drawShowing(Show::Shadow, scene, freeCamera({0, 0, 0}, -60, 50, 0), kScreen);
    CHECK(shot.at({-0.05, 0, 0}).r < 64);
    CHECK(shot.at({-0.1, 0, 0}).r < 4);
  }
}

TEST_CASE(
    "an empty scene, no height, and a sun straight down, level, from below or along the view are harmless") {
  Scene empty({.background = {1, 2, 3}});
  empty.setEnvironment({.sun = Sun{}, .fog = Fog{.shafts = 1}});
  CHECK(draw(empty, {}).count({1, 2, 3}) == kPicture.x * kPicture.y);
  CHECK(renderer().stats().cascades.empty());

  Stage stage;
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = {200, 200, 200}}});
  stage.addBrush({{-1, -1, 1}, {1, 1, 2}, {.color = {250, 150, 100}}});
  stage.addBrush({{-4, -2, 0}, {-3, 2, 3}, {.color = {100, 150, 250}}});
  for (const Camera& camera : everyMode()) {
    const glm::vec3 axis = viewerOf(camera).frame.away;
    for (const glm::vec3 direction :
         {glm::vec3(0, 0, -1), {-1, 0, 0}, {0, 1, 0}, {0.3f, 0.4f, 1}, axis, -axis}) {
      CAPTURE(camera.mode, camera.fovDegrees, direction);
      stage.scene.setEnvironment({.ambient = Color{60, 60, 60}, .sun = Sun{direction}});
      CHECK(stage.againstLitReference(camera, 2, 2) == "");
    }
  }
  take(renderer().draw(stage.scene, take(Camera{}.view({100, 0}))));
  CHECK(draw(stage.scene, {}, {100, 1}).count(kBlack) == 0);
}

}  // namespace
}  // namespace relief::test
