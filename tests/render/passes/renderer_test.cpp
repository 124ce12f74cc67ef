// The renderer's promises about cost, and about what it keeps from frame to frame.
#include <limits>
#include <relief/game/headless.hpp>

#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("the device takes the path that was asked for") {
  CHECK(device().path() == testedPath().value_or(device().path()));
  CHECK(device().versionName() == Containing{testedPath() == GlPath::Es30 ? "ES 3." : "4."});
}

TEST_CASE("100,000 sprites from 64 images take at most 6 draw calls") {
  Scene scene;
  std::vector<ImageId> images;
  images.reserve(64);
  // Large enough to fill more than one page.
  for (int i = 0; i < 64; ++i)
    images.push_back(
        take(scene.addImage(figure({300, 300}, {static_cast<std::uint8_t>(4 * i), 200, 90}, 128))));
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    scene.submit({.image = images.at(i % 64),
                  .position = random.inside({-2.5f, -2.5f, 0}, {2.5f, 2.5f, 1}),
                  .size = {{0.1f, 0.1f}},
                  .shape = i % 7 == 0 ? Shape::Flat : Shape::Card,
                  .blend = i % 11 == 0 ? Blend::Add : Blend::Alpha,
                  .layer = static_cast<std::int16_t>(i % 9)});
  }
  CHECK(draw(scene, {}).count(kBlack) < kPicture.x * kPicture.y * 4 / 5);
  CHECK(renderer().stats().sprites == 100'000);
  CHECK(renderer().stats().drawCalls <= 6);
}

TEST_CASE("a steady frame allocates nothing") {
  Scene scene;
  const ImageId image = take(scene.addImage(figure({32, 32}, kGreen, 128)));
  const TileLayerId layer = scene.addTileLayer({});
  const TileTypeId ground = scene.addTileType({take(scene.addImage(diamond({64, 32}, kBlue)))});
  const TileTypeId tree = scene.addTileType({image, {0, 0}, Shape::Card});
  for (int i = 0; i < 64 * 64; ++i)
    scene.setTile(layer, {(i % 64) - 32, (i / 64) - 32}, {i % 5 == 0 ? tree : ground});
  SpriteId kept = scene.addSprite({});
  Renderer& shared = renderer();
  // Each lap does the same work, so the first grows every buffer that the second needs.
  const auto lap = [&] {
    Random random(2);
    for (int frame = 0; frame < 12; ++frame) {
      scene.clearSubmitted();
      for (int i = 0; i < 2000; ++i) {
        scene.submit({.image = image,
                      .position = random.inside({-9, -9, 0}, {9, 9, 0}),
                      .pivot = {0.5f, 0.1f},
                      .shape = static_cast<Shape>(i % 3)});
      }
      scene.updateSprite(kept, {.position = {frame, 0, 0}, .shape = Shape::Flat, .color = {255, 0, 0, 100}});
      scene.removeSprite(std::exchange(kept, scene.addSprite({})));
      scene.setTile(layer, {frame, 0}, {tree});
      take(shared.draw(scene, take(Camera{.center = {frame, 0, 0}}.view(kPicture))));
    }
  };
  const std::size_t atFirst = allocations();
  lap();
  lap();
  const std::size_t before = allocations();
  lap();
  const std::size_t after = allocations();
  CHECK(before > atFirst);
  CHECK(after == before);
  CHECK(shared.stats().sprites > 100);
  expectSilentDriver();
}

TEST_CASE("kept sprites draw as submitted ones do, through any edits, and are not sent again") {
  Scene scene;
  Scene fresh({}, scene.assets());
  const std::array pictures{figure({32, 32}, kGreen), figure({20, 40}, kRed, 90), figure({2100, 8}, kCyan)};
  std::vector<ImageId> images;
  images.reserve(pictures.size());
  for (const Pixels& picture : pictures) images.push_back(take(scene.addImage(picture)));
  Random random(4);
  const auto any = [&] {
    return Sprite{.image = images.at(random.below(3)),
                  .position = glm::round(random.inside({-3, -3, 0}, {3, 3, 0})),
                  .size = {{1.5f, 1.5f}}};
  };
  Renderer other = take(Renderer::create(device()));
  std::vector<std::pair<SpriteId, Sprite>> sprites;
  for (int round = 0; round < 12; ++round) {
    for (int edit = 0; edit < 100; ++edit) {
      const Sprite sprite = any();
      const auto chosen = sprites.begin() + random.below(static_cast<int>(sprites.size()) + 1);
      if (chosen == sprites.end() || (round % 4 < 2 && random.oneIn(2))) {
        sprites.emplace_back(scene.addSprite(sprite), sprite);
      } else if (round % 4 == 3) {
        scene.removeSprite(chosen->first);
        sprites.erase(chosen);
      } else {
        scene.updateSprite(chosen->first, chosen->second = sprite);
      }
    }
    fresh.clearSubmitted();
    for (const auto& [id, sprite] : sprites) fresh.submit(sprite);
    const Shot shot = draw(scene, {});
    REQUIRE(difference(take(other.capture(fresh, shot.view)), shot.pixels) == "");
  }
  draw(scene, {});
  CHECK(renderer().stats().uploadedBytes < other.stats().uploadedBytes - (sprites.size() * 32));
}

