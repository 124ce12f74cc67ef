// Water: its mirror, its depth, its foam and ripples, and its outline.
#include "support/levels.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr Water kMirror{.min = {-40, -40}, .max = {40, 40}, .reflect = 1, .waves = 0};

TEST_CASE("water: a perfect mirror shows what an upturned copy of the scene would, on screen or not") {
  const auto addThings = [](Scene& scene, float up) {
    const auto addBlock = [&](glm::vec3 low, glm::vec3 high, Color color) {
      low.z *= up;
      high.z *= up;
      scene.addBrush({glm::min(low, high), glm::max(low, high), {.color = color}});
    };
    addBlock({-2, 0, 0}, {-1, 1, 2}, kRed);
    addBlock({0, 1, 4.5f}, {1, 2, 5.5f}, kGreen);
    const ImageId image = take(scene.addImage(figure({24, 32}, kYellow)));
    scene.addSprite({.image = image,
                     .position = {1.5f, -0.5f, 0},
                     .size = glm::vec2(1.5f, 2),
                     .pivot = {0.5f, up > 0 ? 0 : 1},
                     .flips = {false, up < 0}});
    scene.addEmitter(
        {.position = {-2.5f, -2, up}, .burst = 1, .warmup = 0.1f, .size = 0.5f, .color = kMagenta});
  };
  Scene mirrored({.background = {40, 60, 90}});
  addThings(mirrored, 1);
  mirrored.addWater(kMirror);
  mirrored.addBrush({{-9, -9, -3}, {9, 9, -2}, {.color = kCyan}});
  Scene doubled({.background = {40, 60, 90}});
  addThings(doubled, 1);
  addThings(doubled, -1);
  for (const Camera& camera : {Camera{.center = {0, 0, -1.5}}, freeCamera({0, 0, -1}, 20, 25, 35)}) {
    CAPTURE(camera.fovDegrees);
    const Shot shot = draw(mirrored, camera);
    CHECK(renderer().stats().mirrors == 1);
    CHECK(shot.at({0.5, 1.5, -5}) == kGreen);
    CHECK(shot.count(kCyan) == 0);
    CHECK(difference(draw(doubled, camera).pixels, shot.pixels, 1, camera.fovDegrees > 0 ? 400 : 30) == "");
  }
}

TEST_CASE(
    "water: a pixel is mix(below, mirrored, reflect), and what is below fades to the colour with depth") {
  Scene scene({.background = kBlue});
  scene.addBrush({{-9, -9, -3}, {9, 9, -2}, {.color = kRed}});
  Water water{.color = kGreen, .reflect = 0.25f, .waves = 0, .clarity = 4};
  const WaterId id = scene.addWater(water);
  const double clear = std::exp(-2.0 / 4);
  const glm::dvec3 below(clear, 1 - clear, 0);
  for (const Camera& camera :
       {Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 0, 40, 30)})
    CHECK(linearLightOf(draw(scene, camera).at({0, 0, 0})) == Near(glm::mix(below, {0, 0, 1}, 0.25), 0.01));

  // Fresnel's share is 0.02 from above, and 0.02 + 0.98 / 32 from 30 degrees up.
  water.reflect.reset();
  scene.updateWater(id, water);
  CHECK(linearLightOf(draw(scene, {.mode = ProjectionMode::TopDown}).at({0, 0, 0})).b == Near(0.02, 0.002));
  CHECK(linearLightOf(draw(scene, {}).at({0, 0, 0})).b == Near(0.0506, 0.003));
  scene.removeWater(id);
  CHECK(draw(scene, {}).at({0, 0, 0}) == kRed);
  CHECK(renderer().stats().mirrors == 0);
}

