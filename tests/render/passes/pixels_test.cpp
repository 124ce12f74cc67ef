// Sampling and blending: the colour of each pixel.
#include <algorithm>
#include <array>

#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// The tile in the middle of an unpadded sheet of nine.
ImageId ringedTile(Scene& scene, const Pixels& tile) {
  Pixels sheet(tile.size() * 3, kMagenta);
  sheet.paste(tile, {{0, 0}, tile.size()}, tile.size());
  return take(scene.addImage(sheet, {tile.size(), tile.size()}));
}

void checkBleed(GridOrientation orientation, Sampling sampling, std::uint8_t alpha, glm::ivec2 firstCell) {
  constexpr int kSide = 40;
  constexpr glm::ivec2 kSize{160, 120};
  const bool iso = orientation == GridOrientation::Isometric;
  const TileGrid grid{orientation, {32, iso ? 16 : 32}};
  Scene scene({.background = kRed, .blending = Blending::Gamma});
  const Pixels tile =
      iso ? diamond(grid.cellPixels, kGreen, {255, 0, 255, 0}) : Pixels(grid.cellPixels, kGreen);
  const TileTypeId type = scene.addTileType({ringedTile(scene, tile)});
  const TileLayerId layer = scene.addTileLayer({grid, {255, 255, 255, alpha}, sampling});
  for (int i = 0; i < kSide * kSide; ++i) {
    scene.setTile(layer, firstCell + glm::ivec2(i % kSide, i / kSide),
                  {type, {i % 3 == 0, i % 5 == 0, !iso && i % 7 == 0}});
  }
  const Color expected{static_cast<std::uint8_t>(255 - alpha), alpha, 0};
  for (const float zoom : {0.37f, 1.0f, 1.5f, 2.75f}) {
    for (const glm::vec2 offset :
         {glm::vec2(0), {0.5f, 0.5f}, {0.25f, 0.75f}, {0.4961f, 0.0039f}, {0.13f, 0.5f}}) {
      CAPTURE(iso, sampling, alpha, zoom, offset, firstCell);
      Camera camera = grid.artCamera();
      camera.center = grid.cellToWorld(firstCell + kSide / 2);
      camera.pixelsPerUnit *= zoom;
      camera.pan(offset, kSize);
      CHECK(difference(Pixels(kSize, expected), draw(scene, camera, kSize).pixels, 1) == "");
    }
  }
}

TEST_CASE("bleed: tiles of an unpadded sheet leave no seam, no neighbour's colour and no darker join") {
  for (const GridOrientation orientation : {GridOrientation::Orthogonal, GridOrientation::Isometric}) {
    for (const Sampling sampling : {Sampling::Nearest, Sampling::Filtered}) {
      for (const std::uint8_t alpha : {255, 128}) checkBleed(orientation, sampling, alpha, {-7, 3});
    }
    checkBleed(orientation, Sampling::Nearest, 128, {20000, -20000});
  }
}

TEST_CASE("bleed: a map under perspective has no cracks") {
  Scene scene({.background = kRed});
  const TileTypeId type = scene.addTileType({ringedTile(scene, diamond({64, 32}, kGreen))});
  const TileLayerId layer = scene.addTileLayer({});
  for (int i = 0; i < 60 * 60; ++i) scene.setTile(layer, {i % 60, i / 60}, {type});
  for (const double yaw : {0, 45, 77, 190}) {
    CHECK(difference(Pixels(kPicture, kGreen), draw(scene, freeCamera({30, -30, 0}, yaw, 50, 40)).pixels) ==
          "");
  }
}

TEST_CASE("fringe: a white disc on transparent black stays white over white") {
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    for (const Sampling sampling : {Sampling::Nearest, Sampling::Filtered}) {
      Pixels disc({32, 32});
      for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
          const double cover = std::clamp(14 - std::hypot(x - 15.5, y - 15.5), 0.0, 1.0);
          if (cover > 0) disc.at(x, y) = {255, 255, 255, static_cast<std::uint8_t>(cover * 255)};
        }
      }
      Scene scene({.blending = blending});
      const ImageId image = take(scene.addImage(disc));
      float across = -2.5f;
      for (const float scale : {0.3f, 0.77f, 1.0f, 3.3f}) {
        scene.addSprite({.image = image,
                         .position = {across, across, 0},
                         .scale = {scale, scale},
                         .rotation = scale,
                         .sampling = sampling});
        across += 1.3f;
      }
      REQUIRE(draw(scene, {}).count(kWhite) > 5000);
      scene.setBackground(kWhite);
      CHECK(difference(Pixels(kPicture, kWhite), draw(scene, {}).pixels) == "");
    }
  }
}

