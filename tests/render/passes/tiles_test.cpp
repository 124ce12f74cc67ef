// Tile layers: chunks, culling and edits.
#include <array>

#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr glm::vec3 kOnBridge{126.5f, -128.5f, 2};
constexpr glm::vec3 kUnderBridge{129.5f, -128.5f, 0};

// The bridge runs along rows 127 to 129, over the chunk border at column 128.
Scene bridgeScene(int chunkSize, int actors) {
  Scene scene({.pixelsPerUnit = 45.254834f, .chunkSize = chunkSize});
  const auto tileOf = [&](Color color) {
    return scene.addTileType({take(scene.addImage(diamond({64, 32}, color)))});
  };
  const std::array grass{tileOf({30, 90, 30}), tileOf({40, 110, 40})};
  const TileTypeId planks = tileOf(kYellow);
  const TileTypeId roof = tileOf(kMagenta);
  const TileTypeId tree =
      scene.addTileType({take(scene.addImage(figure({64, 96}, {0, 160, 90}, 128))), {0, 0}, Shape::Card});
  const TileLayerId ground = scene.addTileLayer({});
  const TileLayerId trees = scene.addTileLayer({});
  const TileLayerId second = scene.addTileLayer({.grid = {.position = {0, 0, 2}}});
  const TileLayerId third = scene.addTileLayer({.grid = {.position = {0, 0, 4}}});
  Random random(5);
  for (int row = 0; row < 256; ++row) {
    for (int column = 0; column < 256; ++column) {
      const glm::ivec2 cell(column, row);
      scene.setTile(ground, cell, {grass.at((row + column) % 2)});
      if (random.oneIn(9) && std::abs(row - 129) > 4) scene.setTile(trees, cell, {tree});
      if (std::abs(row - 128) <= 1 && std::abs(column - 128) < 12) scene.setTile(second, cell, {planks});
      if (row % 16 >= 14 && column % 16 >= 14 && row != 126 && row != 127) scene.setTile(third, cell, {roof});
    }
  }
  std::array<ImageId, 8> images{};
  for (ImageId& image : images)
    image =
        take(scene.addImage(figure({24, 48}, {200, static_cast<std::uint8_t>(random.below(200)), 120}, 128)));
  for (int i = 0; i < actors; ++i) {
    const glm::vec3 place = random.inside({90, -166, 0}, {166, -90, 0});
    if (std::abs(place.y + 129) > 4) scene.addSprite({.image = images.at(i % 8), .position = place});
  }
  scene.addSprite({.position = kOnBridge, .size = {{0.5f, 1}}, .color = kRed});
  scene.addSprite({.position = kUnderBridge, .size = {{0.5f, 1.5f}}, .color = kBlue});
  return scene;
}

TEST_CASE("bridge: one actor on it and one under it, the same at any chunk size") {
  const Camera camera{.center = {128, -128, 1}};
  constexpr glm::ivec2 kSize{800, 500};
  const Shot first = draw(bridgeScene(16, 5000), camera, kSize);
  const FrameStats stats = renderer().stats();
  CHECK(stats.sprites > 100);
  CHECK(first.count(kRed) == 16 * 32);
  CHECK(first.at(kUnderBridge + glm::vec3(0, 0, 0.2f)) == kBlue);
  CHECK(first.at(kUnderBridge + glm::vec3(0, 0, 1.5f)) == kYellow);
  CHECK(first.count(kMagenta) > 0);
  for (const int chunkSize : {4, 64, 256}) {
    CAPTURE(chunkSize);
    CHECK(difference(first.pixels, draw(bridgeScene(chunkSize, 5000), camera, kSize).pixels) == "");
    CHECK(renderer().stats().drawCalls == stats.drawCalls);
  }

  // Neither fewer actors nor many more rows changes the number of draw calls.
  const Scene quiet = bridgeScene(16, 0);
  draw(quiet, camera, kSize);
  CHECK(renderer().stats().drawCalls == stats.drawCalls);
  draw(quiet, {.center = camera.center, .pixelsPerUnit = 3}, kSize);
  CHECK(renderer().stats().tiles > 50 * stats.tiles);
  CHECK(renderer().stats().drawCalls == stats.drawCalls);
}