TEST_CASE("water: a translucent thing in it fades by its own depth, and the bed behind it by the bed's") {
  const int kind = GENERATE(0, 1, 2);
  const bool isAdditive = GENERATE(false, true) && kind != 0;
  const Color color{255, 0, 0, 153};
  const Blend blend = isAdditive ? Blend::Add : Blend::Alpha;
  Scene scene;
  scene.addBrush({{-19, -19, -5}, {19, 19, -4}, {.color = kBlue}});
  scene.addWater({.color = kGreen, .reflect = 0, .waves = 0, .clarity = 2});
  if (kind == 0) scene.addBrush({{-1, -1, -1.2f}, {1, 1, -1}, {.color = color}});
  if (kind == 1) {
    scene.addSprite({.image = take(scene.addImage(Pixels({8, 8}, kWhite))),
                     .position = {0, 0, -1},
                     .size = glm::vec2(1),
                     .pivot = {0.5f, 0.5f},
                     .shape = Shape::Flat,
                     .color = color,
                     .blend = blend});
  }
  if (kind == 2) {
    scene.addEmitter(
        {.position = {0, 0, -1}, .burst = 1, .warmup = 0.1f, .size = 1.0f, .color = color, .blend = blend});
  }
  const glm::dvec3 bed(0, 1 - std::exp(-2.0), std::exp(-2.0));
  const glm::dvec3 own(std::exp(-0.5), isAdditive ? 0 : 1 - std::exp(-0.5), 0);
  for (const Camera& camera :
       {Camera{}, Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 0, 50, 30)}) {
    CAPTURE(kind, isAdditive, camera.mode);
    const Shot shot = draw(scene, camera);
    CHECK(linearLightOf(shot.at({0, 0, -1})) == Near(0.6 * own + (isAdditive ? 1 : 0.4) * bed, 0.02));
    CHECK(linearLightOf(shot.at({3, 0, -1})) == Near(bed, 0.01));
  }
}

TEST_CASE("water: the foam round a fading actor fades with it") {
  const float foot = GENERATE(-0.5f, 0.0f);
  const auto foamAt = [foot](std::uint8_t alpha) {
    Scene scene;
    scene.addWater({.color = kBlue, .reflect = 0, .foam = 0.4f});
    scene.addSprite({.image = take(scene.addImage(Pixels({8, 8}, kBlack))),
                     .position = {0, 0, foot},
                     .size = glm::vec2(2),
                     .color = {255, 255, 255, alpha}});
    const Shot shot = draw(scene, {});
    double sum = 0;
    const Pixels before =
        cut(shot.pixels, {glm::ivec2(shot.view.worldToPixel({0, 0, 0})) + glm::ivec2(-24, 1), {48, 12}});
    for (const Color color : before.data()) sum += linearLightOf(color).r;
    return sum;
  };
  const double whole = foamAt(255);
  CHECK(whole > 40);
  CHECK(foamAt(250) / whole == Near(0.98, 0.1));
  CHECK(foamAt(128) / whole == Near(0.5, 0.1));
  CHECK(foamAt(0) == 0);
}

TEST_CASE("water: the foam by a translucent thing does not depend on what else is in the water") {
  Scene scene;
  scene.addWater({.color = kBlue, .reflect = 0, .foam = 0.3f});
  scene.addSprite(
      {.position = {0, 1, 0.06f}, .size = glm::vec2(1), .shape = Shape::Flat, .color = {0, 0, 0, 128}});
  scene.addBrush({{-1, -1, 0.1f}, {0, 0, 0.3f}, {.color = {0, 0, 0, 128}}});
  const PixelRect middle{{100, 50}, {120, 140}};
  const Camera camera = GENERATE(Camera{}, Camera{.mode = ProjectionMode::TopDown});
  const Pixels alone = cut(draw(scene, camera).pixels, middle);
  for (const float corner : {-3.0f, 2.8f})
    scene.addBrush(
        {{corner, corner, -1}, {corner + 0.2f, corner + 0.2f, -0.8f}, {.color = {255, 0, 0, 128}}});
  CHECK(difference(alone, cut(draw(scene, camera).pixels, middle)) == "");
}

TEST_CASE("water: glass over it and glass under it raise no foam between them") {
  Scene scene;
  scene.addWater({.color = kBlue, .reflect = 0, .foam = 0.1f});
  for (const float z : {0.5f, -0.6f})
    scene.addBrush({{-2, -2, z}, {2, 2, z + 0.05f}, {.color = {0, 0, 0, 128}}});
  CHECK(std::ranges::max(draw(scene, {}).pixels.data(), {}, &Color::r).r == 0);
}

TEST_CASE("water: with HDR, a mirror keeps what is brighter than white") {
  Scene scene;
  scene.setEnvironment({.sun = Sun{{0, 1, 0}, kWhite, 4, false}, .post = {.grade = {.exposure = 0.5f}}});
  scene.addWater({.color = kBlack, .reflect = 0.25f, .waves = 0});
  scene.addBrush({{-1, 0, 0}, {1, 1, 3}});
  CHECK(linearLightOf(draw(scene, {}).at({0, 0, -1.5})).r == Near(4 * 0.25 * 0.5, 0.02));
}

