// How sprites and tiles take light and cast shadows.
#include <algorithm>
#include <glm/trigonometric.hpp>
#include <ranges>

#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr Color kGrey{128, 128, 128};

// One leg under the pivot, a body, and an arm out to the right only.
Pixels lopsidedActor(Color color) {
  Pixels pixels({40, 56});
  pixels.fill({{12, 36}, {12, 20}}, color);
  pixels.fill({{0, 12}, {26, 24}}, color);
  pixels.fill({{26, 14}, {14, 8}}, color);
  pixels.fill({{8, 0}, {12, 12}}, color);
  return pixels;
}

struct Blot {
  std::vector<glm::dvec2> points;  // of the ground

  [[nodiscard]] glm::dvec2 middle() const {
    glm::dvec2 sum(0);
    for (const glm::dvec2 point : points) sum += point;
    return sum / static_cast<double>(points.size());
  }
  [[nodiscard]] double widthAlong(glm::dvec2 way) const {
    const auto [low, high] =
        std::ranges::minmax(points, {}, [&](glm::dvec2 point) { return glm::dot(point, way); });
    return glm::dot(high - low, way);
  }
};

// The shadow in a picture of Show::Shadow, of a floor at 0.
Blot blotOf(const Shot& shot) {
  Blot blot;
  for (int y = 0; y < shot.pixels.height(); ++y) {
    for (int x = 0; x < shot.pixels.width(); ++x) {
      if (shot.pixels.at(x, y).r < 128)
        blot.points.emplace_back(take(shot.view.pixelToWorld(glm::vec2(x, y) + 0.5f, {{0, 0, 1}, 0})));
    }
  }
  return blot;
}

TEST_CASE(
    "sprite-shadow: as the sun circles and climbs, the shadow is wide, at the feet, steady, and off the "
    "actor") {
  const Camera camera =
      GENERATE(Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 20, 35, 30));
  const Lighting lighting = GENERATE(Lighting::Shaded, Lighting::Painted);
  CAPTURE(camera.mode, lighting);
  // The shadow is measured in a twin scene whose floor is on a higher layer, so that the actor hides none of
  // it.
  Scene scene;
  Scene twin;
  for (Scene* one : {&scene, &twin}) {
    one->addBrush({{-20, -20, -1},
                   {20, 20, 0},
                   {.color = kBlue, .layer = static_cast<std::int16_t>(one == &twin ? 1 : 0)}});
    one->addSprite(
        {.image = take(one->addImage(lopsidedActor(kRed))), .pivot = {0.45f, 0.05f}, .lighting = lighting});
  }
  std::vector<glm::dvec2> suns;  // bearing and height
  for (int bearing = 0; bearing <= 360; bearing += 15) suns.emplace_back(bearing, 40);
  for (int height = 45; height <= 90; height += 5) suns.emplace_back(0, height);
  for (int height = 85; height >= 60; height -= 5) suns.emplace_back(130, height);

  std::vector<double> widths;
  std::optional<Blot> last;
  for (const glm::dvec2 sun : suns) {
    CAPTURE(sun);
    for (Scene* one : {&scene, &twin})
      one->setEnvironment({.ambient = kGrey,
                           .sun = Sun{sunFrom(sun.x, sun.y), kWhite, 0.7f},
                           .shadows = {.resolution = 1024}});
    const Blot blot = blotOf(drawShowing(Show::Shadow, twin, camera));
    REQUIRE(blot.points.size() > 100);
    widths.push_back(blot.widthAlong({-std::sin(glm::radians(sun.x)), std::cos(glm::radians(sun.x))}));
    CHECK(glm::length(
              std::ranges::min(blot.points, {}, [](glm::dvec2 point) { return glm::length(point); })) < 0.08);
    // Its middle is about 1.3 units out, so a step of 15 degrees carries it 0.35.
    if (last) CHECK(glm::distance(blot.middle(), last->middle()) < 0.45);
    last = blot;

    const Shot shot = draw(scene, camera);
    auto reds = shot.pixels.data() | std::views::filter([](Color color) { return color.r > 0; });
    const auto [darkest, brightest] = std::ranges::minmax(reds, {}, &Color::r);
    CHECK(brightest.r - darkest.r <= 1);
    if (lighting == Lighting::Painted) CHECK(darkest.r > 240);
  }
  CHECK(std::ranges::min(widths) >= std::ranges::max(widths) / 2);
}

