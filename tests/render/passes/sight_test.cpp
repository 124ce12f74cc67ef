// Fog of war, and the masks of views.
#include <glm/gtc/matrix_transform.hpp>

#include "support/drawing.hpp"
#include "support/gltf.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using render::Visibility;

// It adds a white thing of that kind, about 2 units wide, whose middle is a unit above the place.
render::Thing addWhiteThing(render::Scene& scene, const std::string& kind, glm::vec3 place) {
  using namespace render;
  const glm::vec3 middle = place + sim::kUp;
  if (kind == "card" || kind == "flat") {
    return scene.addSprite({.position = middle,
                            .size = glm::vec2(2),
                            .pivot = glm::vec2(0.5f),
                            .shape = kind == "card" ? Shape::Card : Shape::Flat});
  }
  if (kind == "ramp")
    return scene.addSprite(
        {.position = place, .size = glm::vec2(2, 3), .shape = Shape::RampPlusY, .box = glm::vec3(2)});
  if (kind == "depth art") {
    const Pixels depth({8, 8}, {128, 128, 128});
    const ImageId image = take(scene.addImage(Pixels({8, 8}, kWhite), {{0, 0}, {8, 8}}, {.depth = &depth}));
    return scene.addSprite({.image = image,
                            .position = middle,
                            .size = glm::vec2(2),
                            .pivot = glm::vec2(0.5f),
                            .shape = Shape::Depth});
  }
  const auto movedTo = [](glm::vec3 to) { return glm::translate(glm::mat4(1), to); };
  if (kind == "instance") return scene.addInstance({scene.addMesh(meshOf(Primitive::Cube)), movedTo(middle)});
  if (kind == "figure") {
    const std::string square = Gltf().glb(squareMesh() + R"(, "nodes": [{"mesh": 0}])");
    return scene.addFigure({take(modelIn(square, scene)), movedTo(place)});
  }
  if (kind == "brush") return scene.addBrush({middle - 0.9f, middle + 0.9f});
  if (kind == "particle") return scene.addEmitter(stillParticle(middle, kWhite, 2));
  if (kind == "splat") return addBall(scene, middle, kWhite, 0.5f);
  if (kind == "tile") {
    const TileLayerId layer = scene.addTileLayer({.grid = {.position = middle + glm::vec3(-0.5f, 0.5f, 0)}});
    const TileTypeId type = scene.addTileType({take(scene.addImage(Pixels({48, 48}, kWhite)))});
    for (int i = 0; i < 9; ++i) scene.setTile(layer, glm::ivec2(i % 3, i / 3) - 1, {type});
    return layer;
  }
  const auto tag = static_cast<Tag>(100 + place.x);
  if (kind == "sprite mesh") {
    scene.submitSpriteMesh({.position = place}, std::array<SpriteVertex, 3>{{{{-1, 0}}, {{1, 0}}, {{0, 2}}}},
                           std::array<std::uint16_t, 3>{0, 1, 2}, tag);
  } else {
    scene.submitLine(middle - sim::kRight, middle + sim::kRight, 1, kWhite, tag);
  }
  return tag;
}

render::FogOfWar stripes(glm::ivec2 first) {
  render::FogOfWar fog{
      .firstCell = first, .size = {3, 3}, .cellSize = 4, .unseenColor = kBlue, .rememberedTint = kGreen};
  for (int y = 0; y < 3; ++y) {
    fog.set(first + glm::ivec2(1, y), Visibility::Remembered);
    fog.set(first + glm::ivec2(2, y), Visibility::Visible);
  }
  fog.softness = 0.2f;
  return fog;
}

bool isNearly(Color a, Color b) {
  return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) < 12;
}

TEST_CASE("fog of war veils every kind of thing by its place, under both lenses and far from the origin") {
  const std::string kind = GENERATE("card", "flat", "brush", "tile", "particle", "splat", "ribbon", "ramp",
                                    "depth art", "instance", "figure", "sprite mesh");
  CAPTURE(kind);
  render::Scene scene;
  const glm::vec3 first(4002, -1994, 0);
  for (const float x : {0.0f, 4.0f, 8.0f}) addWhiteThing(scene, kind, first + glm::vec3(x, 0, 0));
  scene.setFogOfWar(stripes({1000, -500}));
  const glm::dvec3 center = first + glm::vec3(4, 0, 1);
  for (const render::Camera& camera :
       {render::Camera{.center = center, .pixelsPerUnit = 20}, freeCamera(center, 0, 50, 50)}) {
    const Shot shot = draw(scene, camera);
    for (int i = 0; const Color wanted : {kBlue, kGreen, kWhite}) {
      const Color seen = shot.at(first + glm::vec3(4 * i++, 0, 1));
      CAPTURE(seen, wanted);
      CHECK(isNearly(seen, wanted));
    }
  }
}

