// Where the faces of brushes coincide or meet: which one shows, and that no seam does.
#include <algorithm>

#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("brushes on a coarse grid, with many coinciding faces, are ordered as the reference says") {
  for (const unsigned seed : {1, 2, 3}) {
    Stage stage;
    Random random(seed);
    const auto anyColor = [&] {
      return Color{static_cast<std::uint8_t>(random.below(256)), static_cast<std::uint8_t>(random.below(256)),
                   200};
    };
    const auto anyOrder = [&] {
      return static_cast<std::int8_t>(std::array{-128, -1, 0, 0, 0, 1, 127}.at(random.below(7)));
    };
    for (int i = 0; i < 60; ++i) {
      const glm::vec3 low = glm::round(random.inside({-4, -4, -2}, {2, 2, 0}));
      stage.addBrush({low,
                      low + glm::round(random.inside({1, 1, 0}, {3, 3, 2})),
                      {.color = anyColor(),
                       .layer = static_cast<std::int16_t>(i % 20 == 0 ? -1 : 0),
                       .drawOrder = anyOrder()}});
    }
    for (int i = 0; i < 8; ++i) {
      stage.add({.position = glm::round(random.inside({-3, -3, 0}, {3, 3, 2})),
                 .shape = Shape::Flat,
                 .artView = stage.addArtView({}),
                 .color = anyColor(),
                 .drawOrder = anyOrder()});
    }
    std::vector<Camera> cameras = everyMode({0.013, 0.007, 0.011});
    cameras.push_back(freeCamera({0, 0, 0}, 200, -20, 60, 9));
    for (const Camera& camera : cameras) {
      CAPTURE(seed, camera.mode, camera.fovDegrees);
      // A hidden face that ends in a seen one, and is ranked higher in its own plane, can show in a pixel of
      // that edge.
      CHECK(stage.againstLitReference(camera, 1, 0.4, kPicture, 20) == "");
    }
  }
}

TEST_CASE("walls that overlap at their corners, rugs sunk in a floor, and twins in one place are exact") {
  Stage stage;
  stage.addBrush({{-4, -4, -1}, {4, 4, 0}});
  stage.addBrush({{-3.5f, -3, -1}, {0, 0, 0}, {.color = kRed, .drawOrder = 2}});
  stage.addBrush({{-1, -1, -1}, {2, 2, 0}, {.color = kGreen, .drawOrder = 1}});
  stage.addBrush({{1, -3, -1}, {3, -2, 0}, {.color = kMagenta, .drawOrder = -1}});
  stage.addBrush({{-4, 3, 0}, {4, 4, 2}, {.color = kBlue}});
  stage.addBrush({{-4, -4, 0}, {-3, 4, 2}, {.color = kCyan}});
  stage.addBrush({{2, -1, 0}, {3, 0, 1}, {.color = kYellow, .drawOrder = 1}});
  stage.addBrush({{2, -1, 0}, {3, 0, 1}, {.color = kMagenta}});
  for (const Camera& camera : everyMode({0.013, 0.007, 0.011})) {
    CAPTURE(camera.mode, camera.fovDegrees);
    CHECK(stage.againstReference(camera, 1, 0.15) == "");
  }
}

TEST_CASE("under perspective, a floor that runs to the horizon does not disturb the ties of what is near") {
  Stage stage;
  stage.addBrush({{-4000, -4000, -1}, {4000, 4000, 0}});
  stage.addBrush({{-5, 4, 0}, {5, 5, 4}, {.color = kBlue}});
  Random random(4);
  for (int i = 0; i < 60; ++i) {
    const glm::vec3 low = random.inside({-4, 4, 0.1f}, {3, 4, 2});
    const Color color{static_cast<std::uint8_t>(4 * i), 200, 0};
    stage.addBrush({low,
                    low + random.inside({0.3f, 1.5f, 0.3f}, {1, 1.5f, 1.5f}),
                    {.color = color, .drawOrder = static_cast<std::int8_t>(random.below(9) - 4)}});
  }
  CHECK(stage.againstLitReference(freeCamera({0, 4, 1}, 25, 15, 40), 1, 0.4, kPicture, 20) == "");
}

TEST_CASE("a face that another brush covers comes back when that moves, goes, or is cut away") {
  Scene scene;
  const Camera side{.mode = ProjectionMode::SideView};
  scene.addBrush({{0, 0, 0}, {1, 1, 1}, {.color = kRed}});
  const Brush cover{{-1, -1, -1}, {2, 0, 2}, {.color = kGreen}};
  const BrushId first = scene.addBrush(cover);
  const BrushId second = scene.addBrush(cover);
  scene.removeBrush(first);
  CHECK(draw(scene, side).count(kRed) == 0);
  Camera cutting = freeCamera({0, 0, 0}, 0, 0, 0);
  cutting.nearDistance = 13.5f;
  CHECK(draw(scene, cutting).count(kRed) == 32 * 32);
  scene.updateBrush(second, {{-1, -1, 0.5f}, cover.max, cover.finish});
  CHECK(draw(scene, side).count(kRed) == 32 * 16);
  scene.updateBrush(second, {cover.min, cover.max, {.color = kGreen, .layer = -1}});
  CHECK(draw(scene, side).count(kRed) == 32 * 32);
  scene.updateBrush(second, cover);
  scene.removeBrush(second);
  CHECK(draw(scene, side).count(kRed) == 32 * 32);
}

