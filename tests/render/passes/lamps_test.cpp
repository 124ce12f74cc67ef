// The atlas of the lamps' shadows, shadows that fade, and lamps in fog.
#include "support/levels.hpp"
#include "support/points.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("lamps: 256 of them stay in their huts, in an atlas of at most 64 MB that is drawn once") {
  Scene scene;
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  const auto middleOf = [](int hut) { return glm::vec3(glm::vec2(hut % 16, hut / 16) * 2.0f - 15.0f, 0); };
  for (int hut = 0; hut < 256; ++hut) {
    const glm::vec3 middle = middleOf(hut);
    for (const float side : {-0.55f, 0.45f}) {
      scene.addBrush({middle + glm::vec3(side, -0.55f, 0), middle + glm::vec3(side + 0.1f, 0.55f, 1)});
      scene.addBrush({middle + glm::vec3(-0.55f, side, 0), middle + glm::vec3(0.55f, side + 0.1f, 1)});
    }
    scene.addLight({.position = middle + glm::vec3(0, 0, 0.5f), .radius = 1.6f});
  }
  const Camera camera{.mode = ProjectionMode::TopDown, .pixelsPerUnit = 10};
  const auto leaks = [&] {
    const Shot shot = draw(scene, camera, {330, 330});
    int count = 0;
    for (int hut = 0; hut < 256; ++hut) {
      CHECK(shot.at(middleOf(hut)).r > 200);
      count += shot.at(middleOf(hut) + glm::vec3(0.75f, 0.05f, 0)) != kBlack ? 1 : 0;
    }
    return count;
  };
  CHECK(leaks() == 0);
  const FrameStats first = renderer().stats();
  CHECK(first.lightShadowBytes <= std::size_t{64} << 20);
  CHECK(leaks() == 0);
  CHECK(renderer().stats().drawCalls < first.drawCalls / 100);
  scene.setEnvironment({.shadows = {.lights = 100}});
  CHECK(leaks() >= 156);
}

TEST_CASE("lamps: a shadow fades with its caster, under the sun and under a lamp") {
  const bool isLamp = GENERATE(false, true);
  const std::string kind = GENERATE("sprite", "mesh", "tile", "splats");
  const auto lightBehind = [&](std::uint8_t alpha) {
    Scene scene;
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
    if (isLamp) scene.addLight({.position = {-2, 2, 4}, .radius = 20});
    if (!isLamp) scene.setEnvironment({.sun = Sun{{1, -1, -1}}});
    const glm::mat4 slab{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0.1f, 0, 0, 0, 1.95f, 1};
    const Color color{255, 0, 0, alpha};
    if (kind == "mesh") scene.addInstance({scene.addMesh(meshOf(Primitive::Cube)), slab, {.color = color}});
    if (kind == "sprite") scene.addSprite({.size = glm::vec2(3, 3), .color = color});
    if (kind == "splats") addBall(scene, {0, 0, 2}, kRed, 0.8f, {.color = color, .castsShadows = true});
    if (kind == "tile") {
      const TileType wall{.image = take(scene.addImage(Pixels({128, 140}, kWhite))),
                          .offset = {-32, 0},
                          .shape = Shape::Card};
      scene.setTile(scene.addTileLayer({.grid = {.position = {-0.5, 0.5, 0}}, .color = color}), {0, 0},
                    {scene.addTileType(wall)});
    }
    const Shot shot = draw(scene, {});
    double sum = 0;
    for (int i = 0; i < 400; ++i)
      sum += linearLightOf(shot.at({1.6 + (0.03 * (i % 20)), -2.2 + (0.0015 * i), 0})).g;
    return sum;
  };
  const double open = lightBehind(0);
  for (const int alpha : {255, 200, 136, 120, 40}) {
    CAPTURE(isLamp, kind, alpha);
    CHECK(1 - (lightBehind(static_cast<std::uint8_t>(alpha)) / open) == Near(alpha / 255.0, 0.03));
  }
}