TEST_CASE("an edit shows in the next frame and sends one chunk") {
  Scene scene;
  const TileTypeId green = scene.addTileType({take(scene.addImage(diamond({64, 32}, kGreen)))});
  const TileTypeId blue = scene.addTileType({take(scene.addImage(diamond({64, 32}, kBlue)))});
  const TileLayerId layer = scene.addTileLayer({});
  for (int i = 0; i < 64 * 64; ++i) scene.setTile(layer, {(i % 64) - 32, (i / 64) - 32}, {green});
  draw(scene, {});
  CHECK(draw(scene, {}).count(kGreen) == kPicture.x * kPicture.y);
  const std::size_t still = renderer().stats().uploadedBytes;

  scene.setTile(layer, {-1, 1}, {blue, {.x = true}});
  CHECK(scene.tile(layer, {-1, 1}) == Tile{blue, {.x = true}});
  CHECK(draw(scene, {}).at({-0.5, -1.5, 0}) == kBlue);
  CHECK(renderer().stats().uploadedBytes == still + (std::size_t{16} * 16 * 4));

  scene.setTile(layer, {-1, 1}, {});
  CHECK(draw(scene, {}).at({-0.5, -1.5, 0}) == kBlack);
  scene.setTile(layer, {5000, 5000}, {blue});
  CHECK(draw(scene, {.center = {5000, -5000, 0}}).at({5000.5, -5000.5, 0}) == kBlue);
  CHECK(draw(scene, {}).at({0.5, 0.5, 0}) == kGreen);

  scene.updateTileLayer(layer, {.visible = false});
  CHECK(draw(scene, {}).count(kBlack) == kPicture.x * kPicture.y);
}

TEST_CASE("overlapping flat tiles cover each other in each order of painting") {
  const auto winner = [](PaintOrder order) {
    Scene scene;
    const TileGrid grid{GridOrientation::Orthogonal, {16, 16}, {}, GridPlane::XY, order};
    const TileLayerId layer = scene.addTileLayer({grid});
    const std::array colors{kRed, kGreen, kBlue, kYellow};
    for (int i = 0; i < 4; ++i) {
      const ImageId image = take(scene.addImage(Pixels({48, 48}, colors.at(i))));
      scene.setTile(layer, {i % 2, i / 2}, {scene.addTileType({image})});
    }
    return draw(scene, grid.artCamera()).at({1.5, 0.5, 0});
  };
  CHECK(winner(PaintOrder::RightDown) == kYellow);
  CHECK(winner(PaintOrder::RightUp) == kGreen);
  CHECK(winner(PaintOrder::LeftDown) == kBlue);
  CHECK(winner(PaintOrder::LeftUp) == kRed);
}

TEST_CASE("a side-on layer stands in its plane, with rows running down z") {
  Scene scene;
  const TileGrid grid{GridOrientation::Orthogonal, {32, 32}, {0, 0, 0}, GridPlane::XZ};
  const Pixels art = figure({32, 32}, kGreen);
  scene.setTile(scene.addTileLayer({grid}), {2, 1}, {scene.addTileType({take(scene.addImage(art))})});
  const Camera camera{.mode = ProjectionMode::SideView, .center = {2.5, 0, -1.5}};
  scene.setBackground(kTransparent);
  CHECK(difference(art, draw(scene, camera, {32, 32}).pixels) == "");
  for (const auto& [y, color] : {std::pair{0.1f, kGreen}, {0.0f, kRed}, {-0.1f, kRed}}) {
    scene.clearSubmitted();
    scene.submit({.position = {2.5f, y, -2}, .color = kRed});
    CHECK(draw(scene, camera).at({2.7, 0, -1.5}) == color);
  }
}

}  // namespace
}  // namespace relief::test
