// Particles and splats in the one translucent order, and in the one fog.
#include <algorithm>
#include <relief/game/golden.hpp>
#include <relief/game/headless.hpp>

#include "support/points.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

enum class Pane : std::uint8_t { Particle, Sprite, Splat };

Color halfOpaque(Color color) { return {color.r, color.g, color.b, 128}; }

void addPane(Scene& scene, Pane kind, glm::vec3 middle, Color color, std::int16_t layer = 0) {
  Emitter particle = stillParticle(middle, color);
  particle.layer = layer;
  switch (kind) {
    case Pane::Particle: scene.addEmitter(particle); break;
    case Pane::Sprite:
      scene.addSprite({.position = middle, .pivot = {0.5f, 0.1f}, .color = color, .layer = layer});
      break;
    case Pane::Splat: addBall(scene, middle, color, 1.5f, {.layer = layer}); break;
  }
}

// In linear light, just above the picture's middle.
glm::vec3 lightInMiddle(const Scene& scene, const Camera& camera) {
  const Color color = draw(scene, camera).pixels.at(kPicture.x / 2, (kPicture.y / 2) - 1);
  const auto light = [](std::uint8_t byte) { return linearFromSrgb(static_cast<float>(byte) / 255); };
  return {light(color.r), light(color.g), light(color.b)};
}

glm::vec3 awayFrom(const Camera& camera) { return viewerOf(camera).frame.away; }

// Enough, and unseen, for each gap to get a draw call of its own.
void addCrowd(Scene& scene) {
  scene.addEmitter({.burst = 5000, .warmup = 0.1f, .shape = EmitterShape::Box, .box = {9, 9, 9}, .size = 0});
}

TEST_CASE("stack: a particle, a sprite and a splat blend by depth, in any order of kinds and of adding") {
  for (const Camera& camera : everyMode()) {
    std::array kinds{Pane::Particle, Pane::Sprite, Pane::Splat};
    do {
      std::array added{0, 1, 2};
      for (int turn = 0; turn < 6; ++turn, std::ranges::next_permutation(added)) {
        Scene scene;
        for (const int i : added)
          addPane(scene, kinds.at(i), awayFrom(camera) * (0.3f * static_cast<float>(1 - i)),
                  halfOpaque(std::array{kRed, kGreen, kBlue}.at(i)));
        if (turn % 2 == 0) addCrowd(scene);
        CAPTURE(camera.mode, camera.fovDegrees, kinds, added);
        CHECK(lightInMiddle(scene, camera) == Near(glm::vec3(0.125f, 0.25f, 0.5f), 0.01));
      }
    } while (std::ranges::next_permutation(kinds).found);
  }
}

TEST_CASE(
    "a particle is behind a glass box when it is under each face that is seen, wherever along the box") {
  struct Case {
    Camera camera;
    glm::vec3 low, high, point;
    bool tinted;
  };
  const Camera side{.mode = ProjectionMode::SideView};
  const Camera lookingUp = freeCamera({0, 0, 0}, 20, -50, 30);
  for (const Case& one : std::initializer_list<Case>{
           {{}, {-8, 0, 0}, {8, 0.1f, 3}, {-5, -0.5f, 1}, false},  // before a wall's far end
           {{}, {-8, 0, 0}, {8, 0.1f, 3}, {5, 0.6f, 1}, true},     // behind its near end
           {freeCamera({0, 0, 0}, 45, 30, 30), {-8, 0, 0}, {8, 0.1f, 3}, {-5, -0.5f, 1}, false},
           {{}, {-4, -4, 0}, {4, 4, 1.5f}, {0, -4.8f, 1}, false},  // before a pool, and below its top
           {{}, {-4, -4, 0}, {4, 4, 1.5f}, {3, -3, 1}, true},
           {side, {-4, -1, 0}, {4, 1, 4}, {0, -0.5f, 1}, true},      // in the near half of a tank
           {lookingUp, {-9, -9, 3}, {9, 9, 3.1f}, {0, 0, 4}, true},  // beyond a roof
           {lookingUp, {-9, -9, 3}, {9, 9, 3.1f}, {0, 0, 2}, false}}) {
    for (const Pane kind : {Pane::Particle, Pane::Splat}) {
      CAPTURE(one.point, one.camera.fovDegrees, kind);
      Scene scene;
      scene.addBrush(
          {.min = one.low - one.point, .max = one.high - one.point, .finish = {.color = halfOpaque(kGreen)}});
      addPane(scene, kind, {0, 0, 0}, kRed);
      if (kind == Pane::Splat) addCrowd(scene);
      CHECK(lightInMiddle(scene, one.camera) ==
            Near(one.tinted ? glm::vec3(0.5f, 0.5f, 0) : glm::vec3(1, 0, 0), 0.02));
    }
  }
  for (const float sign : {-1.0f, 1.0f}) {
    Scene scene;
    scene.addSprite({.position = {-5 * sign, -0.5f * sign, -1},
                     .size = {{14, 12}},
                     .pivot = {0.5f, 0.5f},
                     .shape = Shape::Box,
                     .box = {16, 0.1f, 3},
                     .color = halfOpaque(kGreen)});
    addPane(scene, Pane::Particle, {0, 0, 0}, kRed);
    CHECK(lightInMiddle(scene, {}) == Near(sign > 0 ? glm::vec3(0.5f, 0.5f, 0) : glm::vec3(1, 0, 0), 0.02));
  }
}

