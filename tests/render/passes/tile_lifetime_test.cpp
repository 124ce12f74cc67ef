// Tile layers and types that come and go, and layers that are pieces of a larger one.
#include <array>

#include "support/shadows.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TileTypeId addDiamond(Scene& scene, Color color) {
  return scene.addTileType({take(scene.addImage(diamond({64, 32}, color)))});
}

TEST_CASE("a removed tile type leaves its cells empty, even when its slot is used again") {
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({});
  const TileTypeId green = addDiamond(scene, kGreen);
  const TileTypeId blue = addDiamond(scene, kBlue);
  scene.setTile(layer, {0, 0}, {green, {.x = true}});
  scene.setTile(layer, {1, 0}, {green});
  scene.setTileFoot(layer, {1, 0}, 8);
  scene.setTile(layer, {-1, 0}, {blue});
  REQUIRE(draw(scene, {}).count(kGreen) > 0);

  scene.removeTileType(green);
  const std::array reds{addDiamond(scene, kRed), addDiamond(scene, kRed)};
  CHECK(scene.tile(layer, {0, 0}) == Tile{});
  CHECK(scene.tile(layer, {1, 0}) == Tile{});
  CHECK(!scene.tileFoot(layer, {1, 0}));
  const Shot shot = draw(scene, {});
  CHECK(shot.count(kBlack) + shot.count(kBlue) == kPicture.x * kPicture.y);
  CHECK(shot.at({-0.5, -0.5, 0}) == kBlue);

  CHECK(!scene.contains(green));
  CHECK(!scene.contains(TileTypeId::None));
  CHECK(misuseOf([&] { scene.setTile(layer, {0, 0}, {green}); }) == "UnknownTileType");
  CHECK(misuseOf([&] { scene.removeTileType(green); }) == "UnknownTileType");
  CHECK(misuseOf([&] { return scene.tileType(green); }) == "UnknownTileType");
  for (const TileTypeId red : reds) {
    scene.setTile(layer, {0, 0}, {red});
    CHECK(scene.tile(layer, {0, 0}).type == red);
    CHECK(draw(scene, {}).at({0.5, -0.5, 0}) == kRed);
  }
  scene.updateTileType(blue, {.offset = {3, 4}, .shape = Shape::Card, .height = 7});
  CHECK(scene.tileType(blue).offset == glm::vec2(3, 4));
  CHECK(scene.tileType(blue).height == 7);
}

TEST_CASE("a layer in the slot of a removed one starts empty, and counts as the latest") {
  Scene scene;
  const TileTypeId green = addDiamond(scene, kGreen);
  const TileLayerId first = scene.addTileLayer({});
  const TileLayerId second = scene.addTileLayer({});
  for (int x = 0; x < 2; ++x) scene.setTile(first, {x, 0}, {green});
  scene.setTile(second, {0, 0}, {addDiamond(scene, kBlue)});
  const SpriteId sprite = scene.addSprite(
      {.position = {-1, -1, 0}, .size = glm::vec2(0.5f), .pivot = {0.5f, 0.5f}, .shape = Shape::Flat});
  scene.putUnder(sprite, first);
  REQUIRE(draw(scene, {}).count(kGreen) > 0);

  scene.removeTileLayer(first);
  const TileLayerId third = scene.addTileLayer({});
  for (const glm::ivec2 cell : {glm::ivec2(0, 0), {-1, 0}, {-2, 0}, {-1, 1}, {-2, 1}})
    scene.setTile(third, cell, {addDiamond(scene, kRed)});
  const Shot shot = draw(scene, {});
  CHECK(shot.count(kGreen) == 0);
  CHECK(shot.at({0.5, -0.5, 0}) == kRed);
  CHECK(shot.at({-1, -1, 0}) == kWhite);
  const auto pick = take(renderer().pick(scene, shot.view, shot.view.worldToPixel({0.5, -0.5, 0})));
  CHECK((pick && pick->thing == Thing(third)));
  CHECK(!scene.contains(first));
  CHECK(misuseOf([&] { scene.setTile(first, {0, 0}, {green}); }) == "UnknownTileLayer");
  CHECK(misuseOf([&] { scene.removeTileLayer(first); }) == "UnknownTileLayer");
}

