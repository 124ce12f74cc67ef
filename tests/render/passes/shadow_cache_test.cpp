// Shadows that stay put: under pans, edits, and far from the origin.
#include "gpu/requests.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr ShadowSettings kSmallMaps{.resolution = 512, .lightResolution = 128};

// Tiles, brushes and sprites about `middle`, and a 30-unit tower that is never in view and casts across it.
void addYard(Scene& scene, glm::vec3 middle) {
  scene.setEnvironment(
      {.ambient = Color{70, 70, 90}, .sun = Sun{sunFrom(45, 36)}, .shadows = {.resolution = 1024}});
  const TileLayerId ground = scene.addTileLayer({.grid = {.position = middle}});
  const TileTypeId grass = scene.addTileType({take(scene.addImage(diamond({64, 32}, {200, 200, 200})))});
  for (int i = 0; i < 100 * 100; ++i) scene.setTile(ground, {(i % 100) - 50, (i / 100) - 50}, {grass});
  const ImageId actor = take(scene.addImage(figure({32, 48}, {200, 200, 200})));
  Random random(3);
  for (int i = 0; i < 60; ++i) {
    const glm::vec3 place = middle + glm::round(random.inside({-15, -15, 0}, {15, 15, 0}) * 4.0f) / 4.0f;
    const float before = (place - middle).x - (place - middle).y;
    if (before > -2 && before < 6) continue;  // it would hide the tower's shadow
    if (i % 2 == 0) {
      scene.addBrush({place, place + glm::vec3(0.5f, 1, 1.5f)});
    } else {
      scene.addSprite({.image = actor, .position = place});
    }
  }
  scene.addBrush({middle + glm::vec3(17, 17, 0), middle + glm::vec3(18, 18, 30)});
}

TEST_CASE("crawl: a pan of a pixel a frame moves no shadow, and the tower's stays whole") {
  const glm::vec3 middle = GENERATE(glm::vec3(0), glm::vec3(20'000, -20'000, 0));
  const glm::ivec2 step = GENERATE(glm::ivec2(1, 0), glm::ivec2(-1, 1));
  CAPTURE(middle, step);
  Scene scene;
  addYard(scene, middle);
  // Off the pixel grid, so that no brush's edge runs through a pixel's centre.
  Camera camera{.center = glm::dvec3(middle) + glm::dvec3(0.0031, 0.0173, 0)};
  const Shot first = drawShowing(Show::Shadow, scene, camera);
  const std::vector<CascadeStats> cascades = renderer().stats().cascades;
  REQUIRE(first.count(kBlack) > 5000);
  for (int frame = 1; frame <= 120; ++frame) {
    CAPTURE(frame);
    camera.pan(step, kPicture);
    const Shot shot = drawShowing(Show::Shadow, scene, camera);
    const glm::ivec2 moved = step * frame;
    const glm::ivec2 shared = kPicture - glm::abs(moved);
    REQUIRE(difference(cut(first.pixels, {glm::max(-moved, 0), shared}),
                       cut(shot.pixels, {glm::max(moved, 0), shared}), 3) == "");
    for (std::size_t i = 0; i < cascades.size(); ++i)
      REQUIRE(renderer().stats().cascades.at(i).texelSize == cascades[i].texelSize);
    for (int x = 0; x < kPicture.x; x += 8) {
      const float row = shot.view.worldToPixel(middle).y;
      if (row > 0 && row < static_cast<float>(kPicture.y - 1))
        REQUIRE(shot.pixels.at(x, static_cast<int>(row)) == kBlack);
    }
  }
}

TEST_CASE("far-away: 20,000 tiles from the origin, light and fog are as they are there") {
  const auto shotAt = [](glm::vec3 middle) {
    Stage stage;
    stage.scene.setEnvironment(
        {.ambient = Color{70, 70, 90}, .sun = Sun{}, .fog = Fog{.falloff = 0.5f, .height = middle.z}});
    stage.addBrush({middle - glm::vec3(400, 400, 1), middle + glm::vec3(400, 400, 0)});
    stage.addBrush({middle, middle + glm::vec3(1, 2, 1.5f), {.color = kRed}});
    stage.add({.image = stage.addImage(figure({32, 48}, kGreen)), .position = middle + glm::vec3(2, -2, 0)});
    stage.addLight({.position = middle + glm::vec3(3, -3, 1), .radius = 5});
    return stage.againstLitReference({.center = middle}, 3, 2);
  };
  CHECK(shotAt({0, 0, 0}) == "");
  CHECK(shotAt({20'000, -20'000, 500}) == "");
}

