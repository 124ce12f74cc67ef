// Kept sprites and tiles that compute shaders cull and order, against the same scene planned by the
// processor.
#include "gpu/requests.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

bool computesQuads() { return device().path() == GlPath::Gl43; }

// A sprite with a view mask keeps the cards on the processor.
Pixels drawByProcessor(Scene& scene, const Camera& camera) {
  const SpriteId marker = scene.addSprite({.position = {1e4f, 0, 0}});
  scene.setViewMask(marker, 2);
  Pixels pixels = draw(scene, camera).pixels;
  CHECK(renderer().stats().computeCulled == 0);
  scene.setViewMask(marker, kAllViews);
  scene.removeSprite(marker);
  return pixels;
}

struct KeptCrowd {
  explicit KeptCrowd(int count) {
    for (int i = 0; i < count; ++i) ids.push_back(scene.addSprite(anyCard()));
  }

  // Many stand in one plane, so that ties count.
  Sprite anyCard() {
    return {.image = image,
            .position = glm::round(random.inside({-60, -60, 0}, {60, 60, 0}) * 4.0f) / 4.0f,
            .size = glm::vec2(2, 3),
            .color = anyColor(random),
            .layer = static_cast<std::int16_t>(random.oneIn(200) ? 3 : 0),
            .forward = random.oneIn(50) ? 0.5f : 0};
  }

  Scene scene;
  Random random{8};
  ImageId image = take(scene.addImage(figure({8, 12}, kWhite)));
  std::vector<SpriteId> ids;
};