TEST_CASE("a particle that lies level is under the particles and splats that stand on it") {
  for (const Pane kind : {Pane::Particle, Pane::Splat}) {
    Scene scene;
    Emitter ring = stillParticle({1, -1, -0.5f}, kGreen, 8);
    ring.facing = Facing::Ground;
    scene.addEmitter(ring);
    addPane(scene, kind, {0, 0, 0}, halfOpaque(kRed));
    CHECK(lightInMiddle(scene, {}) == Near(glm::vec3(0.5f, 0.5f, 0), 0.02));
  }
}

TEST_CASE("a stray splat far away leaves the order of the rest alone, and a cloud of no size is not drawn") {
  SplatSet set = randomSplats(2000, 0);
  const auto pictureOf = [&](float scale) {
    Scene scene;
    scene.addCloud({.set = *scene.addSplatSet(set), .scale = glm::vec3(scale)});
    return draw(scene, {}).pixels;
  };
  set.splats.push_back({.position = {50, 0, 0}, .opacity = 0.01f});
  const Pixels plain = pictureOf(2);
  set.splats.back().position.x = 1e10f;
  CHECK(game::comparePictures(plain, pictureOf(2)).matches);
  CHECK(pictureOf(0) == draw(Scene(), {}).pixels);
}

TEST_CASE("stack: one emitter's smoke passes on both sides of a ghost, from its feet to its head") {
  for (const Camera& camera :
       {Camera{}, Camera{.mode = ProjectionMode::SideView}, freeCamera({0, 0, 0}, 20, 50, 30)}) {
    const reference::Frame frame = viewerOf(camera).frame;
    const glm::vec3 behind = glm::normalize(glm::vec3(frame.away.x, frame.away.y, 0));
    for (const float height : {0.3f, 2.4f}) {
      Scene scene({.blending = Blending::Gamma});
      scene.addSprite({.size = {{5, 3}}, .color = halfOpaque(kGreen)});
      // The first particle has gone 0.1 past the ghost, and the second has 0.1 to go.
      const glm::vec3 velocity = behind * 0.2f + glm::vec3(frame.right) * 2.0f;
      const glm::vec3 middle(0, 0, height);
      scene.addEmitter({.position = middle - velocity,
                        .rate = 1,
                        .burst = 1,
                        .warmup = 1.5f,
                        .life = 9,
                        .velocity = velocity,
                        .size = 0.3f,
                        .color = halfOpaque(kRed)});
      const Shot shot = draw(scene, camera);
      CAPTURE(camera.mode, height);
      CHECK(shot.at(middle + velocity / 2.0f) == Color{64, 128, 0});
      CHECK(shot.at(middle - velocity / 2.0f) == Color{128, 64, 0});
    }
  }
}

TEST_CASE("particles and splats are under water or over it, behind glass or before it, by their own places") {
  for (const Pane kind : {Pane::Particle, Pane::Splat}) {
    for (int sheet = 0; sheet < 3; ++sheet) {
      Scene scene;
      const Color glass = halfOpaque(kGreen);
      if (sheet == 0)
        scene.addSprite({.position = {3, -3, 0},
                         .size = {{30, 30}},
                         .pivot = {0.5f, 0.5f},
                         .shape = Shape::Flat,
                         .color = glass});
      if (sheet == 1) scene.addBrush({{-4, -20, -0.05f}, {20, 4, 0}, {.color = glass}});
      if (sheet == 2) scene.addBrush({{-0.05f, -2, -2}, {0.05f, 2, 2}, {.color = glass}});
      addPane(scene, kind, awayFrom({}) * -1.0f, halfOpaque(kBlue));
      addPane(scene, kind, awayFrom({}), halfOpaque(kRed));
      CAPTURE(kind, sheet);
      CHECK(lightInMiddle(scene, {}) == Near(glm::vec3(0.125f, 0.25f, 0.5f), 0.01));
    }
  }
}