TEST_CASE("cards, flats, boxes and tiles are lit and cast as the reference says") {
  Stage stage;
  const ImageId actor = stage.addImage(lopsidedActor({240, 200, 160}));
  const ImageId rug = stage.addImage(figure({64, 40}, {120, 220, 120}));
  const TileLayerId ground = stage.addIsoLayer();
  const ImageId tile = stage.addImage(diamond({64, 32}, {200, 200, 210}));
  for (int sum = -12; sum < 12; ++sum) {
    for (int x = std::max(-6, sum - 5); x <= std::min(5, sum + 6); ++x)
      stage.setTile(ground, {x, sum - x}, {.image = tile, .elevation = x == 3 && sum == 2 ? 1.0f : 0.0f});
  }
  const ArtViewId iso = stage.addArtView({});
  stage.add({.image = actor, .position = {1, -2.5f, 0}, .pivot = {0.45f, 0}});
  stage.add({.image = actor,
             .position = {-3, -2, 0},
             .pivot = {0.45f, 0},
             .flips = {.x = true},
             .lighting = Lighting::Painted});
  stage.add(
      {.image = rug, .position = {0, 3, 1.2f}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .artView = iso});
  stage.addBlock({-1.5f, -0.5f, 0}, {0.5f, 0.5f, 1.25f}, {220, 120, 100});
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 30, 40, 35)}) {
    for (const glm::vec3 sun : {sunFrom(-60, 35), sunFrom(30, 45), sunFrom(200, 50), sunFrom(90, 80)}) {
      CAPTURE(camera.mode, sun);
      stage.scene.setEnvironment({.ambient = Color{70, 70, 90}, .sun = Sun{sun, {255, 244, 224}}});
      // A shadow's tip may be thinner than the steps in which the reference looks for it.
      CHECK(stage.againstLitReference(camera, 2, 2.5, kPicture, 1) == "");
    }
  }
}

TEST_CASE("a wall's shadow climbs a card, and a sprite can opt out of casting and of receiving") {
  Scene scene;
  scene.setEnvironment({.ambient = kGrey, .sun = Sun{sunFrom(-90, 30)}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{-9, -2.1f, 0}, {9, -2, 2}});
  const Camera camera = freeCamera({0, 0, 0}, 0, 50, 0);
  const SpriteId id = scene.addSprite({});
  const auto shadowWith = [&](Sprite sprite) {
    sprite.size = {{1, 1.5f}};
    scene.updateSprite(id, sprite);
    return drawShowing(Show::Shadow, scene, camera);
  };
  // The wall's shadow reaches 2 - 2 tan 30 = 0.85 up the card, which is 2.33 tall.
  const Shot usual = shadowWith({});
  CHECK(usual.at({0, 0, 0.7}) == kBlack);
  CHECK(usual.at({0, 0, 1.0}) == kWhite);
  CHECK(usual.at({0, 3.5, 0}) == kBlack);
  CHECK(shadowWith({.receivesShadows = false}).at({0, 0, 0.7}) == kWhite);
  CHECK(shadowWith({.receivesShadows = false}).at({0, 3.5, 0}) == kBlack);
  CHECK(shadowWith({.castsShadows = false}).at({0, 0, 0.7}) == kBlack);
  CHECK(shadowWith({.castsShadows = false}).at({0, 3.5, 0}) == kWhite);
  CHECK(shadowWith({.color = {255, 255, 255, 0}}).at({0, 3.5, 0}) == kWhite);
  CHECK(shadowWith({.blend = Blend::Add}).at({0, 3.5, 0}) == kWhite);
}

TEST_CASE("a plain card casts a rectangle from the side, and in the air all of it casts in one piece") {
  Scene scene;
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}, {.layer = 1}});
  scene.addSprite({.position = {0, 0, 2}, .size = {{1, 2}}, .pivot = {0.5f, 0.5f}});
  for (const double bearing : {-45, 35, 45}) {
    CAPTURE(bearing);
    const glm::vec3 sun = sunFrom(bearing, 45);
    scene.setEnvironment({.sun = Sun{sun}});
    const Blot blot = blotOf(drawShowing(Show::Shadow, scene, {}));
    CHECK(blot.middle() == Near(glm::dvec2(sun) * std::sqrt(8.0), 0.05));
    // It is 2.31 tall, and a pixel of ground is up to 1/16 long. A needle or a shelf would add a half.
    CHECK(blot.widthAlong(glm::normalize(glm::dvec2(sun))) == Near(2.31, 0.15));
  }
}