TEST_CASE("a crowd of kept cards draws the same by compute shaders, among other things and through edits") {
  if (!computesQuads()) return;
  const ProjectionMode mode = GENERATE(ProjectionMode::Iso, ProjectionMode::SideView);
  KeptCrowd crowd(40'000);
  Scene& scene = crowd.scene;
  Camera camera{.mode = mode, .center = {0.013, 0.007, 0}, .pixelsPerUnit = 2.5f};
  scene.addBrush({{-10, -10, 0}, {10, 10, 2}});
  for (int round = 0; round < 4; ++round) {
    CAPTURE(mode, round);
    scene.clearSubmitted();
    for (int i = 0; i < 300; ++i) {
      scene.submit(crowd.anyCard());
      scene.updateSprite(crowd.ids.at(crowd.random.below(10'000)), crowd.anyCard());
    }
    Sprite ghost = crowd.anyCard();
    ghost.color.a = 128;
    ghost.size = {20, 20};
    scene.updateSprite(crowd.ids.at(round), ghost);
    scene.submitHighlight(crowd.ids.at(500 + round), {.outline = kRed, .silhouette = kBlue});
    // The third round removes enough for the store to close its gaps.
    for (int i = 0; i < (round == 2 ? 20'100 : 50); ++i, crowd.ids.pop_back())
      scene.removeSprite(crowd.ids.back());
    for (int i = 0; round == 2 && i < 20'000; ++i) crowd.ids.push_back(scene.addSprite(crowd.anyCard()));
    camera.pan({17, -9}, kPicture);

    const Shot shot = draw(scene, camera);
    CHECK(renderer().stats().computeCulled > 30'000);
    const auto picks = take(renderer().pick(scene, shot.view, PixelRect{{140, 110}, {40, 8}}));
    CHECK(difference(drawByProcessor(scene, camera), shot.pixels, 0, 3) == "");
    scene.setViewMask(crowd.ids.at(900), 3);
    const auto expected = take(renderer().pick(scene, shot.view, PixelRect{{140, 110}, {40, 8}}));
    scene.setViewMask(crowd.ids.at(900), kAllViews);
    CHECK(std::ranges::equal(picks, expected, [](const auto& a, const auto& b) {
      return a.has_value() == b.has_value() && (!a || a->thing == b->thing);
    }));
  }
}

TEST_CASE(
    "the processor neither lists nor sends an unchanged crowd, and takes it back when few are in view") {
  KeptCrowd crowd(40'000);
  const FrameStats& stats = renderer().stats();
  draw(crowd.scene, {.pixelsPerUnit = 1.5f});
  draw(crowd.scene, {.center = {3, 0, 0}, .pixelsPerUnit = 1.5f});
  CHECK(stats.computeCulled == (computesQuads() ? 40'000U : 0));
  CHECK(stats.sprites == (computesQuads() ? 0 : 40'000));
  if (computesQuads()) CHECK(stats.uploadedBytes < 10'000);
  draw(crowd.scene, {});
  CHECK(stats.computeCulled == 0);
  CHECK(stats.sprites > 100);
}

// No square of the picture has enough chunks in view for the compute shaders.
Pixels drawInSquares(const Scene& scene, const View& view) {
  constexpr int kSide = 80;
  Pixels whole(view.size);
  for (int i = 0; i < (view.size.x / kSide) * (view.size.y / kSide); ++i) {
    const PixelRect part{glm::ivec2(i % (view.size.x / kSide), i / (view.size.x / kSide)) * kSide,
                         {kSide, kSide}};
    whole.paste(take(renderer().capture(scene, view.cropped(part))), {{0, 0}, part.size}, part.origin);
    CHECK(renderer().stats().computeCulled == 0);
  }
  return whole;
}

TEST_CASE("kept cards stay with the compute shaders through a zoom, and return after one has strayed") {
  if (!computesQuads()) return;
  KeptCrowd crowd(40'000);
  Camera camera{.pixelsPerUnit = 1.5f};
  const auto isComputed = [&] {
    take(renderer().draw(crowd.scene, take(camera.view(kPicture))));
    return renderer().stats().computeCulled > 0;
  };
  isComputed();
  for (int frame = 0; frame < 20; ++frame, camera.pixelsPerUnit *= 1.005f) {
    CHECK(isComputed());
    CHECK(renderer().stats().uploadedBytes < 100'000);
  }

  camera.mode = ProjectionMode::TopDown;
  isComputed();
  CHECK(isComputed());
  crowd.scene.updateSprite(crowd.ids.front(), {.image = crowd.image, .position = {500, 0, -1000}});
  CHECK(!isComputed());
  crowd.scene.updateSprite(crowd.ids.front(), crowd.anyCard());
  int frames = 0;
  while (frames < 40 && !isComputed()) ++frames;
  CHECK(frames < 40);
}

TEST_CASE("large opaque tile layers draw the same by compute shaders, and fall back where they cannot") {
  if (!computesQuads()) return;
  const bool isCoarse = gpu::capsOf(device().context()).subpixelBits < 7;
  const GridOrientation orientation = GENERATE(GridOrientation::Isometric, GridOrientation::Orthogonal);
  const bool isIso = orientation == GridOrientation::Isometric;
  const TileGrid grid{.orientation = orientation, .cellPixels = {isIso ? 4 : 2, 2}};
  Scene scene;
  Random random(2);
  std::vector<TileTypeId> flats;
  for (const Color color : {kGreen, kYellow, kCyan})
    flats.push_back(
        scene.addTileType({take(scene.addImage(isIso ? diamond({4, 2}, color) : Pixels({2, 2}, color)))}));
  const TileTypeId post =
      scene.addTileType({.image = take(scene.addImage(figure({4, 9}, kRed))), .shape = Shape::Card});
  const TileLayerId ground = scene.addTileLayer({.grid = grid});
  const TileLayerId over = scene.addTileLayer({.grid = grid});
  for (int i = 0; i < 400 * 400; ++i) {
    scene.setTile(ground, {i % 400, i / 400}, {flats.at(random.below(3))});
    if (random.oneIn(20))
      scene.setTile(over, {i % 400, i / 400}, {random.oneIn(2) ? post : flats[0], {.x = random.oneIn(2)}});
  }
  Camera camera = grid.artCamera();
  camera.center = grid.cellToWorld({200, 200});
  scene.addSprite({.position = camera.center, .size = glm::vec2(6, 9), .color = kBlue});

  constexpr glm::ivec2 kSize{640, 480};
  const Shot shot = draw(scene, camera, kSize);
  CHECK((renderer().stats().computeCulled > 130'000) == !isCoarse);
  CHECK((renderer().stats().tiles == 0) == !isCoarse);
  CHECK(shot.count(kBlue) > 50);
  CHECK(difference(drawInSquares(scene, shot.view), shot.pixels) == "");
  const glm::vec2 pixel = shot.view.worldToPixel(grid.cellToWorld({230.5, 190.5}));
  scene.setTile(over, {230, 190}, {flats[1]});
  const std::optional<Pick> pick = take(renderer().pick(scene, shot.view, pixel));
  REQUIRE(pick);
  CHECK(pick->thing == Thing(over));

  scene.updateTileLayer(over, {.grid = grid, .color = {255, 255, 255, 128}});
  const Shot faded = draw(scene, camera, kSize);
  CHECK(difference(drawInSquares(scene, faded.view), faded.pixels) == "");
  scene.updateTileLayer(over, {.grid = grid});

  scene.setTile(over, {0, 0}, {scene.addTileType({take(scene.addImage(figure({4, 9}, kRed, 100)))})});
  draw(scene, camera, kSize);
  CHECK(renderer().stats().tiles > 1000);
}

}  // namespace
}  // namespace relief::test
