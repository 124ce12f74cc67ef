// Bounced light and ambient occlusion.
#include "reference/path_tracer.hpp"
#include "support/levels.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr Finish kPlaster{.color = {200, 200, 200}};
const Camera kIntoRoom{.mode = ProjectionMode::TopDown, .pixelsPerUnit = 24};

// The view starts just under the roof of a room.
Shot drawRoom(const Scene& scene, const Camera& camera = kIntoRoom) {
  View view = take(camera.view(kPicture));
  view.nearDepth = -2.5f;
  return {view, take(renderer().capture(scene, view))};
}

// The room spans -3 to 3 and is 3 high. Its +x wall is left to the caller.
void addRoom(Stage& stage, float wall) {
  const float out = 3 + wall;
  stage.addBrush({{-6, -6, -1}, {6, 6, 0}, kPlaster});
  stage.addBrush({{-out, -out, 3}, {out, out, out}, kPlaster});
  stage.addBrush({{-out, -out, 0}, {-3, out, 3}, kPlaster});
  stage.addBrush({{-3, 3, 0}, {out, out, 3}, kPlaster});
  stage.addBrush({{-3, -out, 0}, {out, -3, 3}, kPlaster});
}

// Returns the summed error of the floor's indirect light, as a share of the summed truth.
double errorOnFloor(const Stage& stage) {
  const Shot shot = drawRoom(stage.scene);
  const reference::World world = stage.worldFor(kIntoRoom);
  reference::World direct = world;
  direct.ambient = glm::dvec3(0);
  const reference::Viewer viewer = viewerOf(kIntoRoom);
  const reference::Optics optics{direct, viewer};
  const glm::dvec3 albedo = linearLightOf(kPlaster.color);
  double error = 0;
  double truth = 0;
  int counted = 0;
  for (int i = 0; i < 64; ++i) {
    const glm::dvec3 point(((i % 8) - 3.5) * 0.75, (std::floor(i / 8.0) - 3.5) * 0.75, 0);
    const auto directAt = [&](glm::dvec3 shift) { return optics.lightOn({point, reference::kUp}, shift); };
    const auto isEdge = [&](glm::dvec3 shift) { return world.sun && directAt(shift) != directAt(-shift); };
    const bool isCovered = std::ranges::any_of(world.blocks, [&](const reference::Block& block) {
      return block.low.z == 0 && glm::clamp(point, block.low - 0.1, block.high + 0.1) == point;
    });
    if (isCovered || isEdge({0.2, 0.2, 0}) || isEdge({0.2, -0.2, 0})) continue;
    const glm::dvec3 wanted = reference::indirectLightOn(world, point, reference::kUp, 1500);
    const glm::dvec3 shown = linearLightOf(shot.at(point)) / albedo - directAt({});
    error += glm::dot(glm::abs(shown - wanted), glm::dvec3(1));
    truth += glm::dot(wanted, glm::dvec3(1));
    ++counted;
  }
  REQUIRE(counted > 40);
  return error / truth;
}

TEST_CASE("bounce: the first frame of three scenes is within 15% of the path tracer") {
  const int which = GENERATE(0, 1, 2);
  Stage stage;
  if (which == 0) {
    stage.scene.setEnvironment(
        {.ambient = Color{50, 55, 70}, .sun = Sun{sunFrom(10, 30)}, .bounce = Bounce{}});
    stage.addBrush({{-6, -6, -1}, {6, 6, 0}, kPlaster});
    stage.addBrush({{-3.5f, -4, 0}, {-3, 4, 2.4f}, {.color = {240, 40, 30}}});
    stage.addBrush({{-3, 3, 0}, {3, 3.5f, 2}, kPlaster});
  } else if (which == 1) {
    stage.scene.setEnvironment({.sun = Sun{sunFrom(0, 35), kWhite, 2}, .bounce = Bounce{}});
    addRoom(stage, 0.3f);
    stage.addBrush({{3, -3, 0}, {3.3f, 3, 0.8f}, kPlaster});
    stage.addBrush({{3, -3, 0.8f}, {3.3f, -1.2f, 3}, kPlaster});
    stage.addBrush({{3, 1.2f, 0.8f}, {3.3f, 3, 3}, kPlaster});
  } else {
    stage.scene.setEnvironment({.bounce = Bounce{}});
    addRoom(stage, 0.3f);
    stage.addBrush({{3, -3, 0}, {3.3f, 3, 3}, kPlaster});
    stage.addBrush(
        {{-2.9f, -1.5f, 0}, {-2, 1.5f, 2}, {.color = {60, 200, 255}, .lighting = Lighting::Unlit}});
    stage.addLight({.position = {2, 2, 2}, .color = {255, 170, 90}, .intensity = 0.5f, .radius = 5});
  }
  const double error = errorOnFloor(stage);
  CAPTURE(which);
  CHECK(error < 0.15);
}

