// Holders, ids and the atlas's packing, with no OpenGL.
#include <future>
#include <relief/game/world.hpp>

#include "assets/mipmaps.hpp"
#include "scene/scene_data.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Model modelOf(MeshId mesh, MaterialId material) {
  Model model{.nodes = {{}}, .parents = {sim::kNoParent}, .rest = {{}}, .meshes = {{{mesh, {material}}}}};
  model.nodes[0].mesh = 0;
  return model;
}

std::vector<AssetId> addOneOfEachKind(Assets& assets) {
  const TextureId texture = take(assets.addTexture(Pixels({4, 4}, kRed)));
  const MaterialId material = assets.addMaterial({.texture = texture});
  const MeshId mesh = assets.addMesh(meshOf(Primitive::Cube));
  return {take(assets.addImage(Pixels({3000, 2}, kRed))),
          texture,
          material,
          mesh,
          assets.addModel(modelOf(mesh, material)),
          take(assets.addFont(inRepository("assets/ui/pixel.ttf"))),
          assets.addEffect({}),
          take(assets.addSplatSet(randomSplats(10, 1)))};
}

TEST_CASE("an asset of each kind lasts until its last holder lets go, and its memory then comes back") {
  Assets keeper;
  const std::size_t empty = keeper.memory().total();
  std::vector<AssetId> ids;
  {
    Assets adder = keeper.share();
    ids = addOneOfEachKind(adder);
    const AssetMemory memory = keeper.memory();
    CHECK(std::min({memory.images, memory.textures, memory.meshes, memory.models, memory.fonts,
                    memory.splats}) > 0);
    for (const AssetId id : ids) {
      CHECK(misuseOf([&] { keeper.remove(id); }) == "NotHeld");
      keeper.hold(id);
    }
  }
  for (const AssetId id : ids) {
    CHECK(keeper.contains(id));
    keeper.remove(id);
    CHECK_FALSE(keeper.contains(id));
    keeper.remove(id);
  }
  CHECK(keeper.memory().total() == empty);
}

TEST_CASE("a holder takes over what another holds") {
  Assets first;
  const Pixels red({2, 2}, kRed);
  const ImageId image = take(first.shareImage(red));
  {
    Assets second = first.share();
    CHECK(take(second.shareImage(red)) == image);
    first.take(second);
    Assets stranger;
    CHECK(misuseOf([&] { first.take(stranger); }) == "OtherStore");
  }
  first.remove(image);
  CHECK(first.contains(image));
  first.remove(image);
  CHECK_FALSE(first.contains(image));
}

TEST_CASE("an id from another store is a named error, though this one has an asset in that slot") {
  Scene scene;
  addOneOfEachKind(scene.assets());
  addOneOfEachKind(scene.assets());
  Assets other;
  static_cast<void>(take(other.addFont(inRepository("assets/ui/pixel.ttf"))));  // This is FontId::First.
  const std::vector<AssetId> ids = addOneOfEachKind(other);
  const std::array names{"UnknownImage", "UnknownTexture", "UnknownMaterial", "UnknownMesh",
                         "UnknownModel", "UnknownFont",    "UnknownEffect",   "UnknownSplatSet"};
  for (std::size_t i = 0; i < ids.size(); ++i)
    CHECK(misuseOf([&] { scene.assets().hold(ids[i]); }) == names.at(i));
  CHECK(misuseOf([&] { scene.submit({.image = ImageId{ids[0].number()}}); }) == "UnknownImage");
  CHECK(misuseOf([&] { scene.addInstance({MeshId{ids[3].number()}}); }) == "UnknownMesh");
  CHECK(misuseOf([&] { scene.assets().replace(MaterialId::Plain, {}); }) == "BuiltInAsset");
  CHECK(misuseOf([&] { return scene.assets().updateImage(ImageId::White, {0, 0}, Pixels({1, 1})); }) ==
        "BuiltInAsset");
}

TEST_CASE("a removed id does not come to name the asset that takes its slot") {
  Assets assets;
  std::vector<ImageId> removed;
  for (int i = 0; i < 2000; ++i) {
    const ImageId image = take(assets.addImage(Pixels({1, 1}, kRed)));
    if (i % 100 == 0) CHECK(std::ranges::none_of(removed, [&](ImageId old) { return assets.contains(old); }));
    assets.remove(removed.emplace_back(image));
  }
  CHECK(assets.store()->images.size() < 300);
  CHECK(assets.imageSize(removed.front()) == glm::ivec2(0));
}