TEST_CASE("a wall that is cut into strips of tiles casts one shadow, and does not shade itself in bands") {
  Scene scene;
  scene.addBrush({{-20, -20, -1}, {20, 20, 0}, {.color = kBlue}});
  const TileLayerId layer = scene.addTileLayer({.lighting = Lighting::Painted});
  const TileTypeId strip =
      scene.addTileType({take(scene.addImage(Pixels({32, 60}, kRed))), {32, -16}, Shape::Card});
  for (int row = -3; row < 3; ++row) scene.setTile(layer, {0, row}, {strip});
  const int whole = draw(scene, {}).count(kRed);
  for (const double bearing : {-30, 0, 15, 40}) {
    CAPTURE(bearing);
    const glm::vec3 sun = sunFrom(bearing, 20);
    scene.setEnvironment({.sun = Sun{sun}});
    CHECK(draw(scene, {}).count(kRed) == whole);
    const Shot shot = drawShowing(Show::Shadow, scene, {});
    for (int step = -20; step <= 0; ++step)
      CHECK(shot.at(glm::vec3(0.5f + 3.5f * sun.x, (0.1f * static_cast<float>(step)) + 3.5f * sun.y, 0)).r <
            32);
  }
}

TEST_CASE("a box drawn from the side or from above casts from every sun") {
  for (const ProjectionMode mode : {ProjectionMode::SideView, ProjectionMode::TopDown}) {
    Scene scene;
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}, {.layer = 1}});
    const bool side = mode == ProjectionMode::SideView;
    scene.addSprite({.position = {0, 0, 1},
                     .pivot = {0.5f, side ? 0.0f : 0.5f},
                     .shape = Shape::Box,
                     .artView = take(scene.addArtView({.mode = mode}))});
    for (const glm::vec3 sun : {sunFrom(0, 90), sunFrom(0, 45), sunFrom(90, 45), sunFrom(225, 45)}) {
      CAPTURE(mode, sun);
      scene.setEnvironment({.sun = Sun{sun}});
      const Shot shot = drawShowing(Show::Shadow, scene, {.mode = ProjectionMode::TopDown});
      const double area = glm::dot(glm::abs(sun), glm::vec3(1)) / -sun.z;
      CHECK(static_cast<double>(blotOf(shot).points.size()) / (32 * 32) == Near(area, 0.08 * area));
    }
  }
}

// Its normal map, over an image with no symmetry.
std::pair<Pixels, Pixels> dome() {
  Pixels image({48, 40}, kWhite);
  image.fill({{0, 0}, {6, 3}}, kTransparent);
  Pixels normals(image.size());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const glm::vec3 normal = glm::normalize(glm::vec3(x - 23.5, 19.5 - y, 16));
      const glm::vec<3, std::uint8_t> bytes = glm::round(128.0f + 127.0f * normal);
      normals.at(x, y) = {bytes.x, bytes.y, bytes.z};
    }
  }
  return {image, normals};
}

