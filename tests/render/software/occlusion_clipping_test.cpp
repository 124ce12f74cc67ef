// Occlusion clipping is only a saving: with it and without it, a scene gives the same picture.
#include <cstdlib>
#include <numbers>

#include "plan/planner.hpp"
#include "software/occlusion_clipper.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Renderer rendererWith(const char* cropping) {
  setenv("RELIEF_CROP", cropping, 1);
  return take(Renderer::create(device()));
}

struct Crowd {
  // `kinds` turns on more and more of what can upset the order.
  Crowd(unsigned seed, const TileGrid& grid, int kinds)
      : random(seed),
        scene({.background = {40, 50, 60},
               .blending = static_cast<Blending>(seed % 2),
               .pixelsPerUnit = grid.artCamera().pixelsPerUnit}) {
    for (int i = 0; i < 6; ++i) {
      const auto channel = [&] { return static_cast<std::uint8_t>(60 + random.below(196)); };
      images.push_back(take(scene.addImage(figure({20 + random.below(60), 20 + random.below(70)},
                                                  {channel(), channel(), channel()}, i < 2 ? 255 : 130))));
    }
    addTiles(grid, kinds);
    for (int i = 0; i < 70; ++i) addSprite(grid, kinds);
  }

  Flips anyFlips() { return {random.oneIn(2), random.oneIn(4), random.oneIn(4)}; }
  ImageId anyImage() { return images[random.below(6)]; }

  void addTiles(const TileGrid& grid, int kinds) {
    const bool iso = grid.orientation == GridOrientation::Isometric;
    const TileTypeId floor = scene.addTileType(
        {take(scene.addImage(iso ? diamond(grid.cellPixels, kGreen) : Pixels(grid.cellPixels, kGreen)))});
    for (int storey = 0; storey < 3; ++storey) {
      const TileLayerId layer = scene.addTileLayer({.grid = grid});
      for (int i = 0; i < 64; ++i) {
        if (storey == 0) scene.setTile(layer, {i % 8, i / 8}, {floor});
        if (storey == 0 || !random.oneIn(5)) continue;
        const TileType type{
            .image = anyImage(),
            .offset = {random.below(9), random.below(9)},
            .shape = static_cast<Shape>(random.oneIn(3) ? random.below(kinds > 1 ? 3 : 2) : 0),
            .elevation = kinds > 0 && random.oneIn(4) ? 0.5f : 0};
        scene.setTile(layer, {i % 8, i / 8}, {scene.addTileType(type), anyFlips()});
      }
    }
  }

  void addSprite(const TileGrid& grid, int kinds) {
    // Some stand a hair's breadth before or behind a tile's plane. None stands where it would cut through
    // one.
    const glm::dvec2 cell(random.below(64) / 8.0, (random.below(64) / 8.0) + random.between(-4e-5f, 4e-5f));
    Sprite sprite{.image = anyImage(),
                  .position = grid.cellToWorld(cell),
                  .pivot = {0.5f, random.oneIn(2) ? 0 : 0.2f},
                  .flips = anyFlips()};
    if (kinds > 0) {
      if (random.oneIn(4))
        sprite.position +=
            grid.lift() * (random.oneIn(3) ? random.between(-3e-5f, 3e-5f) : 0.25 * (random.below(6) - 1));
      if (random.oneIn(6)) sprite.shape = Shape::Flat;
      if (random.oneIn(8)) sprite.color.a = 140;
      if (random.oneIn(8)) sprite.scale = {random.oneIn(2) ? -2 : 1.3f, 2};
      if (random.oneIn(8)) sprite.forward = 0.3f;
      if (random.oneIn(8)) sprite.drawOrder = static_cast<std::int8_t>(random.below(5) - 2);
      if (random.oneIn(20)) sprite.layer = static_cast<std::int16_t>(random.below(3) - 1);
    }
    if (kinds > 1) {
      if (random.oneIn(12)) sprite.shape = Shape::Box;
      if (random.oneIn(12)) sprite.rotation = random.oneIn(2) ? std::numbers::pi_v<float> / 2 : 0.4f;
      if (random.oneIn(20)) sprite.sampling = Sampling::Filtered;
      if (random.oneIn(20)) sprite.blend = Blend::Add;
    }
    scene.addSprite(sprite);
  }

