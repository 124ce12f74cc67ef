// What is drawn as assets are changed and removed, and what scenes and renderers share.
#include <functional>
#include <optional>

#include "gpu/requests.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Pixels blotches(Random& random, int largest) {
  Pixels pixels({1 + random.below(largest), 1 + random.below(largest)});
  for (int i = 0; i < 3; ++i) {
    const glm::ivec2 corner(random.below(pixels.width()), random.below(pixels.height()));
    const auto channel = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    pixels.fill({corner, 1 + ((pixels.size() - corner - 1) / (1 + random.below(2)))},
                {channel(), channel(), channel(), static_cast<std::uint8_t>(random.oneIn(4) ? 90 : 255)});
  }
  return pixels;
}

// The content of a few assets, each of which may be gone.
struct Contents {
  std::optional<Pixels> image = Pixels({24, 40}, kRed), texture = Pixels({4, 4}, kGreen);
  std::optional<AlphaMode> alpha = AlphaMode::Opaque;
  std::optional<Primitive> mesh = Primitive::Cube;
  std::optional<int> splats = 20;
};

// A scene that uses each asset in every way. What is gone from the contents is left out of it.
struct UsedAssets {
  explicit UsedAssets(const Contents& contents) {
    scene.setEnvironment({.ambient = Color{90, 90, 90}, .sun = Sun{sunFrom(30, 40)}});
    scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
    if (contents.image) {
      image = take(scene.addImage(*contents.image));
      scene.addSprite({.image = image, .position = {-2, 1, 0}});
      scene.submit({.image = image, .position = {-2, -1, 0}});
      scene.submitDecal({.image = image, .position = {0, -2.5f, 0}});
      scene.setTile(scene.addTileLayer({}), {2, 2}, {scene.addTileType({image, {0, 0}, Shape::Card})});
    }
    if (contents.texture) texture = take(scene.addTexture(*contents.texture));
    glow = take(scene.addTexture(Pixels({1, 1}, Color{60, 0, 0})));
    if (contents.alpha)
      material = scene.addMaterial({.texture = texture, .emissiveMap = glow, .alpha = *contents.alpha});
    scene.addBrush({{1, 0, 0}, {2, 1, 1}, {.color = kBlue}});
    scene.addBrush({{1, 0, 1}, {2, 1, 1.5f}, {material}});
    if (contents.mesh) {
      mesh = scene.addMesh(meshOf(*contents.mesh));
      Model model{.nodes = {{}}, .parents = {sim::kNoParent}, .rest = {{}}, .meshes = {{{mesh, {material}}}}};
      model.nodes[0].mesh = 0;
      glm::mat4 place(1);
      place[3] = {0, 2, 0.6f, 1};
      scene.addFigure({scene.addModel(model), place});
      place[3] = {-0.5f, 0, 0.6f, 1};
      scene.addInstance({mesh, place});
    }
    if (contents.splats) {
      set = take(scene.addSplatSet(randomSplats(*contents.splats, 1)));
      scene.addCloud({.set = set, .position = {2, 2.5f, 1}});
    }
  }

  Scene scene;
  ImageId image{};
  std::optional<TextureId> texture, glow;
  MaterialId material{};
  MeshId mesh{};
  SplatSetId set{};
};

TEST_CASE("a scene whose assets are edited and removed looks as one that was built so from the start") {
  Contents contents;
  UsedAssets used(contents);
  Assets& assets = used.scene.assets();
  Random random(8);
  const auto patchOf = [&](Pixels& whole) {
    const glm::ivec2 at(random.below(whole.width()), random.below(whole.height()));
    const Pixels patch = blotches(random, std::min(whole.width() - at.x, whole.height() - at.y));
    whole.paste(patch, {{0, 0}, patch.size()}, at);
    return std::pair(at, patch);
  };
  std::vector<std::function<void()>> edits;
  for (int round = 0; round < 3; ++round) {
    edits.emplace_back([&] {
      contents.image = blotches(random, 60);
      take(assets.replace(used.image, *contents.image, {{0, 0}, contents.image->size()}));
    });
    edits.emplace_back(
        [&] { take(assets.replace(*used.texture, *(contents.texture = blotches(random, 8)))); });
    edits.emplace_back([&, round] {
      contents.alpha = std::array{AlphaMode::Cutout, AlphaMode::Blend, AlphaMode::Opaque}.at(round);
      assets.replace(used.material,
                     {.texture = used.texture, .emissiveMap = used.glow, .alpha = *contents.alpha});
    });
    edits.emplace_back([&] {
      const Pixels patch({1, 1}, kYellow);
      contents.texture = Pixels({4, 4}, kCyan);
      take(assets.replace(*used.texture, *contents.texture));
      draw(used.scene, {});
      contents.texture->at(1, 2) = kYellow;
      assets.updateTexture(*used.texture, {1, 2}, patch);
    });
    edits.emplace_back([&, round] {
      assets.replace(used.mesh, meshOf(*(contents.mesh = round == 1 ? Primitive::Cube : Primitive::Sphere)));
    });
    edits.emplace_back(
        [&] { take(assets.replace(used.set, randomSplats(*(contents.splats = 5 + random.below(50)), 1))); });
  }
  // The corners keep the image whole, since a trimmed card stands otherwise in the sun than one that is not.
  edits.emplace_back([&] {
    contents.image = Pixels({30, 30}, kMagenta);
    take(assets.replace(used.image, *contents.image, {{0, 0}, {30, 30}}));
  });
  for (int i = 0; i < 3; ++i) {
    edits.emplace_back([&] {
      const auto [at, patch] = patchOf(*contents.image);
      take(assets.updateImage(used.image, at, patch));
    });
  }
  const auto removing = [&](AssetId id, auto& content) {
    edits.emplace_back([&, id] {
      assets.remove(id);
      content.reset();
    });
  };
  removing(used.image, contents.image);
  removing(*used.texture, contents.texture);
  removing(used.material, contents.alpha);
  removing(used.mesh, contents.mesh);
  removing(used.set, contents.splats);

  Pixels before = draw(used.scene, {}).pixels;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    CAPTURE(i);
    edits[i]();
    const Pixels after = draw(used.scene, {}).pixels;
    CHECK(after != std::exchange(before, after));
    CHECK(difference(drawAfresh(UsedAssets(contents).scene, {}), after, 1) == "");
  }
}