TEST_CASE("slide: moving an orthographic eye 500 units along its axis, either way, changes no pixel") {
  Scene scene;
  addYard(scene, glm::vec3(0));
  Environment environment = scene.environment();
  environment.fog = Fog{.color = {160, 176, 192}, .falloff = 0.3f, .shafts = 0.5f, .shade = 0.5f};
  scene.setEnvironment(environment);
  scene.addLight({.position = {1, -2, 1}, .color = {255, 160, 64}, .intensity = 3});
  scene.addSprite({.position = {2, 1, 0.5f}, .color = {0, 255, 0, 128}});
  const Pixels middle = drawAfresh(scene, freeCamera({1, 0, 0}, 35, 30, 0, 501));
  for (const double distance : {1, 1001})
    CHECK(difference(middle, drawAfresh(scene, freeCamera({1, 0, 0}, 35, 30, 0, distance))) == "");

  // Nor does a game's own matrix, whose eye is then past the centre and inside the scene.
  View view = take(freeCamera({1, 0, 0}, 35, 30, 0, 14).view(kPicture));
  view.projection.matrix[3].z -= 500;
  CHECK(difference(middle, take(renderer().capture(scene, view))) == "");
}

TEST_CASE("a still frame draws no shadow, a pan only its strip, and an edit only what it touches") {
  Scene scene;
  addYard(scene, glm::vec3(0));
  const BrushId crate = scene.addBrush({{1, -3, 0}, {2, -2, 1}});
  Camera camera;
  const FrameStats& stats = renderer().stats();
  draw(scene, camera);
  const std::size_t whole = stats.shadowTexels;
  CHECK(whole >= 2 * 1024 * 1024);
  draw(scene, camera);
  CHECK(stats.shadowTexels == 0);
  CHECK(stats.passes.at(3).name == "shadows");
  CHECK(stats.passes.at(3).drawCalls == 0);

  camera.pan({30, 12}, kPicture);
  draw(scene, camera);
  CHECK(stats.shadowTexels > 0);
  CHECK(stats.shadowTexels < whole / 8);

  const std::vector<CascadeStats> before = stats.cascades;
  scene.updateBrush(crate, {{1, -3, 0.05f}, {2, -2, 1.05f}});
  draw(scene, camera);
  CHECK(stats.shadowTexels > 0);
  CHECK(stats.shadowTexels < whole / 20);
  for (std::size_t i = 0; i < before.size(); ++i) {
    CHECK(stats.cascades.at(i).nearDepth == before[i].nearDepth);
    CHECK(stats.cascades.at(i).texelSize == before[i].texelSize);
  }

  scene.submit({.position = {3, -3, 0}});
  draw(scene, camera);
  CHECK(stats.shadowTexels == 0);
  CHECK(stats.passes.at(3).triangles > 0);
  CHECK(stats.passes.at(3).triangles < 40);
}

