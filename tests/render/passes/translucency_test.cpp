// Things that are seen through, against the reference ray caster, which sorts every hit of every ray.
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// Two surfaces that are within a few steps of depth bias of each other count as lying in one plane.
constexpr double kLayerSlack = 0.6;

std::vector<Camera> translucencyCameras() {
  const glm::dvec3 center(0.01, 0.02, 0.1);
  return {{.center = center},
          {.center = center, .yawDegrees = 200},
          {.mode = ProjectionMode::SideView, .center = center},
          {.mode = ProjectionMode::TopDown, .center = center},
          freeCamera(center, 60, 35, 35)};
}

Color seenThrough(Random& random) {
  Color color = anyColor(random);
  color.a = static_cast<std::uint8_t>(70 + random.below(130));
  return color;
}

Sprite softActor(Stage& stage, Random& random) {
  return {.image = stage.addImage(figure({24, 40}, anyColor(random), 120)),
          .position = random.inside({-3, -3, -1.5f}, {3, 3, 0.5f}),
          .size = {{1.2f, 2}},
          .color = random.oneIn(2) ? seenThrough(random) : kWhite,
          .blend = random.oneIn(6) ? Blend::Add : Blend::Alpha};
}

Sprite anyPane(Stage& stage, Random& random) {
  return {.position = random.inside({-2, -2, -1}, {2, 2, 1}),
          .size = {{random.between(2, 9), random.between(2, 5)}},
          .pivot = {0.5f, 0.5f},
          .shape = Shape::Flat,
          .artView = stage.addArtView(
              {.mode = random.oneIn(2) ? ProjectionMode::TopDown : ProjectionMode::SideView}),
          .color = seenThrough(random)};
}

TEST_CASE("a fading actor and the soft rim of filtered art are under the water that they stand in") {
  Scene scene({.blending = Blending::Gamma});
  scene.addBrush({{-4, -4, -1.5f}, {4, 4, 0}, {.color = {0, 0, 255, 192}}});
  Sprite actor{.position = {0, 0, -1}, .size = {{1, 1.75f}}, .color = {255, 0, 0, 250}};
  const SpriteId id = scene.addSprite(actor);
  const Shot fading = draw(scene, {}, {96, 96});
  CHECK(fading.pixels.at(48, 62).r == 62);
  CHECK(fading.pixels.at(48, 35).r == 250);

  actor.image = take(scene.addImage(figure({6, 10}, kRed)));
  actor.color = kWhite;
  actor.sampling = Sampling::Filtered;
  scene.updateSprite(id, actor);
  const Pixels under = cut(draw(scene, {}, {96, 96}).pixels, {{0, 49}, {96, 47}});
  const int reddest = std::ranges::max(under.data(), {}, &Color::r).r;
  CHECK(reddest <= 63);
  CHECK(reddest > 40);
}

TEST_CASE("by default, water, glass and long panes are ordered against all else at each pixel") {
  unsigned seed = 0;
  for (const Camera& camera : translucencyCameras()) {
    for (int round = 0; round < 2; ++round) {
      Random random(++seed);
      CAPTURE(seed);
      Stage stage({.background = {40, 50, 60}});
      stage.addBrush(
          {{-40, -3, -1.7f}, {40, 3, random.between(-0.3f, 0.3f)}, {.color = seenThrough(random)}});
      const glm::vec3 low = random.inside({-3, -3, -1}, {1, 1, 0});
      stage.addBrush({low, low + random.inside({0.1f, 1, 1}, {2, 5, 3}), {.color = seenThrough(random)}});
      for (int i = 0; i < 2; ++i) stage.add(anyPane(stage, random));
      for (int i = 0; i < 10; ++i) stage.add(softActor(stage, random));
      stage.addBrush({{0.5f, -1, -1.2f}, {1.2f, 0.3f, 1.3f}, {.color = kYellow}});
      CHECK(stage.againstReference(camera, 4, kLayerSlack) == "");
    }
  }
}

TEST_CASE("exact transparency is right for cards, ramps and blended meshes that cross") {
  unsigned seed = 100;
  for (const Camera& camera : translucencyCameras()) {
    for (int round = 0; round < 2; ++round) {
      Random random(++seed);
      CAPTURE(seed);
      Stage stage({.background = {40, 50, 60}, .blending = round == 0 ? Blending::Linear : Blending::Gamma});
      stage.scene.setEnvironment({.transparency = Transparency::Exact});
      for (int i = 0; i < 3; ++i) {
        const glm::vec3 low = random.inside({-3, -3, -1}, {1, 1, 0});
        stage.addCube({low, low + random.inside(glm::vec3(1), glm::vec3(3)), {.color = seenThrough(random)}});
      }
      for (int i = 0; i < 8; ++i) {
        Sprite sprite = softActor(stage, random);
        sprite.shape = std::array{Shape::Card, Shape::Flat, Shape::Box, Shape::RampPlusY}.at(i % 4);
        sprite.pivot.y = 0.3f;
        sprite.artView = stage.addArtView({});
        stage.add(sprite);
      }
      CHECK(stage.againstReference(camera, 4, kLayerSlack) == "");
    }
  }
}