  Random random;
  Scene scene;
  std::vector<ImageId> images;
};

constexpr TileGrid kIso{};
constexpr TileGrid kTop{.orientation = GridOrientation::Orthogonal, .cellPixels = {32, 32}};
constexpr TileGrid kSideOn{
    .orientation = GridOrientation::Orthogonal, .cellPixels = {32, 32}, .plane = GridPlane::XZ};

TEST_CASE("occlusion clipping changes no pixel of a crowd among tiles, at any zoom") {
  Renderer cropping = rendererWith("1");
  Renderer plain = rendererWith("0");
  unsigned seed = 0;
  for (const TileGrid& grid : {kIso, kTop, kSideOn}) {
    for (int round = 0; round < 9; ++round) {
      const Crowd crowd(++seed, grid, round % 3);
      Camera camera = grid.artCamera();
      camera.ySort = round < 6;
      const float natural = camera.pixelsPerUnit;
      for (const float zoom : {1.0f, 1.0f, 2.0f, 0.73f, 0.73f, 1.5f}) {
        CAPTURE(seed, zoom);
        camera.pixelsPerUnit = natural * zoom;
        camera.pixelSnap = !camera.pixelSnap;
        camera.center = grid.cellToWorld({4.013, 3.9 + (0.1 * zoom)});
        const View view = take(camera.view({333, 250}));
        // Where faces cut through each other, another triangle can round a pixel on that line the other way.
        const std::size_t onCrossings = round % 3 == 0 ? 0 : 2;
        CHECK(difference(take(plain.capture(crowd.scene, view)), take(cropping.capture(crowd.scene, view)), 0,
                         onCrossings) == "");
      }
    }
  }
  expectSilentDriver();
}

TEST_CASE("cards that are drawn as dots give the same picture as quads, up to the picture's edges") {
  Renderer cropping = rendererWith("1");
  Renderer plain = rendererWith("0");
  unsigned seed = 100;
  for (const TileGrid& grid : {kIso, kSideOn}) {
    Random random(++seed);
    Scene scene({.background = {40, 50, 60}, .pixelsPerUnit = grid.artCamera().pixelsPerUnit});
    const std::array images{take(scene.addImage(figure({14, 18}, kRed))),
                            take(scene.addImage(figure({10, 44}, kGreen))),
                            take(scene.addImage(figure({90, 80}, kBlue)))};
    for (int i = 0; i < 2000; ++i) {
      scene.submit({.image = images.at(i % 200 == 0 ? 2 : i % 2),
                    .position = grid.cellToWorld({random.between(-2, 10), random.between(-2, 10)}),
                    .flips = {.x = random.oneIn(2)}});
    }
    Camera camera = grid.artCamera();
    camera.center = grid.cellToWorld({4.013, 3.9});
    for (const int percent : {100, 73}) {
      CAPTURE(seed, percent);
      camera.pixelsPerUnit = grid.artCamera().pixelsPerUnit * static_cast<float>(percent) / 100;
      const View view = take(camera.view(grid.cellPixels * 11 * percent / 100));
      CHECK(difference(take(plain.capture(scene, view)), take(cropping.capture(scene, view))) == "");
      CHECK(cropping.stats().drawCalls == plain.stats().drawCalls);
      CHECK(std::ranges::find(cropping.stats().passes, "solid", &PassStats::name)->triangles == 0);
    }
  }
  expectSilentDriver();
}

// Plans frames, and keeps the opaque items that the clipper leaves.
class ClippedPlan : ItemFilter {
 public:
  ClippedPlan(const Scene& scene, const Camera& camera, bool isCapture = false)
      : view_(take(ViewConstants::from(take(camera.view({256, 256}))))),
        planner_(scene.data(), 8, false),
        clipper_(scene.data()) {
    view_.limits.hasDots = true;
    view_.limits.isCapture = isCapture;
  }

  const ItemList& opaque() {
    static_cast<void>(planner_.plan(view_, this));
    return opaque_;
  }