TEST_CASE("a sprite and its image can go in one frame, and its shadow goes with them") {
  Scene scene;
  scene.setEnvironment({.ambient = Color{90, 90, 90}, .sun = Sun{sunFrom(30, 40)}});
  scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
  scene.addBrush({{5, 5, 0}, {6, 6, 3}});
  const Pixels bare = draw(scene, {}).pixels;
  const ImageId image = take(scene.addImage(Pixels({40, 60}, kRed)));
  const SpriteId sprite = scene.addSprite({.image = image});
  CHECK(draw(scene, {}).pixels != bare);
  scene.removeSprite(sprite);
  scene.assets().remove(image);
  CHECK(difference(bare, draw(scene, {}).pixels) == "");
}

TEST_CASE("a removed image is not drawn as the one that takes its slot in the same frame") {
  Scene scene;
  std::optional<Assets> group = scene.assets().share();
  scene.addSprite({.image = take(group->addImage(Pixels({8, 8}, kRed)))});
  for (int i = 0; i < 300; ++i) static_cast<void>(take(group->addImage(Pixels({1, 1}, kBlue))));
  CHECK(draw(scene, {}).count(kRed) == 64);
  group.reset();
  scene.addSprite({.image = take(scene.addImage(Pixels({8, 8}, kGreen))), .position = {2, 0, 0}});
  CHECK(draw(scene, {}).count(kGreen) == 64);
}

TEST_CASE("a removed effect, font, model or look-up table leaves what had it plain or empty") {
  Scene scene;
  Assets& assets = scene.assets();
  const EffectId effect =
      scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color.rb = vec2(0.0); }"});
  scene.addSprite({.effect = effect});
  CHECK(draw(scene, {}).count(kGreen) == 32 * 32);
  assets.replace(effect, {.code = "void effect(inout Pixel pixel) { pixel.color.rg = vec2(0.0); }"});
  CHECK(draw(scene, {}).count(kBlue) == 32 * 32);
  assets.remove(effect);
  scene.setParameter(effect, "anything", 1.0f);
  const Shot plain = draw(scene, {});
  CHECK(plain.count(kWhite) == 32 * 32);

  const TextureId table = take(scene.addTexture(Pixels({4, 2}, kRed)));
  scene.setEnvironment({.post = {.grade = {.table = table}}});
  CHECK(draw(scene, {}).count(kWhite) == 0);
  assets.remove(table);
  CHECK(draw(scene, {}).count(kWhite) == 32 * 32);
  scene.setEnvironment({});

  const FontId first = take(scene.addFont(inRepository("assets/ui/pixel.ttf")));
  const FontId second = take(scene.addFont(inRepository("assets/ui/pixel.ttf"), first));
  assets.remove(first);
  CHECK(scene.overlay().measure("abc", {}) == scene.overlay().measure("abc", {.font = second}));
  assets.remove(second);
  CHECK(scene.overlay().text("abc", {0, 0}, {.font = second}) == glm::vec2(0));

  Model cube{.nodes = {{}}, .parents = {sim::kNoParent}, .rest = {{}}, .animations = {{"idle"}}};
  cube.meshes = {{{scene.addMesh(meshOf(Primitive::Cube))}}};
  cube.nodes[0].mesh = 0;
  Figure figure{.model = scene.addModel(cube), .playing = {{}}};
  const FigureId id = scene.addFigure(figure);
  CHECK(draw(scene, {}).pixels != plain.pixels);
  assets.remove(figure.model);
  figure.playing[0].seconds = 1;
  scene.updateFigure(id, figure);
  CHECK(difference(plain.pixels, draw(scene, {}).pixels) == "");
}

