#include <limits>
#include <relief/render/scene.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("a removed sprite's id stays dead when its slot is used again") {
  Scene scene;
  const SpriteId first = scene.addSprite({});
  scene.removeSprite(first);
  const SpriteId second = scene.addSprite({});
  CHECK(!scene.contains(first));
  CHECK(scene.contains(second));
  CHECK(!scene.contains(SpriteId{}));
  CHECK(misuseOf([&] { scene.updateSprite(first, {}); }) == "StaleSprite");
  CHECK(misuseOf([&] { scene.removeSprite(first); }) == "StaleSprite");
}

TEST_CASE("cells hold what they were given, on both sides of zero and of a chunk's edge") {
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({});
  const Tile tile{scene.addTileType({}), {.x = true, .diagonal = true}};
  for (const glm::ivec2 cell :
       {glm::ivec2(-1, -1), {15, 16}, {-17, 0}, {kMaxCellCoordinate, -kMaxCellCoordinate}}) {
    scene.setTile(layer, cell, tile);
    CHECK(scene.tile(layer, cell) == tile);
    CHECK(scene.tile(layer, cell + glm::ivec2(-1, 1)) == Tile{});
    scene.setTile(layer, cell, {});
    CHECK(scene.tile(layer, cell) == Tile{});
  }
}

TEST_CASE("art views from one direction share an id") {
  Scene scene;
  const ArtViewId iso = take(scene.addArtView({}));
  CHECK(take(scene.addArtView({.center = {5, 5, 5}, .pixelsPerUnit = 7})) == iso);
  CHECK(take(scene.addArtView({.mode = ProjectionMode::TopDown})) != iso);
  CHECK(!scene.addArtView({.pixelsPerUnit = -1}));
}

TEST_CASE("misuse of a scene has a name") {
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({});
  const ImageId wide = take(scene.addImage(Pixels({kMaxTileImageSide + 1, 1}, kWhite)));
  CHECK(misuseOf([] { return Scene({.chunkSize = 24}); }) == "InvalidChunkSize");
  CHECK(misuseOf([&] { return scene.addImage(Pixels({4, 4}), {{2, 2}, {3, 1}}); }) == "RectOutsidePicture");
  CHECK(misuseOf([&] { scene.submit({.image = static_cast<ImageId>(99)}); }) == "UnknownImage");
  CHECK(misuseOf([&] { scene.submit({.artView = static_cast<ArtViewId>(9)}); }) == "UnknownArtView");
  CHECK(misuseOf([&] { return scene.addTileType({.image = wide}); }) == "TileImageTooLarge");
  CHECK(misuseOf([&] { return scene.addTileLayer({.grid = {.cellPixels = {0, 8}}}); }) == "InvalidGrid");
  CHECK(misuseOf([&] { scene.setTile(static_cast<TileLayerId>(9), {0, 0}, {}); }) == "UnknownTileLayer");
  CHECK(misuseOf([&] { scene.setTile(layer, {0, 0}, {static_cast<TileTypeId>(9)}); }) == "UnknownTileType");
  CHECK(misuseOf([&] { scene.setTile(layer, {std::numeric_limits<int>::min(), 0}, {}); }) ==
        "CellOutOfRange");
}

TEST_CASE("wrong brushes, meshes and textures are misuse, by name") {
  Scene scene;
  CHECK(misuseOf([&] { scene.addBrush({.finish = {MaterialId{5}}}); }) == "UnknownMaterial");
  CHECK(misuseOf([&] { return scene.addMaterial({.normalMap = TextureId{0}}); }) == "UnknownTexture");
  CHECK(misuseOf([&] { return scene.addTexture({}); }) == "EmptyTexture");
  CHECK(errorOf(scene.addTexture(Pixels({kMaxTextureSide + 1, 1}))) ==
        Containing{"16385x1 is past the limit"});
  CHECK(misuseOf([&] { return scene.addMesh({std::vector<Vertex>(3), {0, 1, 3}}); }) == "InvalidMesh");
  CHECK(misuseOf([&] { scene.addInstance({MeshId{1}}); }) == "UnknownMesh");
  CHECK(misuseOf([&] { scene.removeInstance({}); }) == "StaleBody");
  const Pixels small({2, 2});
  CHECK(misuseOf([&] { return scene.addImage(Pixels({4, 4}), {{0, 0}, {2, 2}}, {&small}); }) ==
        "MapOfOtherSize");
}

}  // namespace
}  // namespace relief::test