TEST_CASE("a pan over kept sprites uploads nothing for those out of view") {
  const auto bytesOfPan = [](int farAway) {
    Scene scene;
    Random random(6);
    for (int i = 0; i < 2000; ++i)
      scene.addSprite({.position = random.inside({-2, -2, 0}, {2, 2, 0}), .size = {{0.2f, 0.2f}}});
    for (int i = 0; i < farAway; ++i)
      scene.addSprite({.position = random.inside({50, -900, 0}, {900, 900, 0})});
    for (const double x : {0.0, 0.1, 0.2, 0.3}) draw(scene, {.center = {x, 0, 0}});
    CHECK(renderer().stats().sprites == 2000);
    return renderer().stats().uploadedBytes;
  };
  CHECK(bytesOfPan(100'000) == bytesOfPan(0));
}

TEST_CASE("submitted cards share a record only if they differ in nothing but their position") {
  Scene scene;
  const Sprite plain{.image = take(scene.addImage(figure({8, 8}, kRed)))};
  const EffectId effect = scene.addEffect({.code = "void effect(inout Pixel pixel) {}"});
  std::vector<Sprite> others(21, plain);
  auto next = others.begin();
  (next++)->image = ImageId::White;
  (next++)->size = glm::vec2(2);
  (next++)->pivot.y = 1;
  (next++)->scale.x = 2;
  (next++)->rotation = 1;
  (next++)->flips.x = true;
  (next++)->flips.y = true;
  (next++)->flips.diagonal = true;
  (next++)->shape = Shape::Flat;
  (next++)->effect = effect;
  (next++)->artView = take(scene.addArtView({}));
  (next++)->color.a = 1;
  (next++)->blend = Blend::Add;
  (next++)->sampling = Sampling::Filtered;
  (next++)->lighting = Lighting::Unlit;
  (next++)->layer = 256;
  (next++)->drawOrder = 1;
  (next++)->castsShadows = false;
  (next++)->receivesShadows = false;
  (next++)->cutsAway = false;
  next->forward = 1;
  for (const Sprite& other : others) {
    CAPTURE(&other - others.data());
    scene.clearSubmitted();
    scene.submit(plain);
    scene.submit({.image = plain.image, .position = {1, 2, 3}});
    scene.submit(other);
    CHECK(scene.data().sprites.submittedRecords().size() == 2);
    CHECK(scene.data().sprites.recordAt(1).position == glm::vec3(1, 2, 3));
  }
}

TEST_CASE("a span of sprites draws as one submit for each does") {
  Scene each;
  Scene together;
  Random random(8);
  std::vector<Sprite> sprites(50);
  for (Sprite& sprite : sprites) {
    sprite = {.position = glm::round(random.inside({-2, -2, 0}, {2, 2, 0})),
              .color = random.oneIn(2) ? kRed : kGreen};
    each.submit(sprite);
  }
  together.submitSprites(sprites);
  CHECK(difference(draw(each, {}).pixels, draw(together, {}).pixels) == "");
  CHECK(renderer().stats().sprites == 50);
}

TEST_CASE("only what is in view is drawn, and a sprite at no finite place is not") {
  Scene scene;
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  scene.submit({.color = kGreen});
  for (const float x : {50.0f, -3e38f, kInfinity, std::numeric_limits<float>::quiet_NaN()})
    scene.submit({.position = {x, 0, 0}, .color = kRed});
  scene.submit({.size = {{kInfinity, 1}}, .color = kRed});
  scene.submit({.color = kTransparent});
  CHECK(draw(scene, {}).count(kGreen) == 32 * 32);
  CHECK(renderer().stats().sprites == 1);
}

TEST_CASE(
    "a pass's time by the GPU's clock lies within its time by the processor's, and is 0 unless asked for") {
  Scene scene;
  scene.addSprite({});
  Renderer own = take(Renderer::create(device()));
  for (const bool times : {true, false}) {
    own.setTimesGpu(times);
    take(own.draw(scene, take(Camera{}.view({64, 64}))));
    for (const PassStats& pass : own.stats().passes) {
      CAPTURE(times, pass.name);
      CHECK(pass.gpuMilliseconds <= (times ? 1.01 * pass.milliseconds : 0));
      if (times && pass.drawCalls > 0) CHECK(pass.gpuMilliseconds > 0);
    }
  }
  expectSilentDriver();
}

TEST_CASE("an empty scene and a view of no size are harmless") {
  const Scene scene({.background = {1, 2, 3}});
  CHECK(draw(scene, {}).count({1, 2, 3}) == kPicture.x * kPicture.y);
  CHECK(sceneDrawCalls() == 0);
  for (const glm::ivec2 size : {glm::ivec2(0), {100, 0}}) {
    take(renderer().draw(scene, take(Camera{}.view(size))));
    renderer().present();
    CHECK(draw(scene, {}, size).pixels.data().empty());
  }
  CHECK(errorOf(renderer().draw(scene, take(Camera{}.view({1'000'000, 1})))) == Containing{"limit"});
}

TEST_CASE("an image added later, on a new page, leaves the earlier ones as they were") {
  Scene scene;
  scene.addSprite({.image = take(scene.addImage(figure({32, 32}, kGreen)))});
  const Shot before = draw(scene, {});
  const ImageId large = take(scene.addImage(Pixels({2046, 2046}, kBlue)));
  CHECK(difference(before.pixels, draw(scene, {}).pixels) == "");
  scene.addSprite({.image = large, .position = {2, 2, 0}, .size = {{1, 1}}});
  CHECK(draw(scene, {}).count(kBlue) == 32 * 32);
}

TEST_CASE("a driver's message is logged and counted") {
  const game::Headless context = take(game::Headless::create(testedPath()));
  Renderer own = take(Renderer::create(context.device()));
  take(own.draw(Scene(), take(Camera{}.view(kPicture))));
  REQUIRE(context.device().debugMessageCount() == 0);
  const Warnings warnings;
  constexpr unsigned kNoSuchFramebuffer = 9999;
  own.present(kNoSuchFramebuffer);
  CHECK(context.device().debugMessageCount() > 0);
  CHECK(warnings.text == Containing{"OpenGL: "});
}

TEST_CASE(
    "a crowd of submitted cards of many sizes and layers draws as the same crowd does when it is kept") {
  Scene kept;
  Scene submitted({}, kept.assets());
  const ImageId image = take(kept.addImage(figure({8, 12}, kWhite)));
  Random random(9);
  Sprite sprite{.image = image};
  for (int i = 0; i < 4000; ++i) {
    if (random.oneIn(30)) {
      sprite.size = glm::vec2(random.between(0.2f, 2));
      sprite.color = anyColor(random);
      sprite.layer = static_cast<std::int16_t>(random.below(3));
    }
    sprite.position = random.inside({-12, -12, 0}, {12, 12, 0});
    kept.addSprite(sprite);
    submitted.submit(sprite);
  }
  const Shot shot = draw(kept, {});
  const auto inView = renderer().stats().sprites;
  CHECK((inView > 500 && inView < 3000));
  CHECK(difference(shot.pixels, draw(submitted, {}).pixels) == "");
  CHECK(renderer().stats().sprites == inView);
}

TEST_CASE("once a device is restored, a renderer sends its scene again and draws the same") {
  const game::Headless context = take(game::Headless::create(testedPath()));
  Renderer own = take(Renderer::create(context.device()));
  Scene scene;
  scene.addSprite({.image = take(scene.addImage(figure({64, 64}, kGreen)))});
  const View view = take(Camera{}.view(kPicture));
  const Pixels before = take(own.capture(scene, view));
  const_cast<Device&>(context.device()).restore();
  CHECK(context.device().restorations() == 1);
  CHECK(difference(before, take(own.capture(scene, view))) == "");
  CHECK(own.stats().uploadedBytes > sizeof(Color) * 64 * 64);
}

TEST_CASE("a small table is sent again after a large one has taken its place") {
  Scene scene;
  Renderer own = take(Renderer::create(device()));
  const View view = take(Camera{}.view({16, 16}));
  for (const int count : {1, 100, 1}) {
    scene.clearSubmitted();
    for (int i = 0; i < count; ++i) {
      const Color color = count == 1 ? kRed : Color{0, static_cast<std::uint8_t>(i), 255};
      scene.submit({.size = glm::vec2(4), .pivot = {0.5f, 0.5f}, .color = color});
    }
    CHECK(take(own.capture(scene, view)).at(8, 8) == (count == 1 ? kRed : Color{0, 99, 255}));
  }
}

}  // namespace
}  // namespace relief::test