TEST_CASE(
    "a higher layer covers particles and splats at any depth, and they cover a lower one; in a tie they "
    "show") {
  for (const Pane kind : {Pane::Particle, Pane::Splat}) {
    Scene scene;
    scene.addBrush({{-1, -9, -1}, {1, -8, 1}, {.color = kRed, .layer = -1}});
    addPane(scene, kind, {0, 50, 0}, halfOpaque(kGreen));
    addPane(scene, Pane::Sprite, {0, 90, 0}, halfOpaque(kBlue), 1);
    const Camera side{.mode = ProjectionMode::SideView};
    CHECK(lightInMiddle(scene, side) == Near(glm::vec3(0.25f, 0.25f, 0.5f), 0.01));

    Scene tied;
    addPane(tied, kind, {0, 2.3f, 0}, halfOpaque(kBlue));
    addPane(tied, Pane::Sprite, {0, 2.3f, 0}, kRed);
    addPane(tied, Pane::Sprite, {0, 2.3f, 0}, halfOpaque(kGreen));
    CHECK(lightInMiddle(tied, side) == Near(glm::vec3(0.25f, 0.25f, 0.5f), 0.01));
  }
}

TEST_CASE("in a flat side view the later particle is over the earlier, through any number of lives") {
  Scene scene;
  scene.addEmitter({.rate = 60, .life = 0.5f, .size = 1, .colorOverLife = {{0.1f, kGreen}, {0.11f, kRed}}});
  for (int step = 0; step < 100; ++step) {
    runSteps(scene, 1);
    REQUIRE(draw(scene, {.mode = ProjectionMode::SideView}, {8, 8}).count(kGreen) == 64);
  }
}

// Soft-edged figures, water and glass, with a fountain and two clouds among them.
Scene fairground(int figures, std::uint32_t burst) {
  Scene scene;
  scene.setEnvironment({.ambient = Color{90, 90, 110},
                        .sun = Sun{},
                        .fog = Fog{{160, 176, 192}, 0.1f, 0.8f, 0, 20, 0.3f, 0.3f}});
  scene.addLight({.position = {1, -2, 1}, .color = {255, 160, 64}, .intensity = 2, .radius = 3});
  scene.addBrush({{-6, -6, -2}, {6, 6, -0.5f}, {.color = {120, 110, 80}}});
  scene.addBrush({{-6, -6, 0.3f}, {0, 0, 0.35f}, {.color = {0, 100, 255, 90}}});
  scene.addBrush({{1, -1, -0.5f}, {1.5f, 0, 2}, {.color = {255, 255, 255, 90}}});
  const ImageId image = take(scene.addImage(figure({24, 40}, kGreen, 128)));
  Random random(3);
  for (int i = 0; i < figures; ++i)
    scene.addSprite({.image = image,
                     .position = random.inside({-3, -3, 0}, {3, 3, 0}),
                     .color = i % 3 == 0 ? halfOpaque(kWhite) : kWhite});
  Emitter fountain = busyFountain();
  fountain.burst = burst;
  fountain.warmup = 3;
  fountain.softness = 0.4f;
  fountain.receivesShadows = true;
  scene.addEmitter(fountain);
  const SplatSetId set = take(scene.addSplatSet(randomSplats(400, 2)));
  for (const float x : {-1.0f, 0.0f, 500.0f})
    scene.addCloud({.set = set, .position = {x, 0.5f, 1}, .castsShadows = true, .receivesShadows = true});
  return scene;
}

TEST_CASE("draw calls do not grow with the sprites that particles and splats pass between") {
  const auto drawCalls = [](int figures) {
    draw(fairground(figures, 300), {}, {160, 120});
    return std::ranges::find(renderer().stats().passes, "translucent", &PassStats::name)->drawCalls;
  };
  CHECK(drawCalls(30) <= 7);
  CHECK(drawCalls(1000) <= 7);
}