TEST_CASE("layers and types that come and go take no more memory") {
  Scene scene;
  const ImageId image = take(scene.addImage(diamond({64, 32}, kGreen)));
  const auto comeAndGo = [&](int times) {
    for (int round = 0; round < times; ++round) {
      const TileLayerId layer = scene.addTileLayer({});
      const TileTypeId type = scene.addTileType({image});
      for (int i = 0; i < 8; ++i) {
        scene.setTile(layer, {(16 * i) + (1000 * round), 0}, {type});
        scene.setTileFoot(layer, {(16 * i) + (1000 * round), 0}, round + i);
      }
      scene.removeTileLayer(layer);
      scene.removeTileType(type);
    }
  };
  comeAndGo(2);
  const std::ptrdiff_t before = liveBytes();
  comeAndGo(1000);
  CHECK(liveBytes() - before < 4096);
}

TEST_CASE("shadows follow layers that are shown, hidden and removed, and only theirs are drawn anew") {
  Scene scene;
  scene.setEnvironment(
      {.ambient = Color{60, 60, 60}, .sun = Sun{sunFrom(200, 35)}, .shadows = {.resolution = 512}});
  // These two hold the bounds still.
  scene.addBrush({{-200, -200, -1}, {200, 200, 0}, {.color = {180, 180, 180}}});
  scene.addBrush({{190, 190, 0}, {191, 191, 4}});
  const ImageId image = take(scene.addImage(figure({32, 48}, kGreen)));
  const auto addGrove = [&](TileTypeId tree, glm::ivec2 cell) {
    const TileLayerId layer = scene.addTileLayer({.visible = false});
    scene.setTile(layer, cell, {tree});
    scene.updateTileLayer(layer, {});
    return layer;
  };
  const auto addTree = [&] { return scene.addTileType({image, {16, 0}, Shape::Card}); };
  const Pixels bare = draw(scene, {}).pixels;
  const std::size_t allTexels = renderer().stats().shadowTexels;

  TileTypeId tree = addTree();
  TileLayerId layer = addGrove(tree, {0, 0});
  const Pixels grown = draw(scene, {}).pixels;
  CHECK(renderer().stats().shadowTexels < allTexels / 2);
  CHECK(drawShowing(Show::Shadow, scene, {}).count(kBlack) > 100);

  scene.updateTileLayer(layer, {.visible = false});
  CHECK(difference(bare, draw(scene, {}).pixels) == "");
  scene.updateTileLayer(layer, {});
  CHECK(difference(grown, draw(scene, {}).pixels) == "");

  scene.removeTileType(std::exchange(tree, addTree()));
  CHECK(difference(bare, draw(scene, {}).pixels) == "");
  scene.setTile(layer, {0, 0}, {tree});
  CHECK(difference(grown, draw(scene, {}).pixels) == "");

  // The slot goes to a layer that lies far away.
  scene.removeTileLayer(layer);
  layer = addGrove(tree, {100, 100});
  CHECK(difference(bare, draw(scene, {}).pixels) == "");
  CHECK(renderer().stats().shadowTexels < allTexels / 2);
}

// Two layers of flats that overlap their neighbours, cut into squares of `side` cells which arrive last
// first.
Scene patchwork(const TileGrid& grid, int side) {
  constexpr int kCells = 8;
  Scene scene;
  std::vector<TileTypeId> types;
  for (const Color color : {kRed, kGreen, kBlue, kYellow})
    types.push_back(scene.addTileType({take(scene.addImage(figure(grid.cellPixels * 2, color, 128)))}));
  const int across = kCells / side;
  for (int piece = (across * across) - 1; piece >= 0; --piece) {
    const glm::ivec2 first = glm::ivec2(piece % across, piece / across) * side;
    TileGrid moved = grid;
    moved.position = grid.cellToWorld(first);
    for (const int order : {1, 0}) {
      const TileLayerId layer = scene.addTileLayer({.grid = moved, .tieOrder = order, .piece = piece});
      for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 inside(i % side, i / side);
        const int roll =
            Random(((first.y + inside.y) * kCells) + first.x + inside.x + (100 * order)).below(12);
        if (order == 0 || roll < 3) scene.setTile(layer, inside, {types[roll % types.size()]});
      }
    }
  }
  return scene;
}

