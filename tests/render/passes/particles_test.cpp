// How particles look.
#include <glm/ext/matrix_transform.hpp>
#include <relief/game/golden.hpp>

#include "support/points.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

const Camera kSideCamera{.mode = ProjectionMode::SideView};

Shot drawOne(const Emitter& emitter, const Camera& camera = kSideCamera, int steps = 0) {
  Scene scene;
  scene.addEmitter(emitter);
  runSteps(scene, steps);
  return draw(scene, camera);
}

Emitter changed(Emitter emitter, auto change) {
  change(emitter);
  return emitter;
}

TEST_CASE(
    "a particle is a square about its position that faces the view axis, in the middle and in a corner") {
  for (const Camera& camera : everyMode()) {
    if (camera.fovDegrees > 0) continue;
    const View view = take(camera.view(kPicture));
    for (const glm::vec2 pixel : {glm::vec2(160, 120), glm::vec2(30, 210)}) {
      const WorldRay ray = view.projection.screenToWorldRay(view.pixelToNdc(pixel));
      const Shot shot = drawOne(stillParticle(ray.origin + ray.direction * 7.0f, kRed), camera);
      CAPTURE(camera.mode, pixel);
      CHECK(shot.count(kRed) == 32 * 32);
      CHECK(shot.boundsOf(kRed).origin == glm::ivec2(pixel) - 16);
    }
  }
  // With a field of 90 degrees, a unit at depth 6 takes 20 pixels. What is behind the eye is not drawn.
  CHECK(drawOne(stillParticle({3, 0, 2}, kRed), freeCamera({0, 0, 0}, 0, 0, 90, 6)).count(kRed) == 20 * 20);
  CHECK(drawOne(stillParticle({0, -6.5f, 0}, kRed), freeCamera({0, 0, 0}, 0, 0, 90, 6)).count(kRed) == 0);
}

TEST_CASE("it is stretched along its velocity, lies level on the ground, or spins") {
  const Emitter square = stillParticle({0, 0, 0}, kRed, 0.25f);
  const Emitter streak = changed(square, [](Emitter& e) {
    e.velocity = {10, 50, 0};
    e.facing = Facing::Velocity;
    e.stretch = 0.2f;
  });
  CHECK(drawOne(streak).boundsOf(kRed).size == glm::ivec2(72, 8));

  Scene scene;
  scene.addBrush({{-5, -5, -1}, {5, 5, 0}, {.color = kBlue}});
  scene.addSprite({.size = {{4, 4}}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .color = kGreen});
  scene.addEmitter(changed(stillParticle({0, 0, 0}, kRed, 2), [](Emitter& e) { e.facing = Facing::Ground; }));
  CHECK(draw(scene, {}).count(kRed) == Near(64 * 64 / 2.0, 30));
  CHECK(draw(scene, {.mode = ProjectionMode::TopDown}).count(kRed) == 64 * 64);

  const Emitter spinning =
      changed(stillParticle({0, 0, 0}, kRed), [](Emitter& e) { e.spin = glm::radians(45.0f); });
  CHECK(drawOne(spinning, kSideCamera, 57).boundsOf(kRed).size.x == Near(45.0, 1));
  CHECK(drawOne(spinning, kSideCamera, 117).count(kRed) == 32 * 32);
}

TEST_CASE("colour and size follow their curves, and time between steps is drawn between them") {
  const Emitter fading{.burst = 1,
                       .life = 2,
                       .velocity = {1.875f, 0, 0},
                       .size = 0.5f,
                       .color = {255, 255, 0},
                       .colorOverLife = {{0.25f, kWhite}, {0.75f, {255, 55, 255}}},
                       .sizeOverLife = {{0, 1}, {1, 3}}};
  CHECK(drawOne(fading, kSideCamera, 30).count(kYellow) == 24 * 24);
  CHECK(drawOne(fading, kSideCamera, 60).count({255, 155, 0}) == 32 * 32);
  CHECK(drawOne(fading, kSideCamera, 120).count(kBlack) == kPicture.x * kPicture.y);

  Scene scene;
  scene.addEmitter({.burst = 1, .velocity = {15, 0, 0}, .size = 0.5f, .color = kRed});
  for (int quarter = 1; quarter <= 9; ++quarter) {
    scene.advanceParticles(1.0 / 240);
    CHECK(draw(scene, kSideCamera).boundsOf(kRed).origin.x == 152 + (2 * quarter));
  }
}