TEST_CASE("bounce: a sealed room stays black, and follows a breach, the sun and a lamp within a second") {
  const float wall = GENERATE(0.05f, 0.5f);
  CAPTURE(wall);
  Stage stage;
  Scene& scene = stage.scene;
  Environment environment{.ambient = Color{90, 90, 90}, .sun = Sun{sunFrom(0, 35)}, .bounce = Bounce{}};
  scene.setEnvironment(environment);
  addRoom(stage, wall);
  const BrushId door = scene.addBrush({{3, -3, 0}, {3 + wall, 3, 3}, kPlaster});
  const auto floorOf = [](const Shot& shot) { return cut(shot.pixels, {kPicture / 2 - 70, {140, 140}}); };
  CHECK(difference(Pixels({140, 140}, kBlack), floorOf(drawRoom(scene)), 2) == "");
  CHECK(renderer().stats().probeRays > 0);
  drawRoom(scene);
  CHECK(renderer().stats().probeRays == 0);

  const auto expectToFollow = [&] {
    for (int frame = 0; frame < 19; ++frame) {
      scene.advanceParticles(0.05);
      drawRoom(scene);
    }
    Renderer fresh = take(Renderer::create(device()));
    const Shot shot = drawRoom(scene);
    CHECK(difference(floorOf({shot.view, take(fresh.capture(scene, shot.view))}), floorOf(shot), 4) == "");
    return shot.at({-2.5, 0, 0});
  };
  scene.removeBrush(door);
  const Color open = expectToFollow();
  CHECK(open.r > 45);
  environment.sun->direction = sunFrom(180, 35);
  scene.setEnvironment(environment);
  CHECK(expectToFollow().r < open.r - 15);
  scene.addLight({.position = {2, 2, 1}, .color = kGreen, .intensity = 3, .radius = 3.5f});
  const Color lamplit = expectToFollow();
  CHECK(lamplit.g > lamplit.r + 10);
}

TEST_CASE("bounce: no line of light runs along the edges of a sealed room with thin walls") {
  const float spacing = GENERATE(0.5f, 0.7f, 1.3f);
  const float wall = GENERATE(0.05f, 0.0f);
  CAPTURE(spacing, wall);
  Stage stage;
  stage.scene.setEnvironment({.ambient = kWhite, .bounce = Bounce{.spacing = spacing}});
  addRoom(stage, wall);
  stage.scene.addBrush({{3, -3, 0}, {3 + wall, 3, 3}, kPlaster});
  const Camera inside{.mode = ProjectionMode::FreeCinematic,
                      .center = {-3, 3, 1.5},
                      .eyeOffset = {4.7, -4.4, 0},
                      .fovDegrees = 90};
  CHECK(difference(Pixels(kPicture, kBlack), draw(stage.scene, inside).pixels, 4) == "");
}