TEST_CASE("water: a capture that is drawn in pieces has no seam in its waves") {
  Scene scene({.background = kBlue});
  scene.addWater({.min = {-99, -99}, .max = {99, 99}, .reflect = 0.5f, .waves = 0.4f, .clarity = 9});
  for (float x = -4; x < 4; x += 0.5f) scene.addBrush({{x, -9, -2}, {x + 0.25f, 9, -1}, {.color = kRed}});
  const View wide = take(Camera{.mode = ProjectionMode::TopDown}.view({4200, 32}));
  const PixelRect seam{{1920, 0}, {256, 32}};
  const PixelRect middle{{64, 0}, {128, 32}};
  const Pixels inPieces = cut(take(renderer().capture(scene, wide)), seam);
  CHECK(difference(cut(take(renderer().capture(scene, wide.cropped(seam))), middle), cut(inPieces, middle), 2,
                   8) == "");
}

TEST_CASE("water: a sea that runs to the horizon looks near by as a pond does") {
  const auto colorOfWater = [](float reach) {
    Scene scene({.background = kBlue});
    scene.addBrush({{-9, -9, -3}, {9, 9, -0.5f}, {.color = kRed}});
    scene.addWater({.min = glm::vec2(-reach), .max = glm::vec2(reach), .color = kGreen, .waves = 0});
    return linearLightOf(draw(scene, freeCamera({0, 0, 0}, 20, 10, 60)).at({0, 0, 0}));
  };
  CHECK(colorOfWater(40).g > 0.1);
  CHECK(colorOfWater(1e7f) == Near(colorOfWater(40), 0.02));
}

TEST_CASE("water: waves bend what lies below, and a mirror shows a lamp's light") {
  Scene scene;
  scene.addBrush({{-9, -9, -3}, {0, 9, -2}, {.color = kRed}});
  scene.addBrush({{0, -9, -3}, {9, 9, -2}, {.color = kGreen}});
  Water water{.reflect = 0, .clarity = 1000, .foam = 0};
  const WaterId id = scene.addWater(water);
  const auto redPastEdge = [&](float waves) {
    water.waves = waves;
    scene.updateWater(id, water);
    const Pixels right = cut(draw(scene, {.mode = ProjectionMode::TopDown}).pixels, {{160, 0}, {160, 240}});
    return std::ranges::count_if(right.data(), [](Color color) { return color.r > color.g; });
  };
  CHECK(redPastEdge(0) == 0);
  CHECK(redPastEdge(0.2f) > 50);

  Scene night;
  night.addWater(kMirror);
  night.addBrush({{-1, 0, 0}, {1, 1, 3}});
  night.addLight({.position = {0, -1, 1.5f}, .color = kYellow, .radius = 4});
  const Shot shot = draw(night, {});
  CHECK(shot.at({0, 0, 1.5}).r > 200);
  CHECK(linearLightOf(shot.at({0, 0, -1.5})) == Near(linearLightOf(shot.at({0, 0, 1.5})), 0.02));
}

TEST_CASE("water: it mirrors a lamp's halo against the background") {
  Scene scene;
  scene.setEnvironment({.fog = Fog{.color = kBlack, .density = 0.01f, .falloff = 0, .background = true}});
  scene.addWater({.min = {-6, -6}, .max = {6, 6}, .reflect = 1, .waves = 0});
  scene.addLight({.position = {0, 0, 1.5f}, .radius = 1, .scatter = 20});
  const Shot shot = draw(scene, {});
  CHECK(shot.at({0, 0, 1.5}).r > 80);
  CHECK(shot.at({0, 0, -1.5}).r == Near(shot.at({0, 0, 1.5}).r, 12));
}

TEST_CASE("water: from straight above, foam lines a tall pillar") {
  Scene scene;
  scene.addWater({.color = kBlue, .reflect = 0, .foam = 0.5f});
  scene.addBrush({{-1, -1, -3}, {1, 1, 4}, {.color = kBlack}});
  const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown});
  const auto foamFrom = [&](double x) {
    const Pixels strip = cut(shot.pixels, {shot.view.worldToPixel({x, 1, 0}), {8, 64}});
    return std::ranges::count_if(strip.data(), [](Color color) { return color.r > 100; });
  };
  CHECK(foamFrom(1.05) > 200);
  CHECK(foamFrom(1.7) == 0);
}

