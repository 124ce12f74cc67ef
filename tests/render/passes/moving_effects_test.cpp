// Effects that move vertices, read what is behind them or run on the whole picture, and the wind.
#include <relief/game/asset_files.hpp>

#include "support/gltf.hpp"
#include "support/levels.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr std::string_view kShiftCode = "void move(inout Vertex vertex) { vertex.position.x += 1.5; }";
constexpr std::string_view kGreenCode =
    "void effect(inout Pixel pixel) { pixel.color.rgb = vec3(0.0, 1.0, 0.0); }";

TEST_CASE("effects: what one moves is drawn, and casts, as if it stood there") {
  const auto sceneWith = [](bool hasEffect) {
    Scene scene;
    scene.setEnvironment({.ambient = Color{80, 80, 80}, .sun = Sun{sunFrom(100, 40)}});
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
    const EffectId effect =
        hasEffect ? scene.addEffect({.code = std::string(kShiftCode), .reach = 1.5f}) : EffectId::None;
    const glm::vec3 shift(hasEffect ? 0 : 1.5f, 0, 0);
    scene.addBrush(
        {glm::vec3(-4, -2, 0) + shift, glm::vec3(-3, -1, 1) + shift, {.color = kRed, .effect = effect}});
    scene.addSprite({.image = take(scene.addImage(figure({24, 32}, kYellow))),
                     .position = glm::vec3(-1, 0, 0) + shift,
                     .effect = effect});
    scene.setTile(
        scene.addTileLayer({.grid = {.position = glm::vec3(-2, -1, 0) + shift}, .effect = effect}), {0, 0},
        {scene.addTileType({.image = take(scene.addImage(figure({24, 32}, kCyan))), .shape = Shape::Card})});
    glm::mat4 place(1);
    place[3] = glm::vec4(glm::vec3(-1, 3, 0) + shift, 1);
    const std::string square = Gltf().glb(R"("nodes": [{"mesh": 0}], )" + squareMesh());
    scene.addFigure({take(modelIn(square, scene)), place, {}, {.color = kBlue, .effect = effect}});
    scene.addEmitter({.position = glm::vec3(1, -1, 1) + shift,
                      .burst = 1,
                      .warmup = 0.1f,
                      .size = 0.6f,
                      .castsShadows = true,
                      .effect = effect});
    return scene;
  };
  const Scene moved = sceneWith(true);
  const Scene placed = sceneWith(false);
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 30, 35, 35)}) {
    CAPTURE(camera.fovDegrees);
    CHECK(difference(draw(placed, camera).pixels, draw(moved, camera).pixels, 60, 40) == "");
  }
}

TEST_CASE("effects: a hole that one cuts lets the sun through, unless the shadow is left alone") {
  for (const bool shapesShadow : {true, false}) {
    Scene scene;
    scene.setEnvironment({.sun = Sun{{0, 0, -1}}});
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
    const EffectId cut = scene.addEffect(
        {.code = "void effect(inout Pixel pixel) { if (pixel.position.x > 0.0) pixel.color.a = 0.0; }",
         .shapesShadow = shapesShadow});
    scene.addBrush({{-1, -1, 3}, {1, 1, 3.1f}, {.color = kRed, .effect = cut}});
    const Shot shot = draw(scene, {});
    CHECK(shot.at({-0.5, 0, 3.1}) == kRed);
    CHECK(shot.at({0.5, 0, 3.1}) == kWhite);
    CHECK(shot.at({-0.5, 0, 0}) == kBlack);
    CHECK(shot.at({0.5, 0, 0}) == (shapesShadow ? kWhite : kBlack));
  }
}