TEST_CASE("coinciding faces follow drawOrder at every pixel, whatever their size and the order of adding") {
  const float half = GENERATE(5.0f, 400.0f, 30'000.0f);
  const std::array brushes{Brush{{-half, -half, -1}, {half, half, 0.1f}, {.color = kRed, .drawOrder = -3}},
                           Brush{{-half, -1, -7}, {half, 1, 0.1f}, {.color = kGreen}},
                           Brush{{-0.3f, -0.3f, 0.09f}, {0.3f, 0.3f, 0.1f}, {.color = kBlue, .drawOrder = 1}},
                           Brush{{1.5f, -0.5f, 0}, {2, 0.5f, 0.1f}, {.color = kYellow, .drawOrder = -1}},
                           Brush{{-2, -3, 0}, {-1, -2, 0.08f}, {.color = kYellow, .drawOrder = 127}}};
  for (const Camera& camera : {Camera{}, Camera{.pixelsPerUnit = 500}, freeCamera({0, 0, 0}, 33, 5, 0),
                               freeCamera({0, 0, 0}, 33, 35, 40), freeCamera({0, 0, 0}, 80, 4, 70, 5)}) {
    CAPTURE(half, camera.mode, camera.fovDegrees, camera.pixelsPerUnit);
    // Layers give the same order by other means.
    Scene layered;
    for (Brush brush : std::span(brushes).first(3)) {
      brush.finish.layer = std::int16_t{brush.finish.drawOrder};
      if (brush.finish.drawOrder >= 0) brush.min.z = brush.max.z;
      layered.addBrush(brush);
    }
    const Shot expected = draw(layered, camera);
    REQUIRE(expected.count(kBlue) > 20);
    std::array order{0, 1, 2, 3, 4};
    for (int turn = 0; turn < 8; ++turn) {
      Scene scene;
      for (const int index : order) {
        Brush brush = brushes.at(index);
        if (index == 1) brush.min.z = brush.max.z;
        scene.addBrush(brush);
      }
      CHECK(difference(expected.pixels, draw(scene, camera).pixels) == "");
      for (int skip = 0; skip < 17; ++skip) std::ranges::next_permutation(order);
    }
  }
}

TEST_CASE("a rug wins all of its pixels on a floor whose corners are so far away that they round coarsely") {
  Scene scene;
  Scene alone;
  scene.addBrush({{-30'000.3f, -29'000.7f, -1}, {31'000.1f, 32'000.9f, 0.1f}, {.color = kRed}});
  for (Scene* one : {&scene, &alone})
    one->addBrush({{-3, -3, 0.1f}, {3, 3, 0.1f}, {.color = kGreen, .drawOrder = 1}});
  for (int turn = 0; turn < 24; ++turn) {
    CAPTURE(turn);
    const Camera camera = freeCamera({0, 0, 0}, 37 * turn, 12 + turn, 80, 6 + turn);
    CHECK(draw(scene, camera).count(kGreen) == draw(alone, camera).count(kGreen));
  }
}

TEST_CASE("in one plane, a sprite shows over a tile over a brush, unless drawOrder says otherwise") {
  Stage stage;
  const TileLayerId layer = stage.addIsoLayer();
  const ImageId tile = stage.addImage(diamond({64, 32}, kGreen));
  for (int x = -3; x < 3; ++x) stage.setTile(layer, {x, 0}, {tile});
  stage.add({.position = {0, -0.5f, 0},
             .pivot = {0.5f, 0.5f},
             .shape = Shape::Flat,
             .artView = stage.addArtView({}),
             .color = kBlue});
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = kRed}});
  stage.addBrush({{-2.5f, -3, -1}, {-1.5f, 3, 0}, {.color = kCyan}});
  stage.addBrush({{0.2f, -3, -1}, {1.5f, 3, 0}, {.color = kYellow, .drawOrder = 1}});
  stage.addBrush({{2, -3, 0}, {2.5f, 3, 0.005f}, {.color = kMagenta, .drawOrder = -5}});
  for (const Camera& camera : {Camera{.center = {0.01, 0, 0}}, freeCamera({0, 0, 0}, 30, 40, 35)})
    CHECK(stage.againstReference(camera, 1, 0.4) == "");
}