TEST_CASE("water: seen side-on it hides by depth and mirrors what stands above it") {
  Scene scene({.background = kBlack});
  scene.addBrush({{-1, 0, 1}, {1, 1, 2}, {.color = kRed}});
  scene.addWater({.color = kBlue, .reflect = 0.5f, .waves = 0});
  const Shot shot = draw(scene, {.mode = ProjectionMode::SideView});
  const double blue = 0.5 * (1 - std::exp(-1.5));
  CHECK(linearLightOf(shot.at({0, 0, -1.5})) == Near(glm::dvec3(0.5, 0, blue), 0.015));
  CHECK(linearLightOf(shot.at({3, 0, -1.5})) == Near(glm::dvec3(0, 0, blue), 0.015));
  CHECK(shot.at({3, 0, 0.5}) == kBlack);
}

TEST_CASE("water: wet ground is darker, and mirrors fully only in its puddles") {
  Scene scene({.background = kBlue});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = kRed}});
  scene.addWater({.height = 0.01f, .reflect = 0.25f, .waves = 0, .wet = 0.5f});
  const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown, .pixelsPerUnit = 20});
  const auto shareOf = [&](double darkened, double reflected) {
    const glm::dvec3 wanted(darkened * (1 - reflected), 0, reflected);
    const auto matches = [&](Color color) { return glm::distance(linearLightOf(color), wanted) < 0.01; };
    return static_cast<double>(std::ranges::count_if(shot.pixels.data(), matches)) /
           static_cast<double>(shot.pixels.data().size());
  };
  CHECK(shareOf(0.65, 0.25) == Near(0.45, 0.2));
  CHECK(shareOf(0.8, 0.3 * 0.25) == Near(0.45, 0.2));
}

TEST_CASE("water: waves glint by the BRDF, and still water only where rain rings it") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack, .sun = Sun{{0, 0, -1}, kWhite, 0.05f}});
  Water water{.color = kBlack, .reflect = 0, .waves = 0.02f};
  const WaterId id = scene.addWater(water);
  scene.advanceParticles(1);
  const Camera above{.mode = ProjectionMode::TopDown};
  // Where a wave is level, D is 1 / (pi * 0.2^4), V is 1/4 and F is 0.04. The light is times pi.
  const Color brightest = std::ranges::max(draw(scene, above).pixels.data(), {}, &Color::g);
  CHECK(linearLightOf(brightest).g == Near(0.05 * 0.04 / (4 * 0.0016), 0.015));
  const auto litInRain = [&](float rain) {
    water.waves = 0;
    water.rain = rain;
    scene.updateWater(id, water);
    return std::ranges::count_if(draw(scene, above).pixels.data(), [](Color color) { return color.g > 8; });
  };
  CHECK(litInRain(0) == 0);
  CHECK(litInRain(0.25f) > 100);
  CHECK(litInRain(1) > 2 * litInRain(0.25f));
}

TEST_CASE("water: foam lines what meets it, and a ripple spreads from its place and ends") {
  Scene scene;
  scene.addBrush({{-1, -1, -2}, {1, 1, 1}, {.color = kRed}});
  Water water{.color = kBlue, .reflect = 0.5f, .foam = 0.3f};
  const WaterId id = scene.addWater(water);
  const Shot foaming = draw(scene, {});
  CHECK(foaming.at({1.03, 0, 0}).g > 150);
  CHECK(foaming.at({2, 0, 0}).g == 0);

  water.waves = 0;
  scene.updateWater(id, water);
  const Pixels still = draw(scene, {}).pixels;
  scene.startRipple({1.8f, 0, 0}, 3);
  scene.advanceParticles(1);
  const Pixels rippled = draw(scene, {}).pixels;
  CHECK(rippled != still);
  CHECK(difference(cut(still, {{0, 0}, {110, 240}}), cut(rippled, {{0, 0}, {110, 240}})) == "");
  scene.advanceParticles(2.1);
  CHECK(difference(still, draw(scene, {}).pixels) == "");
}