TEST_CASE("effects: one reads what is behind it, and post effects run in turn") {
  Scene scene({.background = kBlue});
  scene.addBrush({{-4, 1, -4}, {0, 2, 4}, {.color = kRed}});
  scene.addSprite(
      {.size = glm::vec2(4, 2),
       .effect = scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color.rgb = "
                                          "colorBehind(vec2(32.0, 0.0)).rgb + vec3(0.0, 1.0, 0.0); }"})});
  const Camera side{.mode = ProjectionMode::SideView};
  Shot shot = draw(scene, side);
  CHECK(shot.at({-1.5, 0, 1}) == kYellow);
  CHECK(shot.at({-0.5, 0, 1}) == kCyan);

  Environment environment;
  environment.post.effects = {
      scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color = colorAt(vec2(1.0 - "
                               "pixel.uv.x, pixel.uv.y)); }"}),
      scene.addEffect(
          {.code = "void effect(inout Pixel pixel) { if (pixel.uv.y < 0.5) pixel.color.r = 0.0; }"})};
  scene.setEnvironment(environment);
  shot = draw(scene, side);
  CHECK(shot.at({1.5, 0, 1}) == kGreen);
  CHECK(shot.at({1.5, 0, -1}) == kRed);
  CHECK(shot.at({-1.5, 0, -1}) == kBlue);
}

TEST_CASE("wind: a card that leans does not shade itself, wherever the sun is") {
  Scene scene;
  scene.addSprite(
      {.size = glm::vec2(2, 3), .effect = scene.addEffect(swayEffect(2)), .lighting = Lighting::Painted});
  for (int azimuth = 0; azimuth < 360; azimuth += 30) {
    scene.setEnvironment({.sun = Sun{sunFrom(azimuth, 45)}, .wind = Wind{}});
    const Shot shot = draw(scene, {.center = {0, 0, 1.5}});
    scene.setEnvironment({.sun = Sun{.direction = sunFrom(azimuth, 45), .shadows = false}, .wind = Wind{}});
    CAPTURE(azimuth);
    CHECK(difference(draw(scene, {.center = {0, 0, 1.5}}).pixels, shot.pixels, 2) == "");
  }
}

TEST_CASE("effects: depth art that one moves towards the viewer is lit and picked where it then is") {
  const auto sceneWith = [](bool hasEffect) {
    Scene scene;
    scene.setEnvironment({.ambient = Color{40, 40, 40}});
    scene.addLight({.position = {2, -2, 2}, .radius = 4});
    const Pixels depth({32, 32}, {200, 0, 0});
    const EffectId effect = scene.addEffect({.code = std::string(kShiftCode), .reach = 1.5f});
    scene.addSprite(
        {.image = take(scene.addImage(Pixels({32, 32}, kWhite), {{0, 0}, {32, 32}}, {.depth = &depth})),
         .position = {hasEffect ? 0 : 1.5f, 0, 0},
         .shape = Shape::Depth,
         .effect = hasEffect ? effect : EffectId::None});
    return scene;
  };
  const Scene moved = sceneWith(true);
  const Scene placed = sceneWith(false);
  const Shot shot = draw(placed, {});
  CHECK(difference(shot.pixels, draw(moved, {}).pixels, 2, 40) == "");
  const glm::vec2 pixel = shot.view.worldToPixel({1.5, 0, 0.5});
  const auto pointIn = [&](const Scene& scene) {
    return take(renderer().pick(scene, shot.view, pixel)).value().point;
  };
  CHECK(pointIn(moved) == Near(pointIn(placed), 0.01));
}

TEST_CASE("wind: a steady one leans a blade by a tenth of its height, and an actor parts it") {
  Scene scene;
  scene.addSprite({.size = glm::vec2(0.25f, 1), .effect = scene.addEffect(swayEffect()), .color = kGreen});
  const Camera side{.mode = ProjectionMode::SideView, .pixelsPerUnit = 80};
  const auto reach = [&] {
    const PixelRect bounds = draw(scene, side).boundsOf(kGreen);
    return glm::ivec2(bounds.origin.x, bounds.origin.x + bounds.size.x) - (kPicture.x / 2);
  };
  CHECK(reach() == glm::ivec2(-10, 10));
  scene.setEnvironment({.wind = Wind{.strength = 2, .gusts = 0}});
  CHECK(reach() == glm::ivec2(-10, 26));
  scene.setEnvironment({.wind = Wind{.strength = 0}});
  scene.submitPusher({0.2f, 0, 0});
  CHECK(reach().x < -50);
  scene.clearSubmitted();
  CHECK(reach() == glm::ivec2(-10, 10));
}