TEST_CASE("bounce: a sealed room that holds no probe stays black, and the light round it is as it was") {
  // These are a cupboard, a passage, and a cupboard across the corner of four chunks.
  const auto [low, high] = GENERATE(std::pair<glm::vec2, glm::vec2>{{1.4f, 1.4f}, {2.6f, 2.6f}},
                                    std::pair<glm::vec2, glm::vec2>{{-3.6f, 1.5f}, {3.3f, 2.5f}},
                                    std::pair<glm::vec2, glm::vec2>{{-0.6f, -0.7f}, {0.2f, 0.6f}});
  CAPTURE(low);
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .bounce = Bounce{.spacing = 2.0f}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}, kPlaster});
  const glm::vec2 from = low - 0.15f;
  const glm::vec2 to = high + 0.15f;
  scene.addBrush({{from, 3}, {to, 3.15f}, kPlaster});
  scene.addBrush({{from, 0}, {low.x, to.y, 3}, kPlaster});
  scene.addBrush({{high.x, from.y, 0}, {to, 3}, kPlaster});
  scene.addBrush({{low.x, from.y, 0}, {high.x, low.y, 3}, kPlaster});
  scene.addBrush({{low.x, high.y, 0}, {high.x, to.y, 3}, kPlaster});
  const glm::vec3 middle((low + high) / 2.0f, 1.5f);
  for (const glm::vec3 way : {glm::vec3(1, 0.2f, -1), {-1, -0.3f, 1}}) {
    const Camera inside{
        .mode = ProjectionMode::FreeCinematic, .center = middle, .eyeOffset = 0.2f * way, .fovDegrees = 120};
    CHECK(difference(Pixels(kPicture, kBlack), draw(scene, inside).pixels, 4) == "");
  }
  const Shot outside = draw(scene, {.center = middle, .pixelsPerUnit = 20});
  for (const glm::vec3 point : {glm::vec3(middle.x, middle.y, 3.15f),
                                {to.x, middle.y, 1},
                                {middle.x, from.y, 1},
                                {middle.x, from.y - 0.1f, 0},
                                {to.x + 0.1f, middle.y, 0}})
    CHECK(outside.at(point).r > 130);
}

TEST_CASE("bounce: a sprite's emissive map lights the floor near it, under both lenses") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack, .bounce = Bounce{}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}, kPlaster});
  const Pixels glow({16, 16}, kGreen);
  scene.addSprite(
      {.image = take(scene.addImage(Pixels({16, 16}, kBlack), {{0, 0}, {16, 16}}, {.emissive = &glow})),
       .size = glm::vec2(2)});
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 45, 30, 40)}) {
    const Shot shot = draw(scene, camera);
    const Color near = shot.at({0.7, -0.7, 0});
    CAPTURE(camera.fovDegrees, near);
    CHECK((near.g > 40 && near.r < 5));
    CHECK(shot.at({3, -3, 0}).g < near.g / 2);
  }
}

TEST_CASE("bounce and occlusion keep to the world in a pan") {
  Stage stage;
  stage.scene.setEnvironment({.ambient = Color{90, 90, 110},
                              .sun = Sun{sunFrom(20, 30), kWhite, 0.6f, false},
                              .ambientOcclusion = AmbientOcclusion{},
                              .bounce = Bounce{}});
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}, kPlaster});
  stage.addBrush({{-1, -1, 0}, {0, 1, 1.5f}, {.color = kRed}});
  Camera camera{.pixelSnap = true};
  const Pixels before = draw(stage.scene, camera).pixels;
  camera.pan({-13, -7}, kPicture);
  const Pixels after = draw(stage.scene, camera).pixels;
  CHECK(difference(cut(before, {{63, 57}, {200, 140}}), cut(after, {{50, 50}, {200, 140}}), 2) == "");
}

TEST_CASE(
    "occlusion: the foot of a wall loses about half of its ambient light, and open ground and sunlight "
    "none") {
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .ambientOcclusion = AmbientOcclusion{}});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{-9, 0, 0}, {9, 1, 3}});
  for (const Camera& camera : {Camera{.pixelsPerUnit = 48}, freeCamera({0, 0, 0}, 20, 35, 25)}) {
    CAPTURE(camera.fovDegrees);
    const Shot shot = draw(scene, camera);
    CHECK(linearLightOf(shot.at({0, -0.06, 0})).r == Near(0.55, 0.15));
    CHECK(shot.at({0, -0.5, 0}).r > shot.at({0, -0.06, 0}).r);
    CHECK(shot.at({0, -1.5, 0}) == kWhite);
  }
  scene.setEnvironment({.sun = Sun{{0, 0, -1}, kWhite, 1, false}, .ambientOcclusion = AmbientOcclusion{}});
  CHECK(draw(scene, {}).at({0, -0.06, 0}) == kWhite);
}