TEST_CASE("through any pans, edits and movers, cached shadows equal those drawn afresh") {
  // With few lights each map has a page to itself. Maps that share one may lie elsewhere on it in the other
  // renderer, where the rasteriser rounds their depths otherwise.
  const bool sharesPages = GENERATE(false, true);
  ShadowSettings maps = kSmallMaps;
  if (!sharesPages) maps.lights = 8;
  Scene scene;
  scene.setEnvironment({.ambient = Color{60, 60, 60}, .sun = Sun{sunFrom(200, 35)}, .shadows = maps});
  // These two hold the bounds still, so that both renderers fit the same maps.
  scene.addBrush({{-200, -200, -1}, {200, 200, 0}, {.color = {180, 180, 180}}});
  scene.addBrush({{190, 190, 0}, {191, 191, 4}});
  const ImageId image = take(scene.addImage(figure({32, 48}, kGreen)));
  const TileLayerId layer = scene.addTileLayer({});
  const std::array types{
      TileTypeId::None, scene.addTileType({image, {16, 0}, Shape::Card}),
      scene.addTileType({.image = take(scene.addImage(diamond({64, 32}, kBlue))), .elevation = 1})};
  Random random(5);
  Camera camera;
  const auto near = [&] { return glm::vec3(camera.center) + random.inside({-6, -6, 0}, {6, 6, 0}); };
  const auto anyBrush = [&] {
    const glm::vec3 low = near();
    return Brush{low, low + random.inside({0.2f, 0.2f, 0.2f}, {2, 2, 2}), {.castsShadows = !random.oneIn(5)}};
  };
  const auto anySprite = [&] {
    return Sprite{.image = image, .position = near(), .shape = random.oneIn(4) ? Shape::Box : Shape::Card};
  };
  const auto anyLight = [&] { return Light{.position = near() + glm::vec3(0, 0, 1.5f), .radius = 5}; };
  std::vector<BrushId> brushes{scene.addBrush(anyBrush())};
  std::vector<SpriteId> sprites{scene.addSprite(anySprite())};
  const std::array lights{scene.addLight(anyLight()), scene.addLight(anyLight()), scene.addLight(anyLight())};
  const auto pick = [&](auto& ids) { return ids.begin() + random.below(static_cast<int>(ids.size())); };

  for (int frame = 0; frame < (sharesPages ? 20 : 100); ++frame) {
    CAPTURE(sharesPages, frame);
    if (random.oneIn(3))
      camera.pan(glm::vec2(random.inside({-60, -60, 0}, {60, 60, 0})) * (frame == 50 ? 20.0f : 1.0f),
                 kPicture);
    for (int edit = random.below(frame % 10 == 0 ? 30 : 3); edit > 0; --edit) {
      switch (random.below(8)) {
        case 0: brushes.push_back(scene.addBrush(anyBrush())); break;
        case 1: scene.updateBrush(*pick(brushes), anyBrush()); break;
        case 2: scene.removeBrush(std::exchange(*pick(brushes), scene.addBrush(anyBrush()))); break;
        case 3: sprites.push_back(scene.addSprite(anySprite())); break;
        case 4: scene.updateSprite(*pick(sprites), anySprite()); break;
        case 5: scene.removeSprite(std::exchange(*pick(sprites), scene.addSprite(anySprite()))); break;
        case 6: scene.updateLight(*pick(lights), anyLight()); break;
        default:
          for (int i = 0; i < 20; ++i) scene.setTile(layer, near() * glm::vec3(1, -1, 0), {*pick(types)});
      }
    }
    if (frame % 25 == 24) scene.updateTileLayer(layer, {.castsShadows = frame != 49});
    scene.clearSubmitted();
    for (int mover = frame % 8 < 5 ? random.below(3) : 0; mover > 0; --mover) {
      scene.submit(anySprite());
      scene.submitBrush(anyBrush());
    }
    REQUIRE(difference(drawAfresh(scene, camera), draw(scene, camera).pixels, sharesPages ? 1 : 0) == "");
  }
}

TEST_CASE("a card's shadow follows it when the view turns, and a brush's stays cached") {
  Scene scene;
  scene.setEnvironment({.sun = Sun{sunFrom(200, 35)}, .shadows = {.cascades = 1, .resolution = 512}});
  scene.addBrush({{-4, -4, -1}, {4, 4, 0}});
  scene.addBrush({{-3, -3, 0}, {-2, -2, 3}});
  draw(scene, freeCamera({0, 0, 0}, 0, 30, 40, 30));
  draw(scene, freeCamera({0, 0, 0}, 50, 40, 40, 30));
  CHECK(renderer().stats().shadowTexels == 0);

  scene.addSprite({.image = take(scene.addImage(figure({64, 48}, kGreen)))});
  draw(scene, freeCamera({0, 0, 0}, 0, 30, 40));
  const Camera turned = freeCamera({0, 0, 0}, 50, 40, 40);
  CHECK(difference(drawAfresh(scene, turned), draw(scene, turned).pixels) == "");
}

TEST_CASE("a steady lit frame allocates nothing") {
  Scene scene;
  addYard(scene, glm::vec3(0));
  scene.setEnvironment({.sun = Sun{}, .fog = Fog{.shafts = 1}, .shadows = kSmallMaps});
  const BrushId lift = scene.addBrush({});
  const auto lap = [&] {
    for (int frame = 0; frame < 10; ++frame) {
      const glm::vec3 place(frame, 0, 0);
      scene.clearSubmitted();
      scene.submit({.position = place});
      scene.submitBrush({place - 1.0f, place, {.color = {255, 0, 0, 100}}});
      scene.submitLight({.position = place + 1.0f});
      scene.updateBrush(lift, {-place, 1.0f - place});
      take(renderer().draw(scene, take(Camera{.center = place}.view(kPicture))));
    }
  };
  for (int i = 0; i < 3; ++i) lap();
  const std::size_t before = allocations();
  lap();
  const std::size_t after = allocations();
  CHECK(after == before);
  expectSilentDriver();
}

