// The atlas on the GPU: what is sent and when, mipmaps, and the cache of letters.
#include <cmath>

#include "assets/atlas_piece.hpp"
#include "gpu/context.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

const Camera kSquareOn{.mode = ProjectionMode::SideView};
constexpr std::size_t kPageBytes = sizeof(Color) * kAtlasPageSide * kAtlasPageSide;

// White lines, one texel wide, on a ground of that colour.
Pixels latticeOf(int side, int step, Color ground) {
  Pixels pixels({side, side}, ground);
  for (int at = 0; at < side; at += step) {
    pixels.fill({{at, 0}, {1, side}}, kWhite);
    pixels.fill({{0, at}, {side, 1}}, kWhite);
  }
  return pixels;
}

double meanGreen(const Pixels& pixels) {
  double sum = 0;
  for (const Color color : pixels.data()) sum += color.g;
  return sum / static_cast<double>(pixels.data().size());
}

TEST_CASE("an image that needs a new page is all that is sent, and the earlier pages keep their texels") {
  Scene scene;
  constexpr std::size_t kImageBytes = sizeof(Color) * 1026 * 1026;
  std::vector<Color> colors;
  for (int i = 0; i < 9; ++i) {
    colors.push_back({static_cast<std::uint8_t>(1 + (28 * i)), static_cast<std::uint8_t>(3 + i), 131});
    scene.addSprite({.image = take(scene.addImage(Pixels({1024, 1024}, colors.back()))),
                     .position = {i - 4, 0, 0},
                     .size = {{0.5f, 0.5f}}});
    const Shot shot = draw(scene, kSquareOn);
    CHECK(renderer().stats().uploadedBytes < kImageBytes + 10'000);
    CHECK(renderer().stats().atlasBytes == (1 + (i / 4)) * kPageBytes);
    for (const Color color : colors) CHECK(shot.count(color) == 16 * 16);
  }
}

TEST_CASE("images that the scene does not use are sent over several frames, unless it takes one up") {
  Scene scene;
  std::vector<ImageId> images(12);
  for (ImageId& image : images) image = take(scene.addImage(Pixels({512, 512}, kGreen)));
  draw(scene, kSquareOn);
  CHECK(renderer().stats().uploadedBytes < 3'500'000);
  CHECK(renderer().stats().waitingImages == 10);
  scene.submit({.image = images.back(), .size = {{1, 1}}});
  CHECK(draw(scene, kSquareOn).count(kGreen) == 32 * 32);
  for (int frame = 0; frame < 4; ++frame) draw(scene, kSquareOn);
  CHECK(renderer().stats().waitingImages == 0);
}

TEST_CASE("an update of an image sends only its rectangle, and reaches the mipmaps and every piece") {
  Scene scene;
  const ImageId image = take(scene.addImage(Pixels({2560, 256})));
  scene.addSprite({.image = image, .size = {{10, 1}}, .sampling = Sampling::Filtered});
  take(scene.assets().updateImage(image, {0, 0}, Pixels({2560, 256}, kRed)));
  CHECK(draw(scene, kSquareOn).count(kRed) == 320 * 32);
  take(scene.assets().updateImage(image, {1984, 64}, Pixels({128, 128}, kGreen)));
  const Shot shot = draw(scene, kSquareOn);
  CHECK(renderer().stats().uploadedBytes < 128 * 128 * 4 * 3 / 2);
  CHECK(shot.boundsOf(kGreen) == PixelRect{{249, 97}, {14, 14}});
  CHECK(misuseOf([&] { return scene.assets().updateImage(image, {2560, 0}, Pixels({1, 1})); }) ==
        "RectOutsidePicture");
}

TEST_CASE("filtered art that is shrunk does not shimmer in a pan") {
  Scene scene({.blending = Blending::Gamma});
  scene.addSprite({.image = take(scene.addImage(latticeOf(1024, 11, kBlack))),
                   .size = {{2, 2}},
                   .pivot = {0.5f, 0.5f},
                   .sampling = Sampling::Filtered});
  for (int eighth = 0; eighth < 8; ++eighth) {
    Camera camera = kSquareOn;
    camera.center.x = eighth / (8.0 * 32);
    const Pixels pixels = draw(scene, camera, {48, 48}).pixels;
    // A pixel covers one or two lines each way, so an exact average gives from 31 to 60.
    CHECK(int{std::ranges::min(pixels.data(), {}, &Color::g).g} >= 31);
    CHECK(int{std::ranges::max(pixels.data(), {}, &Color::g).g} <= 60);
    CHECK(meanGreen(pixels) == Near(meanGreen(latticeOf(1024, 11, kBlack)), 2));
  }
}

TEST_CASE("no mipmap takes in the colour of a neighbour or of a hidden texel") {
  Scene scene({.background = kGreen});
  for (const int side : {5, 33, 100}) {
    Pixels holed({side, side + 2}, kGreen);
    holed.fill({{1, 1}, {side / 2, side / 2}}, {255, 0, 0, 0});
    for (const Pixels& pixels : {Pixels({side, side}, kRed), holed, Pixels({side, side}, kBlue)}) {
      const ImageId image = take(scene.addImage(pixels));
      for (int size = 1; size < 40; size += 3) {
        scene.addSprite({.image = image,
                         .position = {(pixels == holed ? 0 : 100) + (size / 5.0) - 4, 0, (side / 40.0) - 2},
                         .size = glm::vec2(static_cast<float>(size) / 32),
                         .sampling = Sampling::Filtered});
      }
    }
  }
  CHECK(difference(Pixels(kPicture, kGreen), draw(scene, kSquareOn).pixels, 1) == "");
  CHECK(renderer().stats().sprites == 39);
}

TEST_CASE("cut-outs of each kind keep their coverage as they shrink") {
  const Pixels fence = latticeOf(511, 7, kTransparent);
  const int samples = GENERATE(1, 4);
  for (const float side : {6.1f, 1.85f}) {
    for (const int kind : {0, 1, 2}) {
      Scene scene({.blending = Blending::Gamma, .samples = samples});
      if (kind == 2) {
        const MaterialId material = scene.addMaterial(
            {.texture = take(scene.addTexture(fence)), .alpha = AlphaMode::Cutout, .repeat = {side, side}});
        scene.addBrush({{-4, 0, -4}, {4, 0, 4}, {material}});
      } else {
        scene.addSprite({.image = take(scene.addImage(fence)),
                         .position = {0, 0, -side / 2},
                         .size = {{side, side}},
                         .sampling = kind == 0 ? Sampling::Nearest : Sampling::Filtered});
      }
      CAPTURE(samples, side, kind);
      CHECK(meanGreen(draw(scene, kSquareOn, {56, 56}).pixels) == Near(255 * 13.0 / 49, 8));
    }
  }
}

TEST_CASE("text that grows through every size takes bounded memory, and is drawn as if it never had") {
  Scene scene;
  static_cast<void>(take(scene.addFont(inRepository("assets/ui/pixel.ttf"))));
  const auto show = [&](float size) {
    scene.clearSubmitted();
    scene.overlay().text("Quick brown foxes!", {0, 0}, {.size = size, .outline = kRed});
    return draw(scene, {}, {96, 64}).pixels;
  };
  const Pixels first = show(16);
  std::size_t most = 0;
  for (int size = 16; size <= 1000; size += size < 250 ? 3 : 50) {
    static_cast<void>(scene.overlay().measure("Lazy dogs", {.size = 1020.0f - static_cast<float>(size)}));
    show(static_cast<float>(size));
    most = std::max(most, renderer().stats().atlasBytes + renderer().stats().assetMemory.total());
  }
  CHECK(most < 50'000'000);
  CHECK(difference(first, show(16)) == "");
}

TEST_CASE("large text is magnified while it grows, in the same place, and is sharp once it rests") {
  Scene scene;
  static_cast<void>(take(scene.addFont(inRepository("assets/ui/pixel.ttf"))));
  const bool isInWorld = GENERATE(false, true);
  const auto show = [&](float size) {
    scene.clearSubmitted();
    if (isInWorld) {
      scene.submitText("H", {.size = size}, {.pivot = {0.5f, 0.5f}});
    } else {
      scene.overlay().text("H", {0, 0}, {.size = size});
    }
    return draw(scene, {.mode = ProjectionMode::SideView}, {400, 600});
  };
  const Shot sharp = show(410);
  show(390);
  const Shot passing = show(410);
  CHECK(passing.pixels != sharp.pixels);
  CHECK(glm::vec2(passing.boundsOf(kWhite).origin) == Near(glm::vec2(sharp.boundsOf(kWhite).origin), 4));
  CHECK(glm::vec2(passing.boundsOf(kWhite).size) == Near(glm::vec2(sharp.boundsOf(kWhite).size), 6));
  CHECK(difference(sharp.pixels, show(410).pixels) == "");
}

TEST_CASE("more pages than the driver can hold give one clear error, and the next frame draws") {
  gpu::Context& context = device().context();
  if (context.caps.proxyTextures) return;  // Only without those can a test lower the driver's limit.
  Scene scene;
  std::array<ImageId, 5> images{};
  for (ImageId& image : images) image = take(scene.addImage(Pixels({1024, 1024}, kRed)));
  scene.addSprite({.image = images[0]});
  const int layers = std::exchange(context.maxLayers, 1);
  const Result<Pixels> drawn = renderer().capture(scene, take(Camera{}.view(kPicture)));
  context.maxLayers = layers;
  CHECK(errorOf(drawn) == Containing{"2 atlas pages of 2112x2112, more than this driver can hold"});
  CHECK(draw(scene, {}).count(kRed) > 1000);
}

TEST_CASE("with linear blending a mipmap averages light, so fine art does not darken as it shrinks") {
  Pixels stripes({256, 256}, kBlack);
  for (int x = 0; x < 256; x += 2) stripes.fill({{x, 0}, {1, 256}}, kWhite);
  Scene scene;
  scene.addSprite({.image = take(scene.addImage(stripes)), .size = {{1, 1}}, .sampling = Sampling::Filtered});
  CHECK(draw(scene, kSquareOn).at({0, 0, 0.5}).g == Near(188, 2));
}

TEST_CASE("an image keeps its emissive map when the atlas of those grows") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack});
  const Pixels dark({1024, 1024}, kBlack);
  const auto addGlowing = [&](Color color, float x) {
    const Pixels glow(dark.size(), color);
    scene.addSprite({.image = take(scene.addImage(dark, {{0, 0}, dark.size()}, {.emissive = &glow})),
                     .position = {x, 0, 0},
                     .size = {{1, 1}}});
  };
  addGlowing(kGreen, -3);
  CHECK(draw(scene, kSquareOn).count(kGreen) == 32 * 32);
  for (int i = 0; i < 4; ++i) addGlowing(kRed, static_cast<float>(i));
  CHECK(draw(scene, kSquareOn).count(kGreen) == 32 * 32);
}

}  // namespace
}  // namespace relief::test
