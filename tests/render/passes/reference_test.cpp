// Seeded scenes of every shape, against the reference ray caster, through every kind of camera.
#include <array>

#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// Where two faces cross, each rank moves the line between them by a 64th of a pixel or so.
constexpr double kCrossingSlack = 0.25;

std::vector<Camera> cameras(glm::dvec3 center = {0.01, 0.02, 0.5}) {
  return {{.center = center},
          {.center = center, .pixelsPerUnit = 23.7f, .iso = IsoSteps::trueIso()},
          {.mode = ProjectionMode::SideView, .center = center},
          {.mode = ProjectionMode::TopDown, .center = center},
          freeCamera(center, 20, 40, 0),
          freeCamera(center, 200, 25, 0),
          freeCamera(center, 60, 35, 35),
          freeCamera(center, -130, 40, 40),
          {.center = center, .yawDegrees = 110}};
}

float eighths(Random& random, int least, int most) {
  return static_cast<float>(least + random.below(most - least + 1)) / 8;
}

Flips anyFlips(Random& random) { return {random.oneIn(2), random.oneIn(2), random.oneIn(2)}; }

Sprite anySprite(Stage& stage, Random& random, glm::vec3 around, std::uint8_t rim = 255) {
  return {
      .image = stage.addImage(figure({12 + random.below(30), 12 + random.below(30)}, anyColor(random), rim)),
      .position = around + random.inside({-3, -3, -1}, {3, 3, 2}),
      .size = {{random.between(0.5f, 2.5f), random.between(0.5f, 2.5f)}},
      .pivot = {random.between(0, 1), random.between(0, 0.5f)},
      .scale = {random.oneIn(5) ? -1.2f : 1, random.oneIn(5) ? 0.7f : 1},
      .rotation = random.oneIn(3) ? random.between(-3, 3) : 0,
      .flips = anyFlips(random),
      .color = random.oneIn(3) ? anyColor(random) : kWhite};
}

void addShapes(Stage& stage, Random& random, glm::vec3 around, ArtViewId artView) {
  for (int i = 0; i < 24; ++i) {
    Sprite sprite = anySprite(stage, random, around);
    sprite.shape = static_cast<Shape>(i % 3);
    sprite.box = random.inside(glm::vec3(0.3f), glm::vec3(2));
    sprite.artView = artView;
    sprite.forward = random.oneIn(4) ? random.between(-1, 1) : 0;
    sprite.layer = static_cast<std::int16_t>(random.oneIn(12) ? 1 : 0);
    stage.add(sprite);
  }
}

TEST_CASE("cards, flats and boxes that cut through each other, drawn for the view") {
  unsigned seed = 0;
  for (const Camera& camera : cameras()) {
    Random random(++seed);
    CAPTURE(seed);
    Stage stage;
    addShapes(stage, random, {0, 0, 0}, ArtViewId::Current);
    CHECK(stage.againstReference(camera, 1, kCrossingSlack) == "");
  }
}

TEST_CASE("isometric art seen through other cameras is textured geometry") {
  unsigned seed = 100;
  for (const Camera& camera : cameras()) {
    Random random(++seed);
    CAPTURE(seed);
    Stage stage;
    addShapes(stage, random, {0, 0, 0}, stage.addArtView({}));
    CHECK(stage.againstReference(camera, 1, kCrossingSlack) == "");
  }
}

TEST_CASE("ramps that rise each way cut through other art, through every camera") {
  unsigned seed = 600;
  for (const Camera& camera : cameras()) {
    Random random(++seed);
    CAPTURE(seed);
    Stage stage;
    const ArtViewId iso = stage.addArtView({});
    for (int i = 0; i < 18; ++i) {
      Sprite sprite = anySprite(stage, random, {0, 0, 0});
      sprite.shape = std::array{Shape::RampPlusX,  Shape::RampMinusX, Shape::RampPlusY,
                                Shape::RampMinusY, Shape::Card,       Shape::Flat}
                         .at(i % 6);
      sprite.box = random.inside(glm::vec3(0.3f), glm::vec3(2));
      sprite.artView = iso;
      stage.add(sprite);
    }
    CHECK(stage.againstReference(camera, 1, kCrossingSlack) == "");
  }
}

TEST_CASE("order and pixels hold 30,000 units from the origin") {
  const glm::vec3 place(30000, -29000, 0);
  unsigned seed = 200;
  for (const Camera& camera : cameras(glm::dvec3(place) + 0.0123)) {
    Random random(++seed);
    CAPTURE(seed);
    Stage stage;
    addShapes(stage, random, place, ArtViewId::Current);
    CHECK(stage.againstReference(camera, 1, kCrossingSlack) == "");
  }
}