TEST_CASE("its edges are soft, it fades by the scene's clock, and all outside it is unseen") {
  render::Scene scene;
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  render::FogOfWar fog{
      .firstCell = {-2, -2}, .size = {4, 4}, .rememberedTint = {100, 100, 100}, .fadeSeconds = 1};
  fog.see(std::vector<glm::ivec2>{{0, 0}, {1, 0}});
  scene.setFogOfWar(fog);
  const render::Camera top{.mode = render::ProjectionMode::TopDown};
  const Shot first = draw(scene, top);
  CHECK(
      (first.at({1, 0.5, 0}).r > 250 && first.at({3, 0.5, 0}) == kBlack && first.at({-1, -1, 0}) == kBlack));
  for (double x = -0.4; x < 0.4; x += 0.1) CHECK(first.at({x, 0.5, 0}).r < first.at({x + 0.1, 0.5, 0}).r);
  fog.see({});
  CHECK(fog.atPoint({1.5f, 0.5f, 7}) == Visibility::Remembered);
  scene.setFogOfWar(fog);
  CHECK(draw(scene, top).pixels == first.pixels);
  scene.advanceParticles(0.25);
  CHECK(draw(scene, top).at({1, 0.5, 0}).r == Near(159, 3));
  scene.advanceParticles(0.3);
  CHECK(draw(scene, top).at({1, 0.5, 0}).r == Near(100, 1));
  scene.setFogOfWar({});
  CHECK(draw(scene, top).count(kBlack) == 0);
}

TEST_CASE("fog of war veils water and glass, and puts out what adds light") {
  render::Scene scene({.background = kBlue});
  scene.addBrush({{-9, -9, -2}, {9, 9, -1}});
  scene.addWater({.min = {-3, -3}, .max = {3, 3}});
  scene.addBrush({.min = {0, 0, 0}, .max = {1, 1, 1}, .finish = {.color = {255, 0, 0, 128}}});
  render::Emitter spark = stillParticle({-1, -1, 1}, kYellow);
  spark.blend = render::Blend::Add;
  scene.addEmitter(spark);
  scene.setFogOfWar(render::FogOfWar{.unseenColor = kBlue});
  CHECK(difference(Pixels(kPicture, kBlue), draw(scene, {}).pixels, 1).empty());
}

TEST_CASE("a view leaves out what its mask does not share, as if it were not there") {
  const std::string kind = GENERATE("card", "brush", "tile", "particle", "splat", "ribbon");
  CAPTURE(kind);
  render::Scene scene;
  render::Scene without;
  for (render::Scene* either : {&scene, &without})
    either->addBrush({.min = {-3, -3, -1}, .max = {3, 3, 0}, .finish = {.color = kRed}});
  const render::Thing thing = addWhiteThing(scene, kind, {0, 0, 0});
  const Shot whole = draw(scene, {});
  scene.setViewMask(thing, 2);
  CHECK(difference(draw(without, {}).pixels, draw(scene, {}).pixels).empty());
  render::View second = whole.view;
  second.mask = 6;
  second.showsOverlay = second.showsPost = false;
  scene.overlay().fill({{0, 0}, {50, 50}}, kGreen);
  scene.setEnvironment({.post = {.grade = {.exposure = 0.1f}}});
  CHECK(difference(whole.pixels, take(renderer().capture(scene, second))).empty());
  CHECK(whole.at({0, 0, 1}).g > 200);
}

TEST_CASE("an upright fog of war keeps to heights, and what is remembered loses its colour") {
  render::Scene scene({.blending = render::Blending::Gamma});
  scene.addBrush({{-9, 0, 0}, {9, 1, 60}, {.color = kGreen}});
  render::FogOfWar fog{.firstCell = {-1, 10},
                       .size = {2, 2},
                       .cellSize = 4,
                       .plane = render::GridPlane::XZ,
                       .rememberedTint = kWhite,
                       .rememberedSaturation = 0,
                       .softness = 0.2f};
  fog.set({0, 10}, Visibility::Visible);
  fog.set({0, 11}, Visibility::Remembered);
  scene.setFogOfWar(fog);
  const Shot shot = draw(scene, {.mode = render::ProjectionMode::SideView, .center = {0, 0, 44}});
  CHECK(isNearly(shot.at({2, 0, 42}), kGreen));
  CHECK(shot.at({-2, 0, 42}) == kBlack);
  const Color remembered = shot.at({2, 0, 46});
  CHECK((remembered.r > 150 && isNearly(remembered, {remembered.g, remembered.g, remembered.g})));
}

TEST_CASE("a brush has all its faces when a mask hides the one that covered them") {
  render::Scene scene;
  scene.addBrush({{0, 0, 0}, {1, 1, 1}, {.color = kRed}});
  const Pixels alone = draw(scene, {}).pixels;
  scene.setViewMask(scene.addBrush({{-1, -1, 1}, {2, 2, 1.2f}}), 2);
  CHECK(difference(alone, draw(scene, {}).pixels).empty());
}

TEST_CASE("a mask goes with its thing") {
  render::Scene scene;
  const auto lap = [&](int times) {
    for (int i = 0; i < times; ++i) {
      const render::SpriteId id = scene.addSprite({});
      scene.setViewMask(id, 2);
      scene.removeSprite(id);
    }
  };
  lap(5000);
  const std::ptrdiff_t before = liveBytes();
  lap(1000);
  CHECK(liveBytes() - before < 4096);
}

}  // namespace
}  // namespace relief::test