TEST_CASE("in a state hash an id counts the assets of its store, as it did when it was released") {
  Assets assets;
  const auto hashOf = [](auto value) { return sim::StateHash().add(value).value(); };
  for (unsigned i = 0; i < 3; ++i) {
    CHECK(hashOf(take(assets.addImage(Pixels({1, 1})))) == hashOf(i + 1));
    CHECK(hashOf(take(assets.addTexture(Pixels({1, 1})))) == hashOf(i));
    CHECK(hashOf(assets.addMaterial({})) == hashOf(i + 1));
    CHECK(hashOf(assets.addMesh(meshOf(Primitive::Cube))) == hashOf(i));
  }
  CHECK(hashOf(assets.addEffect({})) == hashOf(1));
}

TEST_CASE("only what is shared and has not been edited is found by its content") {
  Assets assets;
  Pixels sheet({8, 4}, kRed);
  const PixelRect left{{0, 0}, {4, 4}};
  const ImageId image = take(assets.shareImage(sheet, left));
  CHECK(take(assets.shareImage(sheet, {{4, 0}, {4, 4}})) == image);
  CHECK(take(assets.addImage(sheet, left)) != image);
  CHECK(take(assets.shareImage(sheet, left, {.normal = &sheet})) != image);
  CHECK(take(assets.shareImage(sheet, {{0, 0}, {8, 2}})) != image);
  take(assets.updateImage(image, {0, 0}, Pixels({1, 1}, kBlue)));
  CHECK(take(assets.shareImage(sheet, left)) != image);

  const TextureId texture = take(assets.shareTexture(sheet));
  CHECK(take(assets.shareTexture(sheet)) == texture);
  CHECK(take(assets.shareTexture(Pixels({4, 8}, kRed))) != texture);
  CHECK(assets.shareMesh(meshOf(Primitive::Cube)) == assets.shareMesh(meshOf(Primitive::Cube)));
  CHECK(assets.shareMesh(meshOf(Primitive::Cube)) != assets.shareMesh(meshOf(Primitive::Sphere)));
  CHECK(take(assets.shareSplatSet(randomSplats(5, 1))) == take(assets.shareSplatSet(randomSplats(5, 1))));
  CHECK(take(assets.shareSplatSet(randomSplats(5, 1))) != take(assets.shareSplatSet(randomSplats(6, 1))));
}

TEST_CASE("a level that is loaded twice into one store is stored once, and is freed with its last scene") {
  const Assets store;
  const AssetMemory empty = store.memory();
  const auto load = [&] {
    return take(game::loadWorld(inRepository("tests/samples/levels/version-1-lit.json"),
                                game::MapOrder::Placed, store));
  };
  std::optional<game::World> first = load();
  const AssetMemory once = store.memory();
  CHECK(once.images > empty.images);
  std::optional<game::World> second = load();
  first.reset();
  CHECK(store.memory().total() == once.total());
  const game::World third = load();
  CHECK(store.memory().images + store.memory().textures == once.images + once.textures);
}

TEST_CASE("a model is removed with the parts that no other model has") {
  Assets assets;
  const TextureId texture = take(assets.addTexture(Pixels({1, 1}, kRed)));
  const MaterialId material = assets.addMaterial({.texture = texture});
  const std::array meshes{assets.addMesh(meshOf(Primitive::Cube)), assets.addMesh(meshOf(Primitive::Cube))};
  const std::array models{assets.addModel(modelOf(meshes[0], material)),
                          assets.addModel(modelOf(meshes[1], material))};
  assets.removeWithParts(models[0]);
  CHECK_FALSE(assets.contains(meshes[0]));
  CHECK((assets.contains(meshes[1]) && assets.contains(texture)));
  assets.removeWithParts(models[1]);
  CHECK(assets.memory().total() == Assets().memory().total());
}

TEST_CASE("a scene gives back the sprite that it keeps") {
  Scene scene;
  const SpriteId id = scene.addSprite({.position = {1, 2, 3}, .pivot = {0.25f, 1}, .rotation = 2});
  CHECK((scene.sprite(id).pivot == glm::vec2(0.25f, 1) && scene.sprite(id).rotation == 2));
  scene.removeSprite(id);
  CHECK(misuseOf([&] { return scene.sprite(id); }) == "StaleSprite");
}