 private:
  [[nodiscard]] bool suits(const ViewConstants& view) const override { return clipper_.suits(view); }
  void list(const SortedItems& sorted, PassItems& lists) override {
    clipper_.list(sorted, lists);
    opaque_ = lists.opaque.front();
  }

  ViewConstants view_;
  Planner planner_;
  OcclusionClipper clipper_;
  ItemList opaque_;
};

TEST_CASE("occlusion clipping drops what is hidden and cuts the rest down to what shows") {
  Scene scene;
  const ImageId square = take(scene.addImage(Pixels({64, 64}, kRed)));
  scene.submit({.image = square, .position = {0, 2, 0}});
  scene.submit({.image = square, .position = {0.25f, 1, 0}});
  scene.submit({.image = square});
  ClippedPlan plan(scene, {.mode = ProjectionMode::SideView});
  plan.opaque();  // A mask is made on second sight.
  const ItemList& left = plan.opaque();
  REQUIRE(left.items.size() == 2);
  CHECK(left.items[1].index == 1);
  CHECK(left.clips[1] == PackedClip(160U | (128U << 16U), 168U | (192U << 16U)));
}

TEST_CASE("a crowd is drawn as dots only if all of it can be, and takes no light") {
  Scene scene;
  const ImageId square = take(scene.addImage(Pixels({16, 16}, kRed)));
  for (int i = 0; i < 1100; ++i) scene.submit({.image = square, .position = {0, i, 0}});
  scene.submit({.image = take(scene.addImage(Pixels({15, 60}, kRed))), .position = {2, 0, 0}});
  ClippedPlan plan(scene, {.mode = ProjectionMode::SideView});
  const auto dots = [&] {
    return std::ranges::count_if(plan.opaque().items,
                                 [](const DrawItem& it) { return (it.flags & DrawItem::kDot) != 0; });
  };
  dots();
  CHECK(dots() == 1 + 4);
  scene.setEnvironment({.ambient = kWhite});
  CHECK(dots() == 0);
  scene.setEnvironment({});
  scene.submit({.position = {-2, 0, 0}, .shape = Shape::Box});
  CHECK(dots() == 0);
}

TEST_CASE("masks are made a few to a frame, so that a zoom does not stall, but all at once for a capture") {
  Scene scene;
  for (int i = 0; i < 8; ++i)
    scene.submit({.image = take(scene.addImage(Pixels({512, 512}, kRed))), .pivot = {0.5f, 0.5f}});
  ClippedPlan plan(scene, {.mode = ProjectionMode::SideView});
  std::vector<std::size_t> quads(10);
  for (std::size_t& count : quads) count = plan.opaque().items.size();
  CHECK(quads[1] == 8);
  CHECK(quads.back() == 1);
  CHECK(ClippedPlan(scene, {.mode = ProjectionMode::SideView}, true).opaque().items.size() == 1);
}

TEST_CASE("a clipped card with soft edges is drawn in one pass, unless a soft box is in its way") {
  Scene scene;
  const ImageId image = take(scene.addImage(figure({64, 64}, kRed, 100)));
  scene.submit({.image = image});
  ClippedPlan plan(scene, {});
  const auto solidQuads = [&] { return plan.opaque().items.size(); };
  CHECK(solidQuads() == 1);
  CHECK(solidQuads() == 0);
  scene.submit({.shape = Shape::Box, .color = {255, 255, 255, 100}});
  CHECK(solidQuads() > 0);
}

TEST_CASE("occlusion clipping leaves what a cutaway reveals") {
  Scene scene;
  scene.addSprite({.position = {1, -1, 0}, .size = glm::vec2(4), .color = kBlue});
  scene.addSprite({.size = glm::vec2(1), .color = kRed});
  scene.submitCutaway({});
  const View view = take(Camera{}.view(kPicture));
  const Pixels plain = take(rendererWith("0").capture(scene, view));
  CHECK(Shot{view, plain}.count(kRed) > 500);
  CHECK(difference(plain, take(rendererWith("1").capture(scene, view))) == "");
}

}  // namespace
}  // namespace relief::test