TEST_CASE(
    "torch: a normal-mapped dome is bright on the same side in all eight flips, as a sprite and as a tile") {
  enum class As : std::uint8_t { Card, TurnedFlat, FilteredFlat, Tile };
  const As as = GENERATE(As::Card, As::TurnedFlat, As::FilteredFlat, As::Tile);
  const Camera camera{.mode = as == As::Card ? ProjectionMode::SideView : ProjectionMode::TopDown};
  const auto [image, normals] = dome();
  for (unsigned bits = 0; bits < 8; ++bits) {
    CAPTURE(as, bits);
    Scene scene;
    const ImageId id = take(scene.addImage(image, {{0, 0}, image.size()}, {.normal = &normals}));
    const Flips flips{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if (as == As::Tile) {
      const glm::vec2 size = flips.diagonal ? glm::vec2(40, 48) : glm::vec2(48, 40);
      const TileLayerId layer = scene.addTileLayer({.grid = {GridOrientation::Orthogonal, {32, 32}}});
      scene.setTile(layer, {0, -1}, {scene.addTileType({id, size * glm::vec2(-0.5f, 0.5f)}), flips});
    } else {
      scene.addSprite({.image = id,
                       .pivot = {0.5f, 0.5f},
                       .rotation = as == As::TurnedFlat ? 0.7f * static_cast<float>(bits) : 0,
                       .flips = flips,
                       .shape = as == As::Card ? Shape::Card : Shape::Flat,
                       .sampling = as == As::FilteredFlat ? Sampling::Filtered : Sampling::Nearest});
    }
    // From the right of the screen, a little above its middle, and from before it.
    const reference::Frame frame = viewerOf(camera).frame;
    const glm::dvec3 toSun = glm::normalize(frame.right * 2.0 + frame.up - frame.away * 2.0);
    scene.setEnvironment({.sun = Sun{.direction = -toSun, .shadows = false}});
    const Shot shot = draw(scene, camera);
    for (const glm::ivec2 offset : {glm::ivec2(12, 0), {-12, 0}, {0, 12}, {0, -12}}) {
      const glm::dvec3 normal =
          glm::normalize(frame.right * (offset.x + 0.5) - frame.up * (offset.y + 0.5) - frame.away * 16.0);
      const Color drawn = shot.pixels.at(160 + offset.x, 120 + offset.y);
      CHECK(linearFromSrgb(static_cast<float>(drawn.r) / 255) == Near(glm::dot(normal, toSun), 0.04));
    }
  }
}

TEST_CASE("a normal map that is flat changes nothing, on any shape, and other images need none") {
  const Pixels image = figure({64, 64}, {220, 200, 180}, 128);
  const Pixels flat(image.size(), {128, 128, 255});
  const auto shotWith = [&](ImageMaps maps) {
    Scene scene;
    scene.setEnvironment({.ambient = Color{40, 40, 40}, .sun = Sun{sunFrom(-20, 35)}});
    const ImageId id = take(scene.addImage(image, {{0, 0}, image.size()}, maps));
    for (const Shape shape : {Shape::Card, Shape::Flat, Shape::Box})
      scene.addSprite(
          {.image = id, .position = glm::vec3(2, 2, 0) * (static_cast<float>(shape) - 1), .shape = shape});
    scene.addSprite({.position = {2, -2, 0}});
    return draw(scene, {}).pixels;
  };
  CHECK(difference(shotWith({}), shotWith({.normal = &flat}), 1) == "");
}

TEST_CASE("an emissive map glows in the dark, and is not there in an unlit scene") {
  Scene scene;
  const Pixels image({32, 32}, kBlue);
  Pixels glow(image.size(), kBlack);
  glow.fill({{0, 0}, {8, 16}}, {255, 160, 0});
  scene.addSprite({.image = take(scene.addImage(image, {{0, 0}, image.size()}, {.emissive = &glow})),
                   .flips = {.x = true}});
  CHECK(draw(scene, {}).count(kBlue) == 32 * 32);
  scene.setEnvironment({.ambient = kBlack});
  const PixelRect bounds = draw(scene, {}).boundsOf({255, 160, 0});
  CHECK(bounds.origin == glm::ivec2(168, 88));
  CHECK(bounds.size == glm::ivec2(8, 16));
}

TEST_CASE("painted art is as stored under a whole sun from any side, and still takes a shadow and a torch") {
  Stage stage;
  const auto paint = [&](Sprite sprite) {
    sprite.lighting = Lighting::Painted;
    stage.add(sprite);
  };
  paint({.image = stage.addImage(figure({48, 64}, kGreen)), .position = {-2, -2, 0}});
  paint(
      {.position = {2, 2, 0}, .size = {{2, 1}}, .pivot = {0.5f, 0.5f}, .shape = Shape::Flat, .color = kGrey});
  paint({.image = stage.addImage(diamond({44, 50}, kRed)),
         .position = {3, -3, 0},
         .pivot = {0.5f, 0.22f},
         .shape = Shape::Box});
  const Pixels stored = draw(stage.scene, {}).pixels;
  for (const double bearing : {-45, 0, 100, 170, 250}) {
    for (const double height : {55, 75, 90}) {
      CAPTURE(bearing, height);
      stage.scene.setEnvironment({.sun = Sun{sunFrom(bearing, height)}});
      CHECK(difference(stored, draw(stage.scene, {}).pixels) == "");
    }
  }
  stage.addBrush({{1, 1, 5}, {3, 3, 6}});
  CHECK(draw(stage.scene, {}).at({2, 2, 0}) == kBlack);
  stage.addLight({.position = {2, 2, 0.5f}, .radius = 100});
  CHECK(draw(stage.scene, {}).at({2.3, 2.3, 0}) == kGrey);
}

TEST_CASE("unlit and additive art ignore light, and gamma blending still lights in linear light") {
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    Stage stage({.blending = blending});
    stage.scene.setEnvironment({.ambient = Color{90, 60, 30}, .sun = Sun{sunFrom(-60, 30), kWhite, 0.5f}});
    stage.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = {150, 150, 150}}});
    stage.add({.position = {-2, -2, 0}, .color = {10, 200, 90}, .lighting = Lighting::Unlit});
    stage.add({.position = {0, 0, 0}, .color = {200, 90, 10}, .blend = Blend::Add});
    stage.add({.position = {2, 2, 0}, .color = {90, 10, 200, 100}, .castsShadows = false});
    CHECK(stage.againstLitReference({}, 2, 2) == "");
    CHECK(draw(stage.scene, {}).count({10, 200, 90}) == 32 * 32);
  }
}

}  // namespace
}  // namespace relief::test