TEST_CASE("a flip-book plays over a life or at a rate, upright and in its place though it is trimmed") {
  Scene scene;
  Emitter emitter{.burst = 1, .size = 1};
  const std::array colors{kRed, kGreen, kBlue};
  for (const Color color : colors) {
    Pixels frame({32, 16});
    frame.fill({{20, 2}, {8, 4}}, color);
    emitter.frames.push_back(take(scene.addImage(frame)));
  }
  const EmitterId id = scene.addEmitter(emitter);
  for (const Color color : colors) {
    runSteps(scene, 18);
    const PixelRect rect = draw(scene, kSideCamera).boundsOf(color);
    CHECK(rect.origin == glm::ivec2(164, 114));
    CHECK(rect.size == glm::ivec2(8, 4));
  }
  emitter.frameRate = 5;
  scene.updateEmitter(id, emitter);
  CHECK(draw(scene, kSideCamera).count(kGreen) == 32);

  scene.removeEmitter(id);
  scene.addEmitter({.burst = 60,
                    .warmup = 0.1f,
                    .shape = EmitterShape::Box,
                    .box = {9, 0, 7},
                    .frames = emitter.frames,
                    .randomFrame = true,
                    .size = 1});
  for (const Color color : colors) CHECK(draw(scene, kSideCamera).count(color) > 10 * 32);
}

TEST_CASE(
    "a soft particle fades by its distance from what is behind it, under both lenses and with "
    "anti-aliasing") {
  for (const Camera& camera : {kSideCamera, freeCamera({0, 0, 0}, 0, 0, 40, 9)}) {
    for (const int samples : {1, 4}) {
      Scene scene({.blending = Blending::Gamma, .samples = samples});
      scene.addBrush({{-9, 0.25f, -9}, {0, 1, 0}, {.color = kBlack}});
      scene.addSprite({.position = {-1, 0.75f, 0}, .size = {{2, 2}}, .color = kBlack});
      scene.addBrush({{0, 0.1f, -9}, {9, 1, 0}, {.color = kBlack, .layer = -1}});
      scene.addEmitter(changed(stillParticle({0, 0, 0}, kWhite, 3), [](Emitter& e) { e.softness = 1; }));
      const Shot shot = draw(scene, camera);
      CAPTURE(camera.mode, samples);
      CHECK(shot.at({-1, 0, -1}).r == Near(64.0, 1));
      CHECK(shot.at({-1, 0, 1}).r == Near(191.0, 1));
      CHECK(shot.at({1, 0, -1}).r == 255);
      CHECK(shot.at({1, 0, 1}).r == 255);
    }
  }
}

TEST_CASE("a particle is unlit unless asked, and takes shadows pixel by pixel") {
  const auto halves = [](Lighting lighting, bool receivesShadows) {
    Scene scene;
    scene.setEnvironment({.ambient = Color{89, 89, 89}, .sun = Sun{{0, 0, -1}, kWhite, 0.4f}});
    scene.addBrush({{0, -2, 3}, {3, 2, 3.2f}});
    Emitter emitter = stillParticle({0, 0, 0}, kWhite, 2);
    emitter.lighting = lighting;
    emitter.receivesShadows = receivesShadows;
    scene.addEmitter(emitter);
    const Shot shot = draw(scene, kSideCamera);
    return glm::vec3(shot.at({-0.5, 0, 0.7}).r, shot.at({-0.5, 0, -0.7}).r, shot.at({0.5, 0, 0.7}).r);
  };
  // The ambient light is 0.1 and the sun 0.4.
  CHECK(halves(Lighting::Unlit, false) == glm::vec3(255));
  CHECK(halves(Lighting::Unlit, true) == Near(glm::vec3(255, 255, 124), 2));
  CHECK(halves(Lighting::Painted, false) == Near(glm::vec3(188), 2));
  CHECK(halves(Lighting::Painted, true) == Near(glm::vec3(188, 188, 89), 2));
  CHECK(halves(Lighting::Shaded, true) == Near(glm::vec3(166, 89, 89), 3));
}