TEST_CASE("on a GPU, a crowd of moving casters costs a cascade one copy and one pass") {
  Scene scene;
  scene.addBrush({{-40, -40, -1}, {40, 40, 0}});
  scene.setEnvironment({.sun = Sun{}, .shadows = {.cascades = 3}});
  const gpu::Context& context = device().context();
  int binds = 0;
  for (int frame = 0; frame < 3; ++frame) {
    Random random(9);
    scene.clearSubmitted();
    for (int i = 0; i < 60; ++i)
      scene.submit({.position = random.inside({-6, -6, 0}, {6, 6, 0}) +
                                glm::vec3(0.1f * static_cast<float>(frame), 0, 0),
                    .size = {{0.3f, 0.5f}}});
    const int before = gpu::shadowMapBinds(context);
    const Pixels drawn = draw(scene, {}).pixels;
    binds = gpu::shadowMapBinds(context) - before;
    CHECK(difference(drawAfresh(scene, {}), drawn) == "");
  }
  CHECK(binds >= 3);
  if (!device().isSoftware()) CHECK(binds <= 2 * 3);
}

TEST_CASE("a mover is left out of the cascades that cannot show its shadow, and no picture changes") {
  const auto sceneWith = [](const Environment& environment) {
    Scene scene;
    scene.setEnvironment(environment);
    scene.addBrush({{-30, -30, -1}, {30, 30, 0}});
    scene.addBrush({{28, 28, 0}, {29, 29, 4}});
    return scene;
  };
  const int round = GENERATE(0, 1, 2, 3);
  Environment environment{.ambient = Color{60, 60, 60},
                          .sun = Sun{sunFrom(40 + (100 * round), 20 + (15 * round))},
                          .shadows = {.resolution = 1024}};
  if (round == 1) environment.fog = Fog{.shafts = 1};
  Scene moving = sceneWith(environment);
  Scene crowded = sceneWith(environment);
  if (round == 2) {
    for (Scene* scene : {&moving, &crowded})
      scene->addWater({.min = {-9, -9}, .max = {9, 9}, .height = 0.1f});
  }
  Camera camera = round == 3 ? freeCamera({0, 0, 0}, 20, 35, 50, 20) : Camera{.pixelsPerUnit = 16};
  Renderer ofMoving = take(Renderer::create(device()));
  Renderer ofCrowded = take(Renderer::create(device()));
  const auto shadowCalls = [](const Renderer& drawn) {
    return std::ranges::find(drawn.stats().passes, "shadows", &PassStats::name)->drawCalls;
  };
  Random random(round);
  int spared = 0;
  for (int frame = 0; frame < 12; ++frame) {
    CAPTURE(round, frame);
    moving.clearSubmitted();
    crowded.clearSubmitted();
    for (int i = 0; i < 1 + (frame % 2 * 120); ++i) {
      const glm::vec3 low = random.inside({-9, -9, 0}, {9, 9, 1});
      for (Scene* scene : {&moving, &crowded}) scene->submitBrush({low, low + glm::vec3(0.6f, 0.6f, 2)});
    }
    // With so many more inside the far tower, every mover is drawn into every cascade.
    for (int i = 0; i < 300; ++i) crowded.submitBrush({{28.4f, 28.4f, 1}, {28.6f, 28.6f, 2}});
    const View view = take(camera.view(kPicture));
    CHECK(difference(take(ofCrowded.capture(crowded, view)), take(ofMoving.capture(moving, view))) == "");
    spared += shadowCalls(ofMoving) < shadowCalls(ofCrowded) ? 1 : 0;
    // A cascade then serves cells where a mover that it could not show has been.
    if (frame % 2 == 1) camera.pan({7, frame % 4 == 1 ? 70 : -70}, kPicture);
  }
  CHECK((spared > 0) == (round != 2));
}

}  // namespace
}  // namespace relief::test
