// A frame that copies part of the last one is the frame that would have been drawn whole.
#include "gpu/requests.hpp"
#include "support/live.hpp"
#include "support/stage.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::ivec2 kLargeEnough{640, 420};

struct Meadow {
  explicit Meadow(Blending blending)
      : scene({.background = {20, 30, 40},
               .blending = blending,
               .pixelsPerUnit = TileGrid{}.artCamera().pixelsPerUnit}) {
    for (int i = 0; i < 60 * 60; ++i) {
      const glm::ivec2 cell((i % 60) - 30, (i / 60) - 30);
      if (!random.oneIn(9)) scene.setTile(ground, cell, {random.oneIn(2) ? grass : sand});
      if (random.oneIn(12)) scene.setTile(trees, cell, {tree});
    }
    for (int i = 0; i < 12; ++i) walkers.push_back(scene.addSprite(anyWalker()));
  }

  // It stands on whole pixels, since a texel's edge that is very near a pixel's centre can round either way.
  Sprite anyWalker() {
    return {.image = walker,
            .position = glm::round(random.inside({-6, -6, 0}, {6, 6, 0}) * 16.0f) / 16.0f,
            .color = {255, 255, 255, static_cast<std::uint8_t>(random.oneIn(3) ? 128 : 255)}};
  }

  Scene scene;
  Random random{5};
  ImageId walker = take(scene.addImage(figure({24, 40}, kRed, 120)));
  ImageId sign = take(scene.addImage(Pixels({20, 20}, kBlue)));
  TileTypeId grass = scene.addTileType({take(scene.addImage(diamond({64, 32}, kGreen)))});
  TileTypeId sand = scene.addTileType({take(scene.addImage(diamond({64, 32}, kYellow)))});
  TileTypeId tree =
      scene.addTileType({.image = take(scene.addImage(figure({64, 96}, kCyan, 90))), .shape = Shape::Card});
  TileLayerId ground = scene.addTileLayer({}), trees = scene.addTileLayer({});
  std::vector<SpriteId> walkers;
};

// Makes one edit, of a kind that follows from the number.
void editMeadow(Meadow& meadow, int number) {
  Scene& scene = meadow.scene;
  Random& random = meadow.random;
  const auto tinted = [&](TileLayer layer) {
    layer.color = anyColor(random);
    return layer;
  };
  switch (number % 12) {
    case 0: scene.updateSprite(meadow.walkers.at(1), meadow.anyWalker()); break;
    case 1: scene.setTile(meadow.ground, {random.below(6), random.below(6)}, {}); break;
    case 2:
      scene.setTile(meadow.trees, {random.below(6), random.below(6)}, {meadow.tree, {.x = true}});
      break;
    case 3: scene.updateTileLayer(meadow.trees, tinted(scene.tileLayer(meadow.trees))); break;
    case 4: take(scene.assets().updateImage(meadow.sign, {4, 4}, Pixels({8, 8}, anyColor(random)))); break;
    case 5:
      scene.removeSprite(std::exchange(meadow.walkers.at(2), scene.addSprite(meadow.anyWalker())));
      break;
    case 6:
      scene.updateTileType(meadow.sand, {take(scene.addImage(diamond({64, 32}, anyColor(random))))});
      break;
    case 7: scene.submitBrush({{0, 0, 0}, {1, 1, 2}, {.color = anyColor(random)}}); break;
    case 8: scene.overlay().fill({{40, 40}, {200, 60}}, anyColor(random)); break;
    case 9: scene.setBackground(anyColor(random)); break;
    default: scene.submit(meadow.anyWalker()); break;
  }
}

TEST_CASE("through pans and every kind of edit, a frame that reuses the last is the same as a capture") {
  if (!gpu::capsOf(device().context()).clipsOccluded) return;
  Meadow meadow(GENERATE(Blending::Linear, Blending::Gamma));
  meadow.scene.addSprite({.image = meadow.sign, .position = {1, -1, 2}});
  meadow.scene.addEmitter({.position = {-3, 0, 0}, .rate = 200, .life = {0.2f, 0.3f}, .size = 0.1f});
  LiveFrames frames;
  // A texel is a pixel, and the view is off the pixel grid, so that no edge runs through a pixel's centre.
  Camera camera = TileGrid{}.artCamera();
  camera.center = {0.0031, 0.0113, 0};
  int reusing = 0;
  for (int frame = 0; frame < 50; ++frame) {
    CAPTURE(frame);
    if (frame % 5 != 0)
      camera.pan(glm::vec2(meadow.random.below(41) - 20, meadow.random.below(41) - 20), kLargeEnough);
    if (frame == 21) camera.pan({0.4f, 0}, kLargeEnough);
    if (frame == 33) camera.pixelsPerUnit *= 2;
    meadow.scene.clearSubmitted();
    meadow.scene.advanceParticles(1.0 / 60);
    if (frame % 2 == 0) editMeadow(meadow, frame / 2);
    const Pixels live = frames.next(meadow.scene, camera, kLargeEnough);
    REQUIRE(difference(draw(meadow.scene, camera, kLargeEnough).pixels, live, 1) == "");
    reusing += frames.stats.reusedPixels > 0 ? 1 : 0;
  }
  CHECK(reusing > 30);
}

TEST_CASE("only a software driver reuses pixels, and only of a scene with no light") {
  Meadow meadow(Blending::Linear);
  LiveFrames frames;
  const auto reusedOfSecond = [&] {
    for (int i = 0; i < 2; ++i) frames.next(meadow.scene, {}, kLargeEnough);
    return frames.stats.reusedPixels;
  };
  CHECK(reusedOfSecond() == (gpu::capsOf(device().context()).clipsOccluded ? 640U * 420 : 0));
  meadow.scene.addLight({.position = {0, 0, 1}, .shadows = false});
  CHECK(reusedOfSecond() == 0);
}

TEST_CASE("a pan by part of a pixel reuses nothing, however long it goes on") {
  Meadow meadow(Blending::Linear);
  LiveFrames frames;
  Camera camera = TileGrid{}.artCamera();
  for (int frame = 0; frame < 4; ++frame) {
    camera.pan({0.3f, 0}, kLargeEnough);
    frames.next(meadow.scene, camera, kLargeEnough);
    CHECK(frames.stats.reusedPixels == 0);
  }
}

}  // namespace
}  // namespace relief::test