TEST_CASE("a mesh particle is an instance of its mesh: solid, or ordered as a whole") {
  const Mesh pyramid{
      {{{-1, -1, 0}, {-1, -1, 0}}, {{1, -1, 0}, {1, -1, 0}}, {{0, 1, 0}, {0, 1, 0}}, {{0, 0, 2}}},
      {0, 1, 3, 1, 2, 3, 2, 0, 3}};
  for (const Camera& camera : everyMode()) {
    for (const Color color : {kRed, Color{255, 0, 0, 128}}) {
      std::array<Scene, 2> scenes;
      for (Scene& scene : scenes) {
        scene.setEnvironment(
            {.ambient = Color{60, 60, 60}, .sun = Sun{.shadows = false}, .fog = Fog{kBlue, 0.02f}});
        scene.addBrush({{-3, -3, -1}, {3, 3, 0.5f}, {.color = kGreen}});
        scene.addSprite({.position = {1, -2, 0.5f}, .size = {{2, 2}}, .color = {0, 255, 255, 128}});
      }
      const glm::mat4 placed = glm::rotate(
          glm::scale(glm::translate(glm::mat4(1), {0.5f, 0, 0.2f}), glm::vec3(1.5f)), 0.5f, {0, 0, 1});
      scenes[0].addInstance({scenes[0].addMesh(pyramid), placed, {.color = color}});
      scenes[1].addEmitter(changed(stillParticle({0.5f, 0, 0.2f}, color, 1.5f), [&](Emitter& e) {
        e.mesh = {scenes[1].addMesh(pyramid)};
        e.facing = Facing::Ground;
        e.angle = 0.5f;
        e.lighting = Lighting::Shaded;
      }));
      CAPTURE(camera.mode, camera.fovDegrees, color);
      if (color.a < 255 && camera.mode == ProjectionMode::TopDown)
        continue;  // one goes by its top, the other by its emitter
      CHECK(difference(draw(scenes[0], camera).pixels, draw(scenes[1], camera).pixels, 1, 8) == "");
    }
  }
}

TEST_CASE(
    "the picture depends on the seed and the time, and not on what was drawn before or where the view was") {
  const auto sceneOf = [](std::uint32_t seed) {
    Scene scene;
    scene.addEmitter(changed(busyFountain(), [&](Emitter& e) { e.seed = seed; }));
    scene.addEmitter(changed(busyFountain(), [](Emitter& e) { e.position = {40, 40, 0}; }));
    return scene;
  };
  Scene watched = sceneOf(1);
  for (int step = 0; step < 330; ++step) {
    runSteps(watched, 1);
    // It is out of view for a moment, and then for longer than its particles are held.
    const bool away = (step > 20 && step < 40) || (step > 150 && step < 300);
    take(renderer().draw(
        watched, take(Camera{.center = away ? glm::dvec3(40, 40, 0) : glm::dvec3(0)}.view({16, 16}))));
    if (step == 45) {
      Scene fresh = sceneOf(1);
      runSteps(fresh, 46);
      CHECK(difference(drawAfresh(fresh, {}), draw(watched, {}).pixels) == "");
    }
  }
  const Pixels picture = draw(watched, {}).pixels;
  for (const std::uint32_t seed : {1, 2}) {
    Scene fresh = sceneOf(seed);
    runSteps(fresh, 330);
    CHECK(game::comparePictures(picture, draw(fresh, {}).pixels, {0}).matches == (seed == 1));
  }
}

TEST_CASE(
    "a particle that is many dispatches behind catches up, and one far from the origin does not jitter") {
  const Emitter slow{.burst = 1, .life = 100, .velocity = {0.0625f, 0, 0}, .size = 0.5f, .color = kRed};
  CHECK(drawOne(slow, kSideCamera, 30 * 60).boundsOf(kRed).origin.x == 152 + 60);

  const glm::vec3 far(20'000, -20'000, 0);
  const Emitter there = changed(busyFountain(), [&](Emitter& e) { e.position += far; });
  CHECK(difference(drawOne(busyFountain(), {}, 90).pixels, drawOne(there, {.center = far}, 90).pixels, 0,
                   60) == "");
}

TEST_CASE("a million particles run, and a steady frame of them allocates nothing") {
  Scene scene;
  const EmitterId id = scene.addEmitter({.burst = 1'000'000,
                                         .life = 9,
                                         .shape = EmitterShape::Box,
                                         .box = {5, 5, 5},
                                         .size = 0.02f,
                                         .color = kRed});
  runSteps(scene, 2);
  CHECK(draw(scene, kSideCamera).count(kRed) == Near(160.0 * 160, 400));
  CHECK(renderer().stats().particles == 1'000'000);
  CHECK(sceneDrawCalls() == 1);
  if (device().path() == GlPath::Gl43) CHECK(renderer().stats().uploadedBytes < 4096);

  scene.removeEmitter(id);
  scene.addEmitter({.rate = 600, .warmup = 2, .life = 0.2f, .shape = EmitterShape::Sphere});
  scene.addSprite({.color = {0, 255, 0, 128}});
  addBall(scene, {0, 0, 0}, kBlue);
  const View view = take(kSideCamera.view({32, 32}));
  Renderer& shared = renderer();
  std::size_t before = 0;
  for (int frame = 0; frame < 80; ++frame) {
    if (frame == 40) before = allocations();
    runSteps(scene, 1);
    take(shared.draw(scene, view));
  }
  const std::size_t after = allocations();
  CHECK(after == before);
}

}  // namespace
}  // namespace relief::test