TEST_CASE("exact transparency blends eight surfaces that all cross, and those behind a wall do not count") {
  Stage stage;
  stage.scene.setEnvironment({.transparency = Transparency::Exact});
  Random random(5);
  const ArtViewId top = stage.addArtView({.mode = ProjectionMode::TopDown});
  for (int i = 0; i < 2 * kMaxExactLayers; ++i) {
    const bool isHidden = i >= kMaxExactLayers;
    stage.add({.position = {0, 0, isHidden ? -9 : -0.3f * static_cast<float>(i)},
               .size = {{6, 6}},
               .pivot = {0.5f, 0.5f},
               .shape = i % 2 == 0 ? Shape::RampPlusX : Shape::RampMinusY,
               .box = {6, 6, 1 + (0.6f * static_cast<float>(i % kMaxExactLayers))},
               .artView = top,
               .color = seenThrough(random)});
  }
  stage.addBrush({{-4, -4, -3.1f}, {4, 4, -3}, {.color = kBlue}});
  CHECK(stage.againstReference({.mode = ProjectionMode::TopDown, .center = {0.01, 0.02, 0}}, 5,
                               kLayerSlack) == "");
}

TEST_CASE("ramps at one height cross, and glass elsewhere in the picture takes no layer from them") {
  Stage stage;
  stage.scene.setEnvironment({.transparency = Transparency::Exact});
  Random random(6);
  const ArtViewId top = stage.addArtView({.mode = ProjectionMode::TopDown});
  for (const Shape shape : {Shape::RampPlusX, Shape::RampMinusX})
    stage.add({.position = {-3, 0, 0},
               .size = {{2, 2}},
               .pivot = {0.5f, 0.5f},
               .shape = shape,
               .box = {2, 2, 1},
               .artView = top,
               .color = seenThrough(random)});
  for (const float z : {1.0f, 2.0f, 3.0f})
    stage.addBrush({{3, 2, z}, {4, 3, z + 0.1f}, {.color = seenThrough(random)}});
  CHECK(stage.againstReference({.mode = ProjectionMode::TopDown, .center = {0.01, 0.02, 0}}, 3,
                               kLayerSlack) == "");
}

TEST_CASE("a particle that stands in water is cut by its surface") {
  Scene scene({.blending = Blending::Gamma});
  scene.addBrush({{-4, -4, -2}, {4, 4, 0}, {.color = {0, 0, 255, 192}}});
  Emitter emitter{.rate = 0, .burst = 1};
  emitter.size = {2, 2};
  emitter.colorOverLife = {{0, {255, 0, 0, 200}}};
  emitter.frames = {ImageId::White};
  scene.addEmitter(emitter);
  scene.advanceParticles(0.1);
  const Shot shot = draw(scene, {}, {96, 96});
  CHECK(shot.pixels.at(48, 40).r == Near(200, 1));
  CHECK(shot.pixels.at(48, 56).r == Near(49, 1));
}

TEST_CASE("actors who stand on a translucent floor need no peeling") {
  Scene scene;
  scene.addSprite({.size = {{9, 9}}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .color = {0, 0, 255, 128}});
  Sprite actor{.color = {255, 0, 0, 128}};
  const SpriteId id = scene.addSprite(actor);
  draw(scene, {});
  const int standing = sceneDrawCalls();
  CHECK(standing == 1);
  actor.position.z = -0.5f;
  scene.updateSprite(id, actor);
  draw(scene, {});
  CHECK(sceneDrawCalls() > standing);
}

TEST_CASE("one upright pane divides the one translucent thing that crosses it") {
  Stage stage;
  stage.add({.size = {{5, 3}},
             .shape = Shape::Flat,
             .artView = stage.addArtView({.mode = ProjectionMode::SideView}),
             .color = {0, 0, 255, 200}});
  stage.add({.size = {{3, 2}}, .color = {255, 0, 0, 200}});
  CHECK(stage.againstReference({.center = {0.01, 0.02, 0.1}}, 4, kLayerSlack) == "");
}

TEST_CASE("with MSAA, a pane that is peeled covers the pixels that an opaque one does") {
  const auto pixelsLeftBy = [](std::uint8_t alpha) {
    Scene scene({.samples = 4});
    scene.addBrush({{-2, -2, -0.3f}, {2, 2, 0}, {.color = {0, 0, 255, alpha}}});
    scene.addSprite({.position = {0, 0, -0.5f}, .size = {{1, 1}}, .color = {255, 0, 0, 200}});
    return draw(scene, freeCamera({0, 0, 0}, 20, 40, 0)).count(kBlack);
  };
  CHECK(pixelsLeftBy(200) == pixelsLeftBy(255));
}

}  // namespace
}  // namespace relief::test