TEST_CASE("lamps: a trunk casts however near the torch comes") {
  Pixels tree({32, 48});
  for (int y = 0; y < 48; ++y) {
    for (int x = 0; x < 32; ++x) tree.at(x, y) = y < 24 || std::abs(x - 15.5) < 4 ? kGreen : kTransparent;
  }
  Scene scene;
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addSprite({.image = take(scene.addImage(tree)), .size = glm::vec2(2, 3)});
  const LightId torch = scene.addLight({});
  for (const float gap : {2.0f, 1.1f, 0.7f, 0.45f}) {
    CAPTURE(gap);
    scene.updateLight(torch, {.position = {gap, 0, 0.8f}, .radius = 7});
    const Shot shot = draw(scene, {});
    CHECK(shot.at({-3, 0, 0}) == kBlack);
    CHECK(shot.at({gap + 1, -1, 0}).r > 100);
  }
}

TEST_CASE("scatter: the fog adds the integral of density, transmittance and the light that arrives") {
  const bool hasBlocker = GENERATE(false, true);
  Stage stage;
  const Fog fog{.color = kBlack, .density = 0.1f, .start = 6};
  stage.scene.setEnvironment({.fog = fog});
  stage.addBrush({{-20, 5, -20}, {20, 6, 20}, {.color = kBlack}});
  if (hasBlocker) stage.addBrush({{0.5f, -0.6f, -0.6f}, {0.6f, 0.6f, 0.6f}});
  const Light lamp{.intensity = 0.8f, .radius = 4, .scatter = 1.5f};
  stage.addLight(lamp);
  for (const Camera& camera :
       {Camera{.mode = ProjectionMode::SideView}, freeCamera({0, 0, 0}, 0, 0, 40, 8)}) {
    const reference::World world = stage.worldFor(camera);
    const reference::Viewer viewer = viewerOf(camera);
    const Shot shot = draw(stage.scene, camera);
    for (const double x : {-3.0, -1.5, -0.3, 1.5, 2.5}) {
      CAPTURE(hasBlocker, camera.fovDegrees, x);
      const glm::dvec3 start = camera.fovDegrees > 0 ? camera.eyeOffset : glm::dvec3(x, -fog.start, 0);
      const glm::dvec3 way = glm::normalize(glm::dvec3(x, 0, 0) - start);
      constexpr double kStep = 0.01;
      double wanted = 0;
      for (int i = 0; i < 1500; ++i) {
        const glm::dvec3 point = start + way * (i * kStep);
        const double distance = glm::length(point);
        if (distance > lamp.radius ||
            reference::Optics{world, viewer}.isBlocked(point, -point / distance, distance))
          continue;
        wanted += fog.density * std::exp(-fog.density * i * kStep) * kStep *
                  std::pow(1 - std::pow(distance / lamp.radius, 2), 2);
      }
      double shown = 0;
      for (int i = -2; i <= 2; ++i) shown += linearLightOf(shot.at({x, 0, i * 0.03})).r / 5;
      CHECK(shown == Near(wanted * lamp.scatter * lamp.intensity, 0.008));
    }
  }
}

TEST_CASE("fog: it covers the background only where it is asked to") {
  const std::string scene =
      R"("background": "#000000", "view": {"mode": "side"}, "brushes": [{"min": [-1, 0, -1], "max": [1, 4, 1], "color": "#000000"}],
    "fog": {"density": 0.1, "start": 2)";
  CHECK(drawLevel(levelWith(scene + "}")).at({3, 0, 0}) == kBlack);
  const Shot shot = drawLevel(levelWith(scene + R"(, "background": true})"));
  CHECK(linearLightOf(shot.at({0, 0, 0})).r == Near(1 - std::exp(-0.2), 0.005));
  CHECK(linearLightOf(shot.at({3, 0, 0})).r == Near(1 - std::exp(-0.6), 0.01));
}