TEST_CASE("the pieces of a layer give the picture of the whole, at any zoom") {
  const TileGrid grid = GENERATE(
      TileGrid{}, TileGrid{GridOrientation::Hexagonal, {28, 48}},
      TileGrid{GridOrientation::Orthogonal, {16, 16}, {0.3, 0, 7}, GridPlane::XZ, PaintOrder::LeftUp});
  Camera camera = grid.artCamera();
  camera.center = grid.cellToWorld({4.1, 3.9});
  camera.pixelsPerUnit *= 1.37f;
  const Shot whole = draw(patchwork(grid, 8), camera);
  REQUIRE(whole.count(kRed) > 100);
  CHECK(difference(whole.pixels, draw(patchwork(grid, 2), camera).pixels) == "");
}

TEST_CASE("where pieces fill one cell or do not line up, the higher number shows") {
  const double offset = GENERATE(0.0, 0.25);
  Scene scene;
  for (const auto& [piece, color] : {std::pair{7U, kRed}, {3U, kGreen}}) {
    const TileLayerId layer =
        scene.addTileLayer({.grid = {.position = {piece * offset / 4, 0, 0}}, .piece = piece});
    const TileTypeId type = addDiamond(scene, color);
    for (int i = 0; i < 20 * 20; ++i) scene.setTile(layer, {(i % 20) - 10, (i / 20) - 10}, {type});
  }
  CHECK(draw(scene, {}).count(kRed) == kPicture.x * kPicture.y);
}

TEST_CASE("a tie order puts a later sprite under an earlier one") {
  Scene scene;
  const SpriteId early = scene.addSprite({.color = kRed});
  const SpriteId late = scene.addSprite({.color = kGreen});
  CHECK(draw(scene, {}).count(kRed) == 0);
  scene.setTieOrder(late, -1);
  CHECK(draw(scene, {}).count(kGreen) == 0);
  scene.setTieOrder(early, -2);
  CHECK(draw(scene, {}).count(kRed) == 0);
}

TEST_CASE("a layer that moves redraws only the shadows that it casts") {
  const bool casts = GENERATE(false, true);
  Scene scene;
  scene.setEnvironment({.ambient = Color{60, 60, 60}, .sun = Sun{sunFrom(200, 35)}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 2}, {.color = kTransparent}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  const TileTypeId slab =
      scene.addTileType({.image = take(scene.addImage(Pixels({64, 32}, kRed))), .elevation = 1});
  const TileLayerId layer = scene.addTileLayer({.castsShadows = casts});
  scene.setTile(layer, {0, 0}, {slab});
  draw(scene, {});
  const std::size_t all = renderer().stats().shadowTexels;
  scene.updateTileLayer(layer, {.grid = {.position = {1.5, 0, 0}}, .castsShadows = casts});
  const Pixels moved = draw(scene, {}).pixels;
  CHECK(renderer().stats().shadowTexels <= (casts ? all / 2 : 0));
  CHECK(difference(drawAfresh(scene, {}), moved) == "");
}

TEST_CASE("an animated flat takes all of its shadow with it") {
  Scene scene;
  scene.setEnvironment({.ambient = Color{60, 60, 60}, .sun = Sun{sunFrom(200, 35)}});
  scene.addBrush({{-200, -200, -1}, {200, 200, 0}});
  scene.addBrush({{190, 190, 0}, {191, 191, 4}});
  const auto frame = [&](glm::ivec2 size) {
    return TileType{.image = take(scene.addImage(Pixels(size, kRed))), .elevation = 1};
  };
  const TileTypeId coin = scene.addTileType(frame({128, 64}));
  const TileLayerId layer = scene.addTileLayer({});
  scene.setTile(layer, {0, 0}, {coin});
  draw(scene, {});
  scene.updateTileType(coin, frame({4, 4}));
  scene.setTile(layer, {0, 0}, {});
  const Pixels after = draw(scene, {}).pixels;
  CHECK(difference(drawAfresh(scene, {}), after) == "");
}

}  // namespace
}  // namespace relief::test