TEST_CASE(
    "water: a level's water takes its outline from a tile layer, and mirrors the tiles that stand beside "
    "it") {
  Folder folder;
  folder.write("white.png", Pixels({16, 16}, kWhite));
  folder.write("map.tmx",
               R"(<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="white.png"/></tileset>
    <layer name="pond" width="3" height="3"><data encoding="csv">0,0,0, 1,1,0, 1,1,1</data></layer>
    <layer name="wall" width="3" height="3"><data encoding="csv">1,0,0, 0,0,0, 0,0,0</data></layer></map>)");
  const std::string level =
      R"("background": "#0000ff", "view": {"mode": "free", "center": [1.5, -1.5, 0], "eye": [1.5, -11.5, 10]},
    "maps": [{"file": "map.tmx", "artView": {"mode": "free", "eye": [0, -1, 1]}, "layers": {"wall": {"shape": "card", "elevation": 0.7}}}], "water": [{"reflect": 1, "waves": 0, "tiles": )";
  game::World world = take(levelIn(folder, level + R"("pond"}])"));
  world.scene.addBrush({{-1, -4, -2}, {4, 1, -0.01f}, {.color = kGreen}});
  const Shot shot = draw(world.scene, world.camera);
  CHECK(shot.at({1.5, -1.5, 0}) == kBlue);
  CHECK(shot.at({2.5, -2.5, 0}) == kBlue);
  CHECK(shot.at({2.5, -1.5, 0}) == kGreen);
  CHECK(shot.at({0.5, -1.4, 0}) == kWhite);
  CHECK(errorOf(levelIn(folder, level + R"("lake"}])")) ==
        Containing{R"(water[0].tiles: no map that is loaded with the level has a tile layer named "lake")"});
}

TEST_CASE("water: each height has a mirror of its own") {
  Scene scene;
  for (const float side : {-1.0f, 1.0f}) {
    const float height = side < 0 ? 0 : -1;
    scene.addWater({.min = {(3 * side) - 2, -9},
                    .max = {(3 * side) + 2, 9},
                    .height = height,
                    .reflect = 1,
                    .waves = 0});
    scene.addBrush({{(3 * side) - 0.5f, 0, 1}, {(3 * side) + 0.5f, 0.1f, 1.5f}, {.color = kRed}});
  }
  const Shot shot = draw(scene, freeCamera({0, 0, -1}, 0, 30, 0));
  CHECK(renderer().stats().mirrors == 2);
  CHECK(shot.at({-3, 0, -1.25}) == kRed);
  CHECK(shot.at({3, 0, -3.25}) == kRed);
}

TEST_CASE("water: its outline follows an edit of the tiles") {
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({});
  const Tile pond{scene.addTileType({take(scene.addImage(diamond({64, 32}, kWhite)))})};
  for (const int x : {0, 3}) scene.setTile(layer, {x, 0}, pond);
  scene.addBrush({{-9, -9, -1}, {9, 9, -0.01f}, {.color = kGreen}});
  scene.addWater({.height = 0.01f, .reflect = 1, .waves = 0, .outline = layer});
  const glm::dvec3 between = TileGrid{}.cellToWorld({1.5, 0.5});
  CHECK(draw(scene, {}).at(between) == kGreen);
  scene.setTile(layer, {1, 0}, pond);
  CHECK(draw(scene, {}).at(between) == kBlack);
}

TEST_CASE("water: a ripple is as it was when another starts far from it") {
  const auto leftPartWith = [](std::initializer_list<float> ripples) {
    Scene scene;
    scene.addWater({.color = kBlue, .reflect = 0.5f, .waves = 0});
    scene.addBrush({{-9, 1, 0}, {9, 1.1f, 0.5f}, {.color = kRed}});
    for (const float x : ripples) scene.startRipple({x, 0, 0}, 3);
    scene.advanceParticles(1);
    return cut(draw(scene, freeCamera({0, 0, 0}, 0, 30, 0)).pixels, {{0, 0}, {150, 240}});
  };
  CHECK(leftPartWith({-3}) != leftPartWith({}));
  CHECK(difference(leftPartWith({-3}), leftPartWith({-3, 4})) == "");
}

TEST_CASE("water: its outline follows a change of alpha in its tiles' image") {
  Scene scene;
  const TileLayerId layer = scene.addTileLayer({.visible = false});
  const ImageId image = take(scene.addImage(Pixels({64, 32}, kWhite)));
  scene.setTile(layer, {0, 0}, {scene.addTileType({image})});
  scene.addBrush({{-9, -9, -1}, {9, 9, -0.01f}, {.color = kGreen}});
  scene.addWater({.reflect = 1, .waves = 0, .outline = layer});
  const glm::dvec3 middle = TileGrid{}.cellToWorld({0.5, 0.5});
  CHECK(draw(scene, {}).at(middle) == kBlack);
  take(scene.assets().updateImage(image, {16, 4}, Pixels({32, 24}, kTransparent)));
  CHECK(draw(scene, {}).at(middle) == kGreen);
}

}  // namespace
}  // namespace relief::test
