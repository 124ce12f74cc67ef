// What saves time in a game's frames: a held sun, a lower resolution, dots, and job threads.
#include "gpu/requests.hpp"
#include "support/files.hpp"
#include "support/live.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("under a slow sun a frame draws a small share of the shadow maps, and shadows keep up with it") {
  Scene scene;
  Environment environment{.ambient = Color{70, 70, 90}, .shadows = {.resolution = 512}};
  const auto turnSun = [&](double degrees) {
    environment.sun = Sun{sunFrom(20 + degrees, 40)};
    scene.setEnvironment(environment);
  };
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}});
  Random random(4);
  for (int i = 0; i < 40; ++i) {
    const glm::vec3 place = random.inside({-7, -7, 0}, {7, 7, 0});
    scene.addBrush({place, place + glm::vec3(0.6f, 0.6f, 2.5f)});
  }
  LiveFrames frames;
  Camera camera;
  turnSun(0);
  frames.next(scene, camera);
  const std::size_t allTexels = frames.stats.shadowTexels;
  std::size_t sum = 0;
  std::size_t most = 0;
  constexpr int kFrames = 120;
  for (int frame = 1; frame <= kFrames; ++frame) {
    CAPTURE(frame);
    turnSun(0.01 * frame);
    camera.pan({frame < 60 ? 1 : 0, 0}, kPicture);
    scene.clearSubmitted();
    scene.submitBrush({{0.02f * static_cast<float>(frame), 0, 0}, {3, 1, 1}});
    // Each set of maps must hear of an edit.
    if (frame % 40 == 17) scene.addBrush({{-2, frame / 20, 0}, {-1, 1 + (frame / 20), 2}});
    const Pixels live = frames.next(scene, camera);
    sum += frames.stats.shadowTexels;
    most = std::max(most, frames.stats.shadowTexels);
    if (frame % 10 == 0) REQUIRE(difference(drawAfresh(scene, camera), live, 110, 8) == "");
  }
  CHECK(sum < kFrames * allTexels / 8);
  CHECK(most < allTexels / 3);

  // A sun that stops or jumps gets maps for just its direction.
  for (int frame = 0; frame < 8; ++frame) frames.next(scene, camera);
  CHECK(frames.stats.shadowTexels > allTexels / 2);
  turnSun(40);
  CHECK(difference(drawAfresh(scene, camera), frames.next(scene, camera), 110, 8) == "");
}