TEST_CASE("a second scene and a second renderer cost no second atlas and no second shaders") {
  Scene world;
  const ImageId image = take(world.addImage(Pixels({512, 512}, kRed)));
  world.addSprite({.image = image});
  const View view = take(Camera{}.view({64, 64}));
  Renderer main = take(Renderer::create(device()));
  take(main.draw(world, view));
  CHECK(main.stats().uploadedBytes > 512 * 512 * 4);

  Scene minimap({}, world.assets());
  minimap.addSprite({.image = image});
  Renderer other = take(Renderer::create(device()));
  CHECK(take(other.capture(minimap, view)).at(32, 10) == kRed);
  CHECK(other.stats().uploadedBytes < 10'000);
  CHECK(other.stats().shadersBuilt == 0);

  // A change of scene keeps the store's copy too, when no other renderer holds it.
  other = take(Renderer::create(device()));
  take(main.draw(minimap, view));
  CHECK(main.stats().uploadedBytes < 10'000);
}

TEST_CASE("a canvas shows only through the renderer that was given it") {
  Scene source({.background = kGreen});
  Renderer camera = take(Renderer::create(device()));
  take(camera.draw(source, take(Camera{}.view({8, 8}))));
  Scene scene;
  const ImageId image = take(scene.addImage(Pixels({64, 64}, kRed)));
  scene.addSprite({.image = image, .size = {{0.25f, 0.25f}}, .sampling = Sampling::Filtered});
  renderer().copyInto(scene, image, camera);
  for (int i = 0; i < 2; ++i) {
    CHECK(draw(scene, {}).count(kGreen) == 64);
    CHECK(std::ranges::count(take(camera.capture(scene, take(Camera{}.view(kPicture)))).data(), kRed) == 64);
  }
}

TEST_CASE("assets that come and go leave memory and OpenGL objects flat") {
  Scene scene;
  Random random(4);
  const auto lap = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      Assets own = scene.assets().share();
      const MaterialId material = own.addMaterial({.texture = take(own.addTexture(blotches(random, 16)))});
      scene.clearSubmitted();
      scene.submit({.image = take(own.addImage(blotches(random, 200)))});
      scene.submitInstance({own.addMesh(meshOf(Primitive::Cube)), glm::mat4(1), {material}});
      const CloudId cloud = scene.addCloud({take(own.addSplatSet(randomSplats(8, 0)))});
      draw(scene, {}, {16, 16});
      scene.removeCloud(cloud);
    }
    const FrameStats& stats = renderer().stats();
    return std::tuple(gpu::liveObjects(device().context()), stats.atlasBytes, stats.meshBytes,
                      stats.splatBytes, scene.assets().memory().total());
  };
  const auto early = lap(20);
  CHECK(lap(300) == early);
}

TEST_CASE("a brush casts again when its effect that read behind it is removed") {
  Scene scene;
  scene.setEnvironment({.ambient = Color{90, 90, 90}, .sun = Sun{sunFrom(30, 40)}});
  scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
  const BrushId box = scene.addBrush({{0, 0, 0}, {1, 1, 2}});
  const Pixels plain = draw(scene, {}).pixels;
  const EffectId cloak = scene.addEffect(
      {.code = "void effect(inout Pixel pixel) { pixel.color.rgb = colorBehind(vec2(2.0)).rgb; }"});
  scene.updateBrush(box, {{0, 0, 0}, {1, 1, 2}, {.effect = cloak}});
  draw(scene, {});
  scene.assets().remove(cloak);
  CHECK(difference(plain, draw(scene, {}).pixels) == "");
}

TEST_CASE("an image that is painted translucent is ordered as glass") {
  const auto shot = [](bool paints) {
    Scene scene;
    const Pixels water({128, 64}, Color{0, 0, 255, 128});
    const ImageId image = take(scene.addImage(paints ? Pixels({128, 64}) : water));
    if (paints) take(scene.assets().updateImage(image, {0, 0}, water));
    scene.addSprite({.image = image, .position = {0, 0, 0.5f}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat});
    scene.addSprite({.size = glm::vec2(1, 2), .color = {255, 0, 0, 128}});
    return draw(scene, {}).pixels;
  };
  CHECK(difference(shot(false), shot(true), 1) == "");
}

TEST_CASE("a figure takes the effect that its material is given") {
  Scene scene;
  Model cube{.nodes = {{}}, .parents = {sim::kNoParent}, .rest = {{}}};
  cube.meshes = {{{scene.addMesh(meshOf(Primitive::Cube))}}};
  cube.nodes[0].mesh = 0;
  const MaterialId skin = scene.addMaterial({});
  scene.addFigure({.model = scene.addModel(cube), .finish = {skin}});
  scene.assets().replace(skin,
                         {.effect = scene.addEffect(
                              {.code = "void effect(inout Pixel pixel) { pixel.color.rb = vec2(0.0); }"})});
  CHECK(draw(scene, {}).count(kGreen) > 0);
}

}  // namespace
}  // namespace relief::test