TEST_CASE(
    "slide: soft particles and splats stay the same as an orthographic eye moves 500 units either way") {
  const Scene scene = fairground(30, 300);
  const Pixels middle = drawAfresh(scene, freeCamera({1, 0, 0}, 35, 30, 0, 501));
  for (const double distance : {1, 1001})
    CHECK(difference(middle, drawAfresh(scene, freeCamera({1, 0, 0}, 35, 30, 0, distance))) == "");
}

TEST_CASE("compute shaders and the processor give one picture, in few gaps and in many") {
  if (device().path() != GlPath::Gl43) return;  // the run on 4.3 compares both
  const auto picturesOn = [](Renderer& renderer) {
    std::vector<Pixels> pictures;
    for (const int figures : {2, 60}) {
      Scene scene = fairground(figures, 3000);
      for (const Camera& camera :
           {Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 1}, 20, 25, 40, 9)}) {
        scene.advanceParticles(0.11);
        pictures.push_back(take(renderer.capture(scene, take(camera.view({160, 120})))));
      }
    }
    return pictures;
  };
  const std::vector<Pixels> computed = picturesOn(renderer());
  const game::Headless other = take(game::Headless::create(GlPath::Gl41));
  Renderer plain = take(Renderer::create(other.device()));
  const std::vector<Pixels> processed = picturesOn(plain);
  for (std::size_t i = 0; i < computed.size(); ++i) CHECK(difference(processed[i], computed[i], 1) == "");
}

TEST_CASE("a particle, a splat, a sprite and a brush at one point take the same fog") {
  constexpr glm::vec3 kPoint{0.5f, -0.5f, 1};
  for (const Fog& fog : {Fog{kBlue, 0.05f}, Fog{kBlue, 0.3f, 0.5f}}) {
    for (const Camera& camera : {Camera{.center = {1, 0, 0}}, freeCamera({1, 0, 0}, 30, 35, 35)}) {
      Scene solid;
      solid.setEnvironment({.fog = fog});
      solid.addBrush({{0, -1, 0}, {1, 0, 1}, {.color = kYellow}});
      const Color expected = draw(solid, camera).at(kPoint);
      CHECK(expected.r == Near(170.0, 50));
      for (const Pane kind : {Pane::Particle, Pane::Sprite, Pane::Splat}) {
        Scene scene;
        scene.setEnvironment({.fog = fog});
        addPane(scene, kind, kPoint, kYellow);
        const Color color = draw(scene, camera).at(kPoint);
        CAPTURE(fog.falloff, camera.mode, kind);
        CHECK(color.r == Near<double>(expected.r, 2));
        CHECK(color.b == Near<double>(expected.b, 2));
      }
    }
  }
}

TEST_CASE(
    "black-quad: in green fog a black additive particle changes nothing, a flame dims, and smoke takes the "
    "fog") {
  for (const bool meshes : {false, true}) {
    Scene scene;
    scene.setEnvironment({.fog = Fog{kGreen, 0.05f}});
    scene.addBrush({{-30, -30, -4}, {30, 30, -3}, {.color = kBlack}});
    const MeshId sheet = scene.addMesh({{{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}}, {0, 1, 2}});
    const auto with = [&](Color color, Blend blend) {
      Emitter emitter = stillParticle({0, 0, 0}, color);
      emitter.blend = blend;
      if (meshes) emitter.mesh = {sheet};
      const EmitterId id = scene.addEmitter(emitter);
      const glm::vec3 light = lightInMiddle(scene, {});
      scene.removeEmitter(id);
      return light;
    };
    const Pixels bare = draw(scene, {}).pixels;
    const glm::vec3 floor = lightInMiddle(scene, {});
    Emitter black = stillParticle({0, 0, 0}, kBlack, 3);
    black.blend = Blend::Add;
    if (meshes) black.mesh = {sheet};
    scene.addEmitter(black);
    CHECK(difference(bare, draw(scene, {}).pixels) == "");
    // They stand 20 units into the fog.
    const float kept = std::exp(-1.0f);
    CHECK(with(kRed, Blend::Add) == Near(floor + glm::vec3(kept, 0, 0), 0.01));
    CHECK(with(halfOpaque(kBlack), Blend::Alpha) == Near((floor + glm::vec3(0, 1 - kept, 0)) / 2.0f, 0.01));
  }
}

}  // namespace
}  // namespace relief::test