TEST_CASE(
    "effects: a level names their files, for models and particles too, and a saved file is loaded again") {
  Folder folder;
  const std::filesystem::path file = folder.write("green.glsl", kGreenCode);
  folder.write("tint.glsl", "void effect(inout Pixel pixel) { pixel.color = parameters.tint; }");
  folder.write("square.glb", Gltf().glb(R"("nodes": [{"mesh": 0}], )" + squareMesh()));
  game::World world = take(levelIn(
      folder,
      R"("view": {"mode": "side"}, "effects": {"tint": {"file": "tint.glsl", "parameters": {"tint": "#ff0000"}}},
    "models": [{"file": "square.glb", "effect": "green.glsl"}],
    "emitters": [{"position": [3, 0, 0], "burst": 1, "warmup": 0.1, "size": 1, "effect": "tint"}])"));
  CHECK(draw(world.scene, world.camera).at({0, 0, 1}) == kGreen);
  CHECK(draw(world.scene, world.camera).at({3, 0, 0}) == kRed);
  world.scene.setParameter(world.effects.at("tint"), "tint", kCyan);
  CHECK(draw(world.scene, world.camera).at({3, 0, 0}) == kCyan);

  game::AssetFiles files(world.scene.assets());
  world.scene.addSprite({.position = {-3, 0, 0}, .size = glm::vec2(1), .effect = take(files.effect(file))});
  CHECK(draw(world.scene, world.camera).at({-3, 0, 0.5}) == kGreen);
  folder.write("green.glsl", "void effect(inout Pixel pixel) { pixel.color.g = 0.0; }");
  CHECK(files.reloadChanged().size() == 1);
  CHECK(draw(world.scene, world.camera).at({-3, 0, 0.5}) == kMagenta);
}

TEST_CASE("wind: gusts move a blade to and fro about its steady lean") {
  Scene scene;
  scene.addSprite({.size = glm::vec2(0.25f, 1), .effect = scene.addEffect(swayEffect()), .color = kGreen});
  scene.setEnvironment({.wind = Wind{.strength = 2, .gusts = 0.5f}});
  std::vector<int> leans;
  for (int i = 0; i < 40; ++i) {
    scene.advanceParticles(0.37);
    const PixelRect bounds =
        draw(scene, {.mode = ProjectionMode::SideView, .pixelsPerUnit = 80}).boundsOf(kGreen);
    leans.push_back(bounds.size.x - 20);
  }
  CHECK(std::ranges::min(leans) < 16 - 4);
  CHECK(std::ranges::max(leans) > 16 + 4);
}

TEST_CASE("effects: on a card, y runs down both for what is behind it and in its shadow") {
  Scene scene({.background = kBlue});
  scene.addBrush({{-4, 1, -4}, {4, 2, 0}, {.color = kRed}});
  scene.addSprite({.size = glm::vec2(2),
                   .effect = scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color.rgb = "
                                                      "colorBehind(vec2(0.0, 32.0)).rgb; }"})});
  CHECK(draw(scene, {.mode = ProjectionMode::SideView}).at({0, 0, 0.5}) == kRed);

  Scene sunny;
  sunny.setEnvironment({.sun = Sun{{0.6f, 1, -1}}});
  sunny.addBrush({{-9, -9, -1}, {9, 9, 0}});
  sunny.addSprite(
      {.size = glm::vec2(1, 3),
       .effect = sunny.addEffect(
           {.code = "void effect(inout Pixel pixel) { if (pixel.uv.y < 0.5) pixel.color.a = 0.0; }"})});
  const Shot shot = draw(sunny, freeCamera({0, 0, 0}, 0, 30, 0));
  CHECK(shot.at({0.6 * 2.6, 2.6, 0}).g > 200);
  CHECK(shot.at({0.6 * 1.3, 1.3, 0}) == kBlack);
}

TEST_CASE("effects: a brush that one lifts shows the face that its neighbour covered") {
  Scene scene;
  const EffectId lift =
      scene.addEffect({.code = "void move(inout Vertex vertex) { vertex.position.z += 1.0; }", .reach = 1});
  scene.addBrush({{-1, -1, 0}, {1, 1, 1}, {.color = kRed, .effect = lift}});
  scene.addBrush({{1, -1, 0}, {1.2f, 1, 1}});
  CHECK(draw(scene, {}).at({1, 0, 1.6}) == kRed);
}

}  // namespace
}  // namespace relief::test