TEST_CASE("at a lower resolution the scene is magnified, and the overlay and a capture stay sharp") {
  Scene scene({.blending = GENERATE(Blending::Linear, Blending::Gamma)});
  const ImageId stripes = [&] {
    Pixels pixels({64, 64}, kRed);
    for (int i = 0; i < 64 * 64; i += 2) pixels.at(i % 64, i / 64) = kGreen;
    return take(scene.addImage(pixels));
  }();
  scene.addSprite({.image = stripes});
  scene.addBrush({{1, 1, 0}, {2, 2, 1}, {.color = kBlue}});
  const Camera camera{.pixelArt = Camera{}.pixelsPerUnit};
  Camera halved = camera;
  halved.pixelArt.reset();
  halved.pixelsPerUnit /= 2;
  const Pixels small = draw(scene, halved, kPicture / 2).pixels;
  Pixels expected(kPicture);
  for (int i = 0; i < kPicture.x * kPicture.y; ++i)
    expected.at(i % kPicture.x, i / kPicture.x) = small.at(i % kPicture.x / 2, i / kPicture.x / 2);
  expected.paste(Pixels({1, 31}, kYellow), {{0, 0}, {1, 31}}, {11, 7});
  scene.overlay().fill({{11, 7}, {1, 31}}, kYellow);
  const Pixels sharp = draw(scene, camera).pixels;

  LiveFrames frames;
  frames.settings.resolution = 0.4f;  // Pixel art is magnified by a whole number.
  CHECK(difference(expected, frames.next(scene, camera)) == "");
  CHECK(frames.stats.resolution == 0.5f);
  frames.settings.resolution = 0.75f;
  const Shot smooth{{}, frames.next(scene, {})};
  CHECK(frames.stats.resolution == 0.75f);
  CHECK(smooth.count(kYellow) == 31);
  CHECK(smooth.count(kRed) < Shot{{}, sharp}.count(kRed) / 2);
  CHECK(difference(sharp, smooth.pixels, 0, 64 * 64 + 600) == "");
  frames.settings.resolution = 1;
  CHECK(difference(sharp, frames.next(scene, camera)) == "");

  Renderer own = take(Renderer::create(device()));
  own.setResolution(0.5f);
  CHECK(difference(sharp, take(own.capture(scene, take(camera.view(kPicture))))) == "");
  const Warnings warnings;
  for (const auto& [given, used] :
       {std::pair(-1e-7f, kLeastResolution), {NAN, kLeastResolution}, {1.001f, 1}}) {
    own.setResolution(given);
    REQUIRE(own.draw(scene, take(camera.view(kPicture))));
    CHECK(own.stats().resolution == used);
  }
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

Emitter swarmOf(ImageId image, int count) {
  return {.burst = static_cast<std::uint32_t>(count),
          .life = {1, 2},
          .shape = EmitterShape::Box,
          .box = {16, 16, 10},
          .speed = Range{1, 2},
          .frames = {image},
          .size = {0.03f, 0.085f},
          .spin = {-9, 9},
          .colorOverLife = {{0, {255, 255, 0, 200}}, {1, {0, 90, 255, 90}}}};
}

TEST_CASE("tiny particles drawn as dots cover the pixels that their quads do, at the picture's edges too") {
  const Camera camera = GENERATE(Camera{}, freeCamera({0, 0, 0}, 20, 30, 12, 70));
  const auto pictureOf = [&](bool addsLarge) {
    Scene scene;
    scene.addEmitter(swarmOf(take(scene.addImage(figure({6, 9}, kWhite, 128))), 20'000));
    // One large particle in the same run makes quads of them all. It is clear, so it shows nothing.
    if (addsLarge) scene.addEmitter({.burst = 1, .size = 12, .color = kTransparent});
    scene.addSprite({.size = glm::vec2(3), .color = {255, 0, 0, 100}});
    scene.advanceParticles(0.3);
    const Shot shot = draw(scene, camera);
    CHECK(shot.count(shot.pixels.at(0, 0)) < (kPicture.x * kPicture.y) - 9000);
    return std::pair(shot.pixels, renderer().stats().passes.at(6).triangles);
  };
  const auto [quads, quadTriangles] = pictureOf(true);
  const auto [dots, dotTriangles] = pictureOf(false);
  CHECK(quadTriangles > 40'000);
  CHECK((dotTriangles < 100) == gpu::capsOf(device().context()).dots);
  CHECK(difference(quads, dots, 1, 4) == "");
}

TEST_CASE("a picture does not depend on the number of job threads") {
  const auto pictureOn = [](int count) {
    const JobThreads threads(count);
    Scene scene;
    scene.addEmitter(swarmOf(ImageId::White, 80'000));
    const ImageId soft = take(scene.addImage(figure({6, 9}, kWhite, 128)));
    Random random(7);
    for (int i = 0; i < 21'000; ++i) {
      // They tie in many ways. A ramp is an art mesh, at which a thread leaves the rest of its share.
      scene.submit({.image = soft,
                    .position = glm::round(random.inside({-5, -5, 0}, {5, 5, 0}) * 8.0f) / 8.0f,
                    .shape = i == 9000 ? Shape::RampPlusX : Shape(i % 2),
                    .color = anyColor(random)});
    }
    scene.advanceParticles(0.2);
    draw(scene, {}, {8, 8});
    scene.advanceParticles(0.1);
    return draw(scene, {}).pixels;
  };
  CHECK(difference(pictureOn(1), pictureOn(5)) == "");
}

TEST_CASE("at a lower resolution, texels of three pixels stay even") {
  Scene scene;
  Pixels art({16, 16}, kRed);
  for (int i = 0; i < 256; i += 2) art.at(i % 16, i / 16) = kGreen;
  scene.addSprite({.image = take(scene.addImage(art))});
  const Camera camera{.mode = ProjectionMode::SideView, .pixelsPerUnit = 96, .pixelArt = 32};
  LiveFrames frames;
  frames.settings.resolution = 0.5f;
  CHECK(difference(draw(scene, camera).pixels, frames.next(scene, camera)) == "");
}

TEST_CASE("a window gets the bytes of a capture, with or without an overlay and bars, and after a pick") {
  const bool hasOverlay = GENERATE(false, true);
  const int bar = GENERATE(0, 10);
  Pixels ramp({256, 1});
  for (int i = 0; i < 256; ++i)
    ramp.at(i, 0) = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(255 - i), 7};
  Scene scene({.background = kBlue});
  scene.addSprite({.image = take(scene.addImage(ramp)), .size = glm::vec2(8, 2)});
  if (hasOverlay) scene.overlay().fill({{100, 70}, {40, 40}}, {255, 255, 255, 100});
  const Pixels wanted = draw(scene, {}).pixels;

  const View view = take(Camera{}.view(kPicture));
  const glm::ivec2 size = kPicture + glm::ivec2(2 * bar, 0);
  const gpu::Target window(device().context(), {size});
  Renderer own = take(Renderer::create(device()));
  take(own.draw(scene, view));
  CHECK(take(own.pick(scene, view, glm::vec2(150, 100))).has_value());
  own.present({size, {{bar, 0}, kPicture}}, window.framebuffer());
  Pixels shown(kPicture);
  window.read(shown, {0, 0}, PixelRect{{bar, 0}, kPicture});
  CHECK(difference(wanted, shown) == "");
  expectSilentDriver();
}

}  // namespace
}  // namespace relief::test