TEST_CASE("the later of two brushes shows, through edits, and a submitted one is later than any kept") {
  Scene scene;
  const Camera camera{.mode = ProjectionMode::TopDown};
  const BrushId first = scene.addBrush({{5, 5, 0}, {6, 6, 1}, {.color = kRed}});
  const BrushId second = scene.addBrush({{-1, -1, 0}, {1, 1, 1}, {.color = kGreen}});
  scene.addBrush({{0, 0, 0}, {2, 2, 1}, {.color = kBlue}});
  scene.updateBrush(first, {{-2, -2, 0}, {3, 3, 1}, {.color = kRed}});
  CHECK(draw(scene, camera).count(kGreen) == 3 * 32 * 32);
  CHECK(draw(scene, camera).count(kBlue) == 4 * 32 * 32);
  scene.submitBrush({{0, 0, 0}, {1, 1, 1}, {.color = kYellow}});
  scene.removeBrush(second);
  scene.addBrush({{-1, -1, 0}, {1, 1, 1}, {.color = kCyan}});
  CHECK(draw(scene, camera).count(kYellow) == 32 * 32);
  scene.clearSubmitted();
  CHECK(draw(scene, camera).count(kCyan) == 4 * 32 * 32);
  CHECK(misuseOf([&] { scene.removeBrush(second); }) == "StaleBody");
}

TEST_CASE("a floor of 40,000 brushes has no cracks and is culled, and what stands on it does not sink") {
  Scene scene({.background = kMagenta});
  for (int i = 0; i < 200 * 200; ++i) {
    const glm::vec3 low(glm::ivec3((i % 200) - 100, (i / 200) - 100, -1));
    scene.addBrush({low * 0.3f, (low + 1.0f) * 0.3f, {.color = {static_cast<std::uint8_t>(i % 7), 0, 0}}});
  }
  scene.addSprite({.color = kGreen});
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 33, 50, 30)}) {
    const Shot shot = draw(scene, camera);
    CHECK(shot.count(kMagenta) == 0);
    CHECK(shot.count(kGreen) >= 32 * 32);
    CHECK(renderer().stats().meshes < 2500);
    CHECK(sceneDrawCalls() == 2);
  }
}

TEST_CASE("tiles on a roof leave the foot of its walls where it is") {
  Scene scene;
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{-1, -1, 0}, {2, 2, 2}, {.color = kRed}});
  const Camera camera{.center = {0.013, 0.007, 0}};
  const Shot bare = draw(scene, camera);
  const TileTypeId tile = scene.addTileType({take(scene.addImage(diamond({64, 32}, kRed)))});
  for (int layer = 0; layer < 6; ++layer)
    scene.setTile(scene.addTileLayer({.grid = {.position = {0, 0, 2}}}), {0, 0}, {tile});
  CHECK(difference(bare.pixels, draw(scene, camera).pixels, 0, 2) == "");
}

TEST_CASE("no side of a slab shows at the seams of a floor, under tiles or with a cutaway") {
  for (int kind = 0; kind < 8; ++kind) {
    const bool hasCutaway = (kind & 1) != 0;
    const bool hasTiles = (kind & 2) != 0;
    const bool isEven = (kind & 4) != 0;  // Each side that lies inside the floor is then covered by one slab.
    Scene scene;
    scene.setEnvironment({.ambient = kBlack, .sun = Sun{.direction = {0, 0, -1}, .shadows = false}});
    for (const float y : {-20.0f, 0.0f}) {
      const float seam = isEven || y < 0 ? 0 : 1.5f;
      scene.addBrush({{-20, y, -1}, {seam, y + 20, 0}});
      scene.addBrush({{seam, y, -1}, {20, y + 20, 0}});
    }
    if (hasCutaway) scene.submitCutaway({.position = {0, 0, 0}, .radius = 2});
    const TileTypeId tile = scene.addTileType({take(scene.addImage(diamond({64, 32}, kGreen)))});
    for (int layer = 0; hasTiles && layer < 3; ++layer)
      scene.setTile(scene.addTileLayer({}), {-2, 1}, {tile});
    for (const Camera& camera : {Camera{.center = {0.013, 0, 0}}, freeCamera({0, 0, 0}, 30, 40, 0),
                                 freeCamera({0, 0, 0}, 200, 20, 0), freeCamera({0, 0, 0}, 30, 50, 40)}) {
      CAPTURE(hasCutaway, hasTiles, isEven, camera.eyeOffset.z, camera.fovDegrees);
      const Shot shot = draw(scene, camera);
      REQUIRE(shot.at({1, -2, 0}) != kBlack);
      // Where one slab's corner lies on another's edge, rounding can open a pixel between them.
      CHECK(shot.count(kBlack) <= (isEven ? 0 : 4));
    }
  }
}

}  // namespace
}  // namespace relief::test
