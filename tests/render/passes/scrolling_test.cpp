#include <relief/render/camera_rig.hpp>
#include <relief/render/parallax.hpp>
#include <relief/sim/fixed_step.hpp>

#include "support/drawing.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Pixels chequer(glm::ivec2 size, Color even, Color odd) {
  Pixels art(size);
  for (int i = 0; i < size.x * size.y; ++i)
    art.data()[i] = ((i % size.x) + (i / size.x)) % 2 == 0 ? even : odd;
  return art;
}

// Where the colour changes along a row or column.
std::vector<int> edgesOf(const Pixels& picture, int axis, int line) {
  std::vector<int> edges;
  const auto at = [&](int i) { return axis == 0 ? picture.at(i, line) : picture.at(line, i); };
  for (int i = 1; i < picture.size()[axis]; ++i) {
    if (at(i) != at(i - 1)) edges.push_back(i);
  }
  return edges;
}

TEST_CASE(
    "smooth-pixels: art pixels are 6 by 6, the hero stays still, and the background moves by single pixels") {
  constexpr float kTexels = 16;
  Scene scene({.pixelsPerUnit = kTexels});
  scene.addSprite({.image = take(scene.addImage(chequer({320, 180}, kBlue, kGreen))),
                   .position = {0, 1, 0},
                   .pivot = glm::vec2(0.5f)});
  const ImageId hero = take(scene.addImage(chequer({15, 15}, kRed, kYellow)));
  Camera camera{.mode = ProjectionMode::SideView, .pixelsPerUnit = 6.2f * kTexels, .pixelArt = kTexels};
  CameraRig rig;
  rig.lag = 0;
  sim::FixedStep clock;
  std::optional<Shot> last;
  int travelled = 0;
  for (int frame = 0; frame < 144; ++frame) {
    CAPTURE(frame);
    static_cast<void>(clock.advance(1.0 / 144));
    const glm::vec3 feet((static_cast<float>(clock.ticks()) + clock.alpha()) * 0.3f / kTexels, 0, 0);
    rig.follow(feet);
    rig.update(camera, kPicture, 1.0 / 144);
    scene.clearSubmitted();
    scene.submit({.image = hero, .position = feet, .pivot = glm::vec2(0.5f)});
    const Shot shot = draw(scene, camera);
    REQUIRE(shot.count(kRed) == 113 * 36);
    REQUIRE(shot.count(kYellow) == 112 * 36);
    for (const int axis : {0, 1}) {
      const std::vector<int> edges = edgesOf(shot.pixels, axis, 3);
      REQUIRE(edges.size() >= 39);
      REQUIRE(std::ranges::adjacent_find(edges, [](int a, int b) { return b - a != 6; }) == edges.end());
    }
    if (last) {
      REQUIRE(shot.boundsOf(kRed) == last->boundsOf(kRed));
      const int moved = (edgesOf(last->pixels, 0, 3).front() - edgesOf(shot.pixels, 0, 3).front() + 6) % 6;
      REQUIRE(moved <= 1);
      travelled += moved;
    }
    last = shot;
  }
  CHECK(travelled == Near(107, 1));
}

TEST_CASE("a parallax layer moves by its factor, and its copies cover the view with no seam") {
  Scene scene;
  Pixels art({64, 64}, kBlue);
  art.fill({{0, 0}, {8, 64}}, kRed);
  const ParallaxLayer layer{{.image = take(scene.addImage(art)), .position = {0, 5, 0}, .pivot = {0, 0}},
                            {0.25f, 0}};
  for (const double x : {0.0, 1.0, -3.0, 2001.0}) {
    CAPTURE(x);
    const Camera camera{.mode = ProjectionMode::SideView, .center = {x, 0, x}};
    scene.clearSubmitted();
    submitParallax(scene, take(camera.view(kPicture)), layer);
    const Shot shot = draw(scene, camera);
    CHECK(shot.count(kRed) + shot.count(kBlue) == kPicture.x * 64);
    CHECK(shot.boundsOf(kBlue).origin.y == 120 - 64);
    const int stripe = (((160 - static_cast<int>(8 * x)) % 64) + 64) % 64;
    CHECK(shot.pixels.at(stripe + 64, 100) == kRed);
    CHECK(shot.pixels.at(stripe + 63, 100) == kBlue);
  }
}

TEST_CASE("parallax copies span the view, however narrow or mirrored, and at the image's own scale") {
  const int width = GENERATE(2, 64);
  const float across = GENERATE(1.0f, -1.0f);
  Scene scene;
  const ImageId image =
      take(scene.addImage(Pixels({width, 64}, kBlue), {{0, 0}, {width, 64}}, {.pixelsPerUnit = 64}));
  const Camera camera{.mode = ProjectionMode::SideView};
  submitParallax(scene, take(camera.view(kPicture)),
                 {{.image = image, .position = {0.25f, 0, 0}, .pivot = {0, 0}, .scale = {across, 1}}});
  CHECK(draw(scene, camera).count(kBlue) == kPicture.x * 32);
}

TEST_CASE("a parallax layer of factor 0 stands still under a snapped camera") {
  const auto placeAt = [](double x) {
    Scene scene;
    const Camera camera{.mode = ProjectionMode::SideView, .center = {x, 0, 0}, .pixelSnap = true};
    submitParallax(scene, take(camera.view(kPicture)),
                   {{.position = {0.3f / 32, 0, 0}, .color = kBlue}, {0, 0}, {false, false}});
    return draw(scene, camera).boundsOf(kBlue).origin.x;
  };
  CHECK(placeAt(0.4 / 32) == placeAt(0));
}

}  // namespace
}  // namespace relief::test
