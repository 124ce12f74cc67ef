// Several samples to a pixel, and the debug views.
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

int greysOf(const Shot& shot) { return (kPicture.x * kPicture.y) - shot.count(kWhite) - shot.count(kBlack); }

TEST_CASE("samples soften the edges of brushes, turned sprites and cut-outs, and keep their area") {
  for (int kind = 0; kind < 3; ++kind) {
    CAPTURE(kind);
    Scene scene;
    Pixels holed({8, 8}, kWhite);
    holed.fill({{2, 2}, {4, 4}}, kTransparent);
    const MaterialId grate = scene.addMaterial({.texture = take(scene.addTexture(holed)),
                                                .sampling = Sampling::Filtered,
                                                .alpha = AlphaMode::Cutout,
                                                .repeat = {4, 4}});
    switch (kind) {
      case 0: scene.addBrush({{-1, -1, 0}, {1, 1, 1}}); break;
      case 1:
        scene.addSprite({.image = take(scene.addImage(holed)), .size = {{3, 3}}, .rotation = 0.3f});
        break;
      default: scene.addBrush({{-20, -20, 0}, {20, 20, 0}, {grate}});
    }
    const Camera camera = freeCamera({0, 0, 0}, 20, 40, 0);
    const Shot plain = draw(scene, camera);
    CHECK(greysOf(plain) == 0);
    scene.setSamples(4);
    const Shot smooth = draw(scene, camera);
    CHECK(greysOf(smooth) > 100);
    CHECK(smooth.count({188, 188, 188}) + smooth.count({187, 187, 187}) >
          20);  // half the samples, mixed as light
    double area = 0;
    for (const Color color : smooth.pixels.data()) area += linearFromSrgb(static_cast<float>(color.r) / 255);
    CHECK(area == Near(static_cast<double>(plain.count(kWhite)), 0.01 * area));
  }
}

TEST_CASE("with samples, tiles still leave no seam, art at 1:1 is still exact, and ties still hold") {
  const std::uint8_t alpha = GENERATE(255, 128);
  Scene scene({.background = kRed, .samples = 4});
  const TileTypeId type = scene.addTileType({take(scene.addImage(diamond({64, 32}, {0, 255, 0, alpha})))});
  const TileLayerId layer = scene.addTileLayer({.sampling = GENERATE(Sampling::Nearest, Sampling::Filtered)});
  for (int i = 0; i < 80 * 80; ++i) scene.setTile(layer, {(i % 80) - 40, (i / 80) - 40}, {type});
  scene.addBrush({{-99, -99, -1}, {99, 99, 0}, {.color = kBlue}});
  for (const Camera& camera : {Camera{.center = {0.3, 0.1, 0}, .pixelsPerUnit = 17},
                               Camera{.pixelsPerUnit = 124}, freeCamera({0, 0, 0}, 20, 50, 30)}) {
    const Color expected = alpha == 255 ? kGreen : Color{0, 188, 187};
    CHECK(difference(Pixels(kPicture, expected), draw(scene, camera).pixels, 1) == "");
  }

  Scene art({.background = kRed});
  art.addSprite({.image = take(art.addImage(figure({40, 50}, kGreen, alpha))), .pivot = {0.5f, 0.2f}});
  const Pixels plain = draw(art, {}).pixels;
  art.setSamples(8);
  CHECK(difference(plain, draw(art, {}).pixels, 1) == "");
  CHECK(misuseOf([&] { art.setSamples(3); }) == "InvalidSamples");
}

TEST_CASE("the debug views show depth, normal, shadow and overdraw, over black") {
  Scene scene({.background = kMagenta});
  scene.addBrush({{-2, -2, -1}, {2, 2, 0}, {.color = kRed}});
  scene.addBrush({{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 1}});
  scene.addSprite({.position = {1.5f, 1.5f, 0}, .size = {{0.5f, 0.5f}}});
  const Shot depth = drawShowing(Show::Depth, scene, {});
  CHECK(depth.pixels.at(0, 0) == kBlack);
  CHECK(depth.at({1.9, -1.9, 0}).r > depth.at({1, -1, 0}).r + 30);
  CHECK(depth.at({1, -1, 0}).r > depth.at({-1.9, 1.9, 0}).r + 90);

  const Shot normal = drawShowing(Show::Normal, scene, {});
  const auto isAbout = [](Color color, glm::vec3 way) {
    return glm::vec3(color.r, color.g, color.b) == Near(127.5f + 127.5f * way, 1);
  };
  CHECK(isAbout(normal.at({1, -1, 0}), {0, 0, 1}));
  CHECK(isAbout(normal.at({0.5, 0, 0.5}), {1, 0, 0}));
  CHECK(isAbout(normal.at({0, -0.5, 0.5}), {0, -1, 0}));
  CHECK(isAbout(normal.at({1.5, 1.5, 0.3}), {0.7071f, -0.7071f, 0}));

  const Shot overdraw = drawShowing(Show::Overdraw, scene, {});
  CHECK(overdraw.at({1, -1, 0}) == Color{48, 16, 6});
  CHECK(overdraw.at({0, 0, 1}) == Color{96, 32, 12});
  CHECK(overdraw.at({1.5, 1.5, 0.1}) == Color{96, 32, 12});

  CHECK(drawShowing(Show::Shadow, scene, {}).at({0, -0.5, 0.5}) == kWhite);
  scene.setEnvironment({.sun = Sun{sunFrom(90, 45)}});
  const Shot shadow = drawShowing(Show::Shadow, scene, {});
  CHECK(shadow.at({0, -0.5, 0.5}) == kBlack);
  CHECK(shadow.at({0, -1, 0}) == kBlack);
  CHECK(shadow.at({0, 0, 1}) == kWhite);
  CHECK(draw(scene, {}).pixels.at(0, 0) == kMagenta);
}

TEST_CASE("a cutoff of 1 keeps all of an opaque texture, with samples or without") {
  Scene scene({.samples = GENERATE(1, 4)});
  const Camera camera = freeCamera({0, 0, 0}, 25, 35, 40, 6);
  Material material{.texture = take(scene.addTexture(Pixels({2, 2}, kRed)))};
  scene.submitBrush({{-1, -1, -1}, {1, 1, 1}, {scene.addMaterial(material)}});
  const Shot opaque = draw(scene, camera);
  scene.clearSubmitted();
  material.alpha = AlphaMode::Cutout;
  material.cutoff = 1;
  scene.submitBrush({{-1, -1, -1}, {1, 1, 1}, {scene.addMaterial(material)}});
  CHECK(opaque.count(kRed) > 2000);
  CHECK(draw(scene, camera).count(kRed) == opaque.count(kRed));
}

TEST_CASE("with samples, an edge over nothing keeps its colour") {
  Scene scene({.background = kTransparent, .samples = 4});
  constexpr Color kGrey{100, 100, 100};
  scene.addSprite({.size = glm::vec2(2), .rotation = 0.3f, .color = kGrey});
  Pixels holes({5, 5}, kGrey);
  holes.at(2, 2).a = 0;
  scene.addBrush({{1, 1, 0},
                  {3, 3, 0},
                  {scene.addMaterial({.texture = take(scene.addTexture(holes)),
                                      .sampling = Sampling::Filtered,
                                      .alpha = AlphaMode::Cutout})}});
  const Shot shot = draw(scene, {});
  CHECK(shot.count(kGrey) > 4000);
  CHECK(std::ranges::count_if(shot.pixels.data(),
                              [](Color color) { return color.a > 0 && std::abs(color.r - 100) > 2; }) == 0);
}

}  // namespace
}  // namespace relief::test