TEST_CASE("fringe: half-opaque white over black is 188 in linear light and 128 in gamma") {
  for (const auto& [blending, level] : {std::pair{Blending::Linear, 188}, {Blending::Gamma, 128}}) {
    Scene scene({.blending = blending});
    scene.addSprite({.position = {-1, -1, 0}, .color = {255, 255, 255, 128}});
    scene.addSprite(
        {.image = take(scene.addImage(Pixels({32, 32}, {255, 255, 255, 128}))), .position = {1, 1, 0}});
    const Shot shot = draw(scene, {});
    CHECK(shot.at({-1, -1, 0.5}).g == level);
    CHECK(shot.at({1, 1, 0.5}).g == level);
  }
}

TEST_CASE("fringe: a ramp of 256 steps comes out as stored") {
  Pixels ramp({256, 4});
  for (int x = 0; x < 256; ++x) {
    const auto level = static_cast<std::uint8_t>(x);
    ramp.fill({{x, 0}, {1, 4}},
              {level, static_cast<std::uint8_t>(255 - x), static_cast<std::uint8_t>(x * 7)});
  }
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    for (const Sampling sampling : {Sampling::Nearest, Sampling::Filtered}) {
      Scene scene({.blending = blending});
      scene.addSprite({.image = take(scene.addImage(ramp)), .pivot = {0.5f, 0.5f}, .sampling = sampling});
      CHECK(difference(ramp, draw(scene, {}, ramp.size()).pixels) == "");
    }
  }
}

TEST_CASE("a transparent background keeps the art's own alpha and colour") {
  Pixels art({256, 2});
  for (int x = 1; x < 256; ++x) art.fill({{x, 0}, {1, 2}}, {200, 90, 13, static_cast<std::uint8_t>(x)});
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    Scene scene({.background = kTransparent, .blending = blending});
    scene.addSprite({.image = take(scene.addImage(art)), .pivot = {0.5f, 0.5f}});
    CHECK(difference(art, draw(scene, {}, art.size()).pixels) == "");
  }
}

TEST_CASE("filtering blends between texels when art is enlarged, and averages them when it is shrunk") {
  Pixels checks({64, 64}, kBlack);
  for (int i = 0; i < 64 * 64; ++i)
    checks.at(i % 64, i / 64) = ((i % 64) + (i / 64)) % 2 == 0 ? kWhite : kBlack;
  Pixels pair({2, 1}, kBlack);
  pair.at(1, 0) = kWhite;
  Scene scene({.background = kRed, .blending = Blending::Gamma});
  const auto shown = [&](const Pixels& image, glm::ivec2 size) {
    scene.clearSubmitted();
    scene.submit({.image = take(scene.addImage(image)),
                  .size = glm::vec2(size) / 32.0f,
                  .pivot = {0.5f, 0.5f},
                  .sampling = Sampling::Filtered});
    return draw(scene, {}, size).pixels;
  };
  const Pixels enlarged = shown(pair, {200, 2});
  for (int x = 0; x < 200; ++x)
    CHECK(enlarged.at(x, 0).g == Near(255 * std::clamp((x - 49.5) / 100, 0.0, 1.0), 1));
  const Pixels shrunk = shown(checks, {32, 32});
  for (int x = 1; x < 31; ++x) CHECK(shrunk.at(x, 16).g == Near(127.5, 1));
}

TEST_CASE("an image larger than an atlas page, in a picture larger than a target, comes out whole") {
  Pixels art({4500, 40});
  Random random(3);
  for (Color& color : art.data())
    color = {static_cast<std::uint8_t>(random.below(256)), static_cast<std::uint8_t>(random.below(256)), 9};
  Scene scene;
  scene.addSprite({.image = take(scene.addImage(art)), .pivot = {0.5f, 0.5f}});
  CHECK(difference(art, draw(scene, {.mode = ProjectionMode::SideView}, art.size()).pixels) == "");
}

TEST_CASE("trimming an image's empty border moves nothing, in any flip") {
  Pixels art({40, 24});
  art.paste(figure({13, 9}, kYellow, 100), {{0, 0}, {13, 9}}, {22, 3});
  Stage stage;
  const ImageId image = stage.addImage(art);
  for (int i = 0; i < 8; ++i) {
    stage.add({.image = image,
               .position = glm::ivec3((2 * (i % 4)) - 3, 0, (3 * (i / 4)) - 3),
               .scale = {2, 2},
               .flips = {(i & 1) != 0, (i & 2) != 0, (i & 4) != 0}});
  }
  CHECK(stage.againstReference({.mode = ProjectionMode::SideView}, 2) == "");
}

}  // namespace
}  // namespace relief::test