TEST_CASE("occlusion: a tall wall that is seen edge-on darkens the ground, and a beam overhead does not") {
  const int kind = GENERATE(0, 1, 2);
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .ambientOcclusion = AmbientOcclusion{}});
  scene.addBrush({{-19, -19, -1}, {19, 19, 0}});
  scene.addBrush({{2, -9, 2.2f}, {3, 9, 2.3f}});
  scene.addBrush({{4, -9, 2.2f}, {9, 9, 2.3f}});
  if (kind == 0) {
    scene.addBrush({{-1, -9, 0}, {0, 9, 5.8f}});
    scene.addBrush({{-1, -9, 5.8f}, {0, 9, 6}});
  } else if (kind == 1) {
    const glm::mat4 place(glm::mat4x3(1, 0, 0, 0, 18, 0, 0, 0, 6, -0.5f, 0, 3));
    scene.addInstance({scene.addMesh(meshOf(Primitive::Cube)), place});
  } else {
    scene.addSprite({.image = take(scene.addImage(Pixels({8, 8}, kWhite))),
                     .position = {-0.5f, 0, 0},
                     .size = glm::vec2(1, 40),
                     .pivot = {0.5f, 0.5f},
                     .shape = Shape::Box,
                     .box = {1, 18, 6}});
  }
  for (const Camera& camera : {Camera{.mode = ProjectionMode::TopDown}, freeCamera({0, 0, 0}, 0, 50, 0),
                               freeCamera({0, 0, 0}, 0, 80, 20, 24)}) {
    CAPTURE(kind, camera.mode, camera.fovDegrees);
    const Shot shot = draw(scene, camera);
    CHECK(linearLightOf(shot.at({0.08, 0, 0})).r == Near(0.6, 0.15));
    CHECK(shot.at({0.6, 0, 0}).r > shot.at({0.08, 0, 0}).r);
    for (const double x : {1.85, 3.5}) CHECK(shot.at({x, 0, 0}) == kWhite);
  }
}

TEST_CASE("occlusion: its strength is a power of the open share") {
  Scene scene;
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{-9, 0, 0}, {9, 1, 3}});
  const auto lightAt = [&](float strength) {
    scene.setEnvironment({.ambient = kWhite, .ambientOcclusion = AmbientOcclusion{.strength = strength}});
    return linearLightOf(draw(scene, {}).at({0, -0.1, 0})).r;
  };
  CHECK(lightAt(1) < 0.8);
  CHECK(lightAt(2) == Near(std::pow(lightAt(1), 2), 0.02));
}

TEST_CASE("bounce: it follows a material's glow, a texture, a cell's tile and a layer's tint") {
  const int edit = GENERATE(0, 1, 2, 3);
  CAPTURE(edit);
  Scene scene;
  scene.setEnvironment({.ambient = kBlack, .bounce = Bounce{}});
  scene.addBrush({{-2, 1, 0}, {2, 1.2f, 2}, kPlaster});
  const Pixels cyan({64, 32}, kCyan);
  const Pixels blue({64, 32}, kBlue);
  const TextureId texture = take(scene.addTexture(cyan));
  const MaterialId glow = scene.addMaterial({.emissiveMap = texture});
  const TileLayerId layer = scene.addTileLayer({.lighting = Lighting::Unlit});
  const auto paveWith = [&](const Pixels& pixels) {
    const TileTypeId type = scene.addTileType({take(scene.addImage(pixels))});
    for (int i = 0; i < 9; ++i) scene.setTile(layer, {(i % 3) - 1, (i / 3) - 1}, {type});
  };
  if (edit < 2) scene.addBrush({{-2, -2, -0.1f}, {2, 1, 0}, {glow, kBlack}});
  if (edit >= 2) paveWith(cyan);
  const auto onWall = [&] { return draw(scene, {}).at({0, 1, 0.6}); };
  CHECK(onWall().g > 60);
  if (edit == 0) scene.assets().replace(glow, {.emissiveMap = texture, .emission = {0, 0, 1}});
  if (edit == 1) take(scene.assets().replace(texture, blue));
  if (edit == 2) paveWith(blue);
  if (edit == 3) scene.updateTileLayer(layer, {.color = kBlue, .lighting = Lighting::Unlit});
  for (int frame = 0; frame < 19; ++frame) {
    scene.advanceParticles(0.05);
    onWall();
  }
  CHECK((onWall().g < 8 && onWall().b > 60));
}

}  // namespace
}  // namespace relief::test
