// Sprite meshes, ribbons, lines and the trails of particles.
#include "support/files.hpp"
#include "support/lands.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr std::array<std::uint16_t, 12> kFan{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};

// The triangles cover what the sprite itself would, round a vertex that is off its middle.
std::vector<SpriteVertex> verticesOf(const Sprite& sprite) {
  std::vector<SpriteVertex> vertices;
  for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}, {0.3f, 0.6f}})
    vertices.push_back({(glm::vec2(uv.x, 1 - uv.y) - sprite.pivot) * sprite.size.value(), uv});
  return vertices;
}

void addLitYard(Scene& scene) {
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{0.2f, -0.6f, 0}, {0.7f, 0.9f, 1}, {.color = kYellow}});
  scene.addLight({.position = {-1.5f, -2, 1.5f}, .color = {255, 150, 80}, .radius = 6});
  scene.setEnvironment({.ambient = Color{60, 60, 80},
                        .sun = Sun{sunFrom(-20, 40), kWhite, 0.6f},
                        .fog = Fog{.color = {90, 110, 150}, .density = 0.2f, .falloff = 1.5f}});
  pinShadowBounds(scene);
}

TEST_CASE("a sprite mesh at rest is ordered, lit, fogged and shadowed as its sprite is") {
  for (const Shape shape : {Shape::Card, Shape::Flat}) {
    for (const Camera& camera : {Camera{.center = {0.013, 0.021, 0}}, freeCamera({0, 0, 0.5}, 30, 30, 35)}) {
      CAPTURE(shape == Shape::Card, camera.fovDegrees);
      Scene scene;
      addLitYard(scene);
      const Sprite sprite{.image = take(scene.addImage(figure({30, 40}, kCyan, 128))),
                          .position = {0.1f, 0, 0.3f},
                          .size = {{2.3f, 3.1f}},
                          .pivot = {0.5f, 0.1f},
                          .rotation = 0.2f,
                          .shape = shape,
                          .artView = take(scene.addArtView({}))};
      const Pixels bare = draw(scene, camera).pixels;
      scene.submit(sprite);
      const Pixels plain = draw(scene, camera).pixels;
      scene.clearSubmitted();
      scene.submitSpriteMesh(sprite, verticesOf(sprite), kFan);
      CHECK(difference(plain, draw(scene, camera).pixels, 3, 40) == "");
      scene.clearSubmitted();
      CHECK(difference(bare, draw(scene, camera).pixels) == "");
    }
  }
}

TEST_CASE("a sprite mesh bends its art, and a later triangle covers an earlier one") {
  Scene scene;
  Pixels art({2, 1}, kRed);
  art.at(1, 0) = kBlue;
  const std::vector<SpriteVertex> vertices{{{-2, 0}, {0.1f, 0}}, {{2, 0}, {0.4f, 0}}, {{0, 3}, {0.2f, 1}},
                                           {{0, 1}, {0.6f, 0}},  {{3, 1}, {0.9f, 0}}, {{0, 2}, {0.7f, 1}}};
  const Camera side{.mode = ProjectionMode::SideView};
  scene.submitSpriteMesh({.image = take(scene.addImage(art))}, vertices,
                         std::array<std::uint16_t, 6>{0, 1, 2, 3, 4, 5}, Tag{7});
  const Shot shot = draw(scene, side);
  CHECK(shot.at({-0.5, 0, 1.3}) == kRed);
  CHECK(shot.at({0.3, 0, 1.3}) == kBlue);
  CHECK(shot.at({2, 0, 1.2}) == kBlue);
  CHECK(shot.at({-1.5, 0, 2}) == kBlack);
  const auto pick = take(renderer().pick(scene, shot.view, shot.view.worldToPixel({2, 0, 1.2})));
  REQUIRE(pick);
  CHECK(std::get<Tag>(pick->thing) == Tag{7});
  CHECK(pick->point == Near(glm::dvec3(2, 0, 1.2), 0.03));
}

TEST_CASE("a ribbon has its width, colour and texture along it") {
  Scene scene({.blending = Blending::Gamma});
  const Camera side{.mode = ProjectionMode::SideView};
  scene.submitRibbon(std::array{RibbonPoint{{-4, 0, 2}, 0, kRed}, RibbonPoint{{4, 0, 2}, 2, kBlue}});
  Pixels stripes({2, 1}, kGreen);
  stripes.at(1, 0) = kYellow;
  scene.submitRibbon(std::array{RibbonPoint{{-4, 0, -2}, 0.5f}, RibbonPoint{{0.3f, 0, -2}, 0.5f},
                                RibbonPoint{{4, 0, -2}, 0.5f}},
                     {.image = take(scene.addImage(stripes)), .repeat = 2, .scroll = 0.25f});
  const Shot shot = draw(scene, side);
  CHECK(shot.at({0, 0, 2}).r == Near(128, 2));
  CHECK(shot.at({2, 0, 2}).b == Near(191, 2));
  CHECK(shot.at({2, 0, 2.7}) != kBlack);
  CHECK(shot.at({2, 0, 2.8}) == kBlack);
  CHECK(shot.count(kGreen) == 4 * 32 * 16);
  CHECK(shot.count(kYellow) == 4 * 32 * 16);
  CHECK(shot.at({-3.7, 0, -2}) == kYellow);
  CHECK(shot.at({-3.3, 0, -2}) == kGreen);
}