TEST_CASE("soft, translucent and additive cards blend from far to near") {
  unsigned seed = 300;
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    for (const Camera& camera : cameras()) {
      Random random(++seed);
      CAPTURE(seed);
      Stage stage({.background = {40, 50, 60}, .blending = blending});
      for (int i = 0; i < 20; ++i) {
        Sprite sprite = anySprite(stage, random, {0, 0, 0}, 120);
        sprite.pivot.y = sprite.rotation = 0;  // a part on the ground would cross the others
        sprite.color.a = random.oneIn(3) ? 150 : 255;
        sprite.blend = random.oneIn(5) ? Blend::Add : Blend::Alpha;
        stage.add(sprite);
      }
      CHECK(stage.againstReference(camera, 3) == "");
    }
  }
}

TEST_CASE("tiles of every shape, flip and elevation interleave with actors") {
  unsigned seed = 400;
  for (const Camera& camera : cameras({3.01, -3.02, 0.5})) {
    Random random(++seed);
    CAPTURE(seed);
    Stage stage;
    const TileLayerId ground = stage.addIsoLayer();
    const TileLayerId things = stage.addIsoLayer();
    for (const TileLayerId layer : {ground, things}) {
      for (int sum = 0; sum < 11; ++sum) {
        for (int column = std::max(0, sum - 5); column <= std::min(sum, 5); ++column) {
          const glm::ivec2 cell(column, sum - column);
          if (layer == ground) {
            stage.setTile(layer, cell, {stage.addImage(diamond({64, 32}, anyColor(random)))});
          } else if (random.oneIn(3)) {
            stage.setTile(layer, cell,
                          {.image = stage.addImage(figure({56, 70}, anyColor(random))),
                           .offset = {random.below(9), -random.below(9)},
                           .shape = static_cast<Shape>(random.below(3)),
                           .height = eighths(random, 1, 12) + 0.0625f,
                           .elevation = eighths(random, 1, 8)},
                          anyFlips(random));
          }
        }
      }
    }
    for (int i = 0; i < 8; ++i) {
      Sprite actor = anySprite(stage, random, {3, -3, 0});
      actor.position.z =
          eighths(random, -2, 6);  // in a tile's plane or clear of it: less than a pixel is a tie
      stage.add(actor);
    }
    // The shingles of a turned view run aslant, and take all of the half pixel that a tile's plane may.
    CHECK(stage.againstReference(camera, 1, camera.yawDegrees != 0 ? 0.5 : kCrossingSlack) == "");
  }
}

TEST_CASE("near and far cut art away, and without them an orthographic eye hides nothing") {
  for (const float fov : {0.0f, 40.0f}) {
    Random random(500);
    Stage stage;
    const ArtViewId artView = stage.addArtView({});
    for (int i = 0; i < 24; ++i) {
      Sprite sprite = anySprite(stage, random, {0, 0, 0});
      sprite.shape = i % 2 == 0 ? Shape::Flat : Shape::Box;
      sprite.artView = artView;
      stage.add(sprite);
    }
    Camera camera = freeCamera({0, 0, 0}, 30, 35, fov);
    const Shot whole = draw(stage.scene, camera);
    if (fov == 0) {
      for (const double distance : {0.01, 500.0}) {
        CHECK(difference(whole.pixels,
                         draw(stage.scene, freeCamera({0, 0, 0}, 30, 35, 0, distance)).pixels) == "");
      }
    }
    camera.nearDistance = 12.5f;
    camera.farDistance = 15;
    CHECK(draw(stage.scene, camera).count(kBlack) > whole.count(kBlack) + 1000);
    CHECK(stage.againstReference(camera, 1, kCrossingSlack) == "");
  }
}

TEST_CASE("a floor that passes under a perspective eye is drawn up to the picture's edge") {
  Stage stage;
  stage.add({.image = stage.addImage(figure({40, 40}, kCyan)),
             .size = {{60, 60}},
             .pivot = {0.7f, 0.5f},
             .shape = Shape::Flat,
             .artView = stage.addArtView({.mode = ProjectionMode::TopDown})});
  stage.add({.position = {0.3f, 1, 0}, .color = kRed});
  stage.add({.position = {0, -9, 0}, .color = kMagenta});  // behind the eye
  CHECK(stage.againstReference(freeCamera({0, 0, 0}, 10, 15, 60, 4)) == "");
}

TEST_CASE("the comparison with the reference notices a sprite that only the engine has") {
  Stage stage;
  stage.add({.size = {{3, 3}}, .color = kRed});
  stage.scene.addSprite({.position = {1, -1, 1}, .size = {{0.04f, 0.04f}}, .color = kGreen});
  CHECK(stage.againstReference({}) == Containing{"differ"});
}

}  // namespace
}  // namespace relief::test