TEST_CASE("fog: shafts show against the background, where a roof does not shade the air") {
  const Shot shot = drawLevel(levelWith(R"("background": "#000000", "view": {"mode": "side"},
      "sun": {"direction": [0, 0, -1]}, "ambient": "#000000",
      "brushes": [{"min": [-9, -4, -9], "max": [9, 4, -8]}, {"min": [-9, -4, 5], "max": [0, 4, 6]}],
      "fog": {"color": "#000000", "density": 0.1, "start": 4, "shafts": 0.6, "background": true})"));
  CHECK(linearLightOf(shot.at({3, 0, 0})).r > 0.15);
  CHECK(linearLightOf(shot.at({-3, 0, 0})).r < 0.02);
}

TEST_CASE("a plain lit frame runs no pass and keeps no memory for the looks that are off") {
  Renderer own = take(Renderer::create(device()));
  take(own.draw(take(levelWith(R"("sun": {}, "brushes": [{"min": [0, 0, 0], "max": [1, 1, 1]}])")).scene,
                take(Camera{}.view(kPicture))));
  const FrameStats& stats = own.stats();
  CHECK(stats.passes.size() == 9);
  CHECK(stats.mirrors + stats.probes + stats.probeRays + stats.lightShadowBytes == 0);
}

TEST_CASE("lamps: each keeps its shadow as others come and the atlas grows") {
  Scene scene;
  scene.setEnvironment({.shadows = {.lightResolution = 128}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  for (int i = 0; i < 12; ++i) {
    const glm::vec3 place(glm::vec2(i % 4, i / 4) * 2.4f - glm::vec2(3.6f, 2.4f), 0);
    scene.addBrush({place + glm::vec3(0.2f, -0.2f, 0), place + glm::vec3(0.3f, 0.2f, 1)});
  }
  const Camera above{.mode = ProjectionMode::TopDown};
  for (int i = 0; i < 12; ++i) {
    CAPTURE(i);
    scene.addLight(
        {.position = {glm::vec2(i % 4, i / 4) * 2.4f - glm::vec2(3.6f, 2.4f), 0.4f}, .radius = 1.1f});
    const Shot shot = draw(scene, above);
    CHECK(shot.at({-3, -2.4, 0}) == kBlack);
    CHECK(shot.at({-4, -2.4, 0}).r > 50);
  }
}

TEST_CASE("a lamp on the seam of two brushes of a wall does not shine through") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack});
  scene.addBrush({{-5, -5, -1}, {5, 5, 0}});
  scene.addBrush({{-5, 0, 0}, {0, 0.1f, 3}});
  scene.addBrush({{0, 0, 0}, {5, 0.1f, 3}});
  scene.addLight({.position = {0, 0, 1}, .intensity = 3});
  const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown});
  CHECK(shot.at({0, -1, 0}).r > 100);
  CHECK(Shot{shot.view, cut(shot.pixels, {shot.view.worldToPixel({-2, 2.3, 0}), {128, 64}})}.count(kBlack) ==
        128 * 64);
}

TEST_CASE("a lamp shines out of a brush that has an effect") {
  const auto floorBeside = [](bool hasEffect) {
    Scene scene;
    scene.setEnvironment({.ambient = kBlack});
    scene.addBrush({{-5, -5, -1}, {5, 5, 0}});
    Brush lantern{{-0.2f, -0.2f, 0.8f}, {0.2f, 0.2f, 1.2f}};
    if (hasEffect)
      lantern.finish.effect = scene.addEffect(
          {.name = "glow", .code = "void effect(inout Pixel pixel) { pixel.emission = vec3(1.0); }"});
    scene.addBrush(lantern);
    scene.addLight({.position = {0, 0, 1}});
    return draw(scene, {.mode = ProjectionMode::TopDown}).at({1, 0, 0});
  };
  CHECK(floorBeside(false).r > 50);
  CHECK(floorBeside(true) == floorBeside(false));
}

}  // namespace
}  // namespace relief::test