TEST_CASE("a line has one width from every side, passes through things, and is picked") {
  Scene scene;
  scene.addBrush({{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}, {.color = kBlue}});
  scene.submitLine({-3, 0, 0}, {3, 0, 0}, 0.25f, kRed, Tag{3});
  for (const Camera& camera :
       {Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 160, 50, 0)}) {
    const Shot shot = draw(scene, camera);
    CHECK(shot.at({0, 0, 0}) == kBlue);
    CHECK(shot.at({0.7, 0, 0}) != shot.at({0, 0, 3}));
    const auto pick = take(renderer().pick(scene, shot.view, shot.view.worldToPixel({2, 0, 0})));
    REQUIRE(pick);
    CHECK(std::get<Tag>(pick->thing) == Tag{3});
    CHECK(pick->point == Near(glm::dvec3(2, 0, 0), 0.05));
    Scene alone;
    alone.submitLine({-3, 0, 0}, {3, 0, 0}, 0.25f, kRed);
    const float length = glm::distance(shot.view.worldToPixel({-3, 0, 0}), shot.view.worldToPixel({3, 0, 0}));
    CHECK(static_cast<float>(draw(alone, camera).count(kRed)) == Near(8 * length, 30));
  }
}

TEST_CASE("a rope casts a shadow, takes one, and fades in fog") {
  Scene scene;
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{1, -1, 3.2f}, {2, 1, 3.3f}});
  Environment environment{.ambient = Color{60, 60, 60}, .sun = Sun{{0.001f, 0, -1}}};
  scene.setEnvironment(environment);
  scene.submitRibbon(std::array{RibbonPoint{{-3, 0, 1}, 0.3f}, RibbonPoint{{3, 0, 1}, 0.3f}},
                     {.color = kRed});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({-1, 0, 0}).g == Near(60, 2));
  CHECK(shot.at({-1, -0.5, 0}).g > 240);
  CHECK(shot.at({-1, 0, 1}).r > 150);
  CHECK(shot.at({1.5, 0, 1}).r == Near(60, 2));
  environment.fog = {.color = kBlue, .density = 0.05f};
  scene.setEnvironment(environment);
  CHECK(draw(scene, {}).at({-1, 0, 1}).b > 100);
}

TEST_CASE("a translucent beam that dips into water is under it there") {
  Scene scene({.blending = Blending::Gamma});
  scene.addBrush({{-4, -4, -3}, {4, 4, 0}, {.color = {0, 0, 255, 192}}});
  scene.submitLine({-1, -1, 1}, {1, 1, -1}, 0.2f, {255, 0, 0, 200});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({-0.3, -0.3, 0.3}).r == Near(200, 1));
  CHECK(shot.at({0.3, 0.3, -0.3}).r == Near(49, 1));
}

TEST_CASE("a trail follows the way that its particle came, however the time was cut up") {
  const auto pictureAfter = [](int frames) {
    Scene scene({.blending = Blending::Gamma});
    Emitter emitter{.position = {-3, 0, 0}, .rate = 0, .burst = 1};
    emitter.life = {5, 5};
    emitter.size = {0.4f, 0.4f};
    emitter.velocity = {4, 0, 4};
    emitter.gravity = {0, 0, -6};
    emitter.trail = {.seconds = 1, .color = kGreen};
    scene.addEmitter(emitter);
    for (int i = 0; i < frames; ++i) scene.advanceParticles(1.5 / frames);
    return draw(scene, {.mode = ProjectionMode::SideView});
  };
  const Shot shot = pictureAfter(1);
  const auto greenAt = [&](double time) {
    return shot.at({(4 * time) - 3, 0, (4 * time) - (3 * time * time)}).g;
  };
  CHECK(greenAt(1.25) == Near(191, 12));
  CHECK(greenAt(1) == Near(128, 12));
  CHECK(greenAt(0.4) == 0);
  CHECK(difference(shot.pixels, pictureAfter(48).pixels) == "");
}

TEST_CASE("bad triangles are a named error, and a number that is not finite is told once and not drawn") {
  Scene scene;
  const std::vector<SpriteVertex> vertices(3);
  CHECK(misuseOf([&] { scene.submitSpriteMesh({}, vertices, std::array<std::uint16_t, 3>{0, 1, 3}); }) ==
        "InvalidSpriteMesh");
  CHECK(misuseOf([&] { scene.submitSpriteMesh({}, vertices, std::array<std::uint16_t, 2>{0, 1}); }) ==
        "InvalidSpriteMesh");
  const Warnings warnings;
  for (int i = 0; i < 2; ++i) scene.submitLine({0, 0, 0}, {std::nanf(""), 0, 1}, 1, kRed);
  scene.submitLine({1, 1, 1}, {1, 1, 1}, 1, kRed);
  scene.submitRibbon({});
  scene.submitSpriteMesh({}, vertices, std::array<std::uint16_t, 3>{0, 1, 2});
  CHECK(draw(scene, {}).count(kBlack) == kPicture.x * kPicture.y);
  CHECK(warnings.text == Containing{"a ribbon"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

TEST_CASE("a trail narrows evenly to its end") {
  Scene scene({.blending = Blending::Gamma});
  Emitter emitter{.position = {-4, 0, 0}, .burst = 1, .life = 5, .velocity = {6, 0, 0}, .size = 1};
  emitter.trail = {.seconds = 1, .width = 1};
  scene.addEmitter(emitter);
  scene.advanceParticles(1);
  const Shot shot = draw(scene, {.mode = ProjectionMode::SideView});
  for (const int quarters : {1, 2, 3}) {
    int rows = 0;
    for (int y = 0; y < kPicture.y; ++y) rows += shot.pixels.at(32 + (48 * quarters), y) != kBlack ? 1 : 0;
    CHECK(rows == Near(8 * quarters, 1));
  }
}

}  // namespace
}  // namespace relief::test