TEST_CASE("rectangles that come and go never overlap, and leave no page behind") {
  constexpr int kSide = 64;
  ShelfPacker packer(kSide, 8);
  std::vector<std::pair<PagePlace, glm::ivec2>> placed;
  std::vector<int> covers(std::size_t{8} * kSide * kSide);
  int worst = 0;
  const auto cover = [&](const PagePlace& place, glm::ivec2 size, int change) {
    REQUIRE(glm::max(place.position + size, kSide) == glm::ivec2(kSide));
    for (int i = 0; i < size.x * size.y; ++i) {
      const glm::ivec2 at = place.position + glm::ivec2(i % size.x, i / size.x);
      worst = std::max(worst, covers.at((((place.page * kSide) + at.y) * kSide) + at.x) += change);
    }
  };
  Random random(5);
  for (int step = 0; step < 4000 || !placed.empty(); ++step) {
    if (step < 4000 && (placed.empty() || random.below(100) < 52)) {
      const glm::ivec2 size(1 + random.below(random.oneIn(9) ? kSide : 16), 1 + random.below(16));
      if (const auto place = packer.place(size)) cover(placed.emplace_back(*place, size).first, size, 1);
      continue;
    }
    std::swap(placed.back(), placed[random.below(static_cast<int>(placed.size()))]);
    packer.free(placed.back().first, placed.back().second);
    cover(placed.back().first, placed.back().second, -1);
    placed.pop_back();
  }
  CHECK(worst == 1);
  CHECK(packer.pageCount() == 0);
}

TEST_CASE("images whose sides are powers of two take at most 1.3 times their texels") {
  for (const int side : {32, 64, 256, 512, 1024}) {
    ShelfPacker packer(kAtlasPageSide, kMaxAtlasPages);
    static_cast<void>(packer.place({18, 18}));  // This stands for ImageId::White.
    const int count = side == 1024 ? 100 : 10 * (2048 / side) * (2048 / side);
    for (int i = 0; i < count; ++i)
      static_cast<void>(packer.place(glm::ivec2(side + (2 * kAtlasGutter))).value());
    CHECK(1.0 * packer.pageCount() * kAtlasPageSide * kAtlasPageSide <= 1.3 * count * side * side);
  }
}

TEST_CASE("mipmap levels lie apart inside their chain, and a patch gives what a fresh chain does") {
  Random random(3);
  for (const glm::ivec2 size : {glm::ivec2(1, 1), {2, 1}, {3, 50}, {50, 3}, {33, 31}, {64, 64}, {129, 1}}) {
    Pixels taken(mipChainSize(size));
    int texels = 0;
    for (int level = 1; level <= lastMipLevel(size); ++level) {
      const PixelRect rect = mipLevelRect(size, level);
      REQUIRE(taken.contains(rect));
      taken.fill(rect, kRed);
      texels += rect.size.x * rect.size.y;
    }
    CHECK(std::ranges::count(taken.data(), kRed) == texels);
    CHECK(mipLevelRect(size, lastMipLevel(size)).size == glm::ivec2(1));

    Pixels pixels(size, kGreen);
    const MipSource source{pixels, pixels, {{0, 0}, size}, true};
    Pixels chain = makeMipmaps(source);
    const glm::ivec2 corner(random.below(size.x), random.below(size.y));
    const PixelRect patch{corner, {1 + random.below(size.x - corner.x), 1 + random.below(size.y - corner.y)}};
    pixels.fill(patch, {200, 10, 90, 77});
    updateMipmaps(chain, source, patch);
    CHECK(chain == makeMipmaps(source));
  }
}

TEST_CASE("threads load into one store and free what they loaded, while a scene goes on using it") {
  Scene scene;
  const std::size_t empty = scene.assets().memory().total();
  const auto churn = [store = scene.assets().share()](unsigned seed) {
    Random random(seed);
    for (int i = 0; i < 300; ++i) {
      Scene own({}, store);
      const ImageId image = take(own.assets().shareImage(Pixels({1 + random.below(9), 5}, kRed)));
      own.addSprite({.image = image, .sampling = Sampling::Filtered});
      own.addInstance({own.assets().shareMesh(meshOf(Primitive::Cube))});
      static_cast<void>(own.data());
    }
  };
  auto first = std::async(std::launch::async, std::cref(churn), 1);
  auto second = std::async(std::launch::async, std::cref(churn), 2);
  churn(3);
  first.get();
  second.get();
  CHECK(scene.assets().memory().total() == empty);
}

}  // namespace
}  // namespace relief::test
