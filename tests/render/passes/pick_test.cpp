#include <relief/render/looks.hpp>
#include <relief/sim/simulation.hpp>

#include "support/drawing.hpp"
#include "support/points.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

std::optional<Pick> pickAt(const Scene& scene, const View& view, glm::dvec3 point) {
  return take(renderer().pick(scene, view, view.worldToPixel(point)));
}

TEST_CASE("pick: the top of a block two storeys high, its sides, and a gap in a tree") {
  for (const double away : {0.0, 20'000.0}) {
    CAPTURE(away);
    const glm::ivec2 cell(3 + static_cast<int>(away), 2);
    const glm::dvec3 corner(cell.x, -cell.y - 1, 0);
    Stage stage;
    const TileLayerId ground = stage.addIsoLayer();
    const TileLayerId walls = stage.addIsoLayer();
    const TileType grass{.image = stage.addImage(diamond({64, 32}, kGreen))};
    for (int i = 0; i < 144; ++i) stage.setTile(ground, cell + glm::ivec2((i % 12) - 6, (i / 12) - 6), grass);
    stage.setTile(walls, cell,
                  {.image = stage.addImage(Pixels({64, 110}, kBlue)), .shape = Shape::Box, .height = 2});
    Pixels crown({64, 64}, kRed);
    crown.fill({{24, 24}, {16, 16}}, kTransparent);
    const glm::dvec3 trunk = corner + glm::dvec3(3, 3, 0);
    const SpriteId tree =
        stage.scene.addSprite({.image = stage.addImage(crown), .position = trunk, .size = glm::vec2(2)});
    const View view =
        take(Camera{.center = corner + glm::dvec3(1, 1, 0), .pixelsPerUnit = 45.254834f}.view(kPicture));

    for (const auto& [offset, face] :
         {std::pair(glm::dvec3(0.5, 0.5, 2), Face::Top), std::pair(glm::dvec3(1, 0.5, 1.5), Face::PlusX),
          std::pair(glm::dvec3(0.5, 0, 0.5), Face::MinusY)}) {
      const Pick pick = pickAt(stage.scene, view, corner + offset).value();
      CHECK(pick.thing == Thing(walls));
      CHECK(pick.cell == cell);
      CHECK(pick.face == face);
      CHECK(pick.point == Near(corner + offset, 0.04));
    }
    const glm::vec2 foot = view.worldToPixel(trunk);
    const Pick bark = take(renderer().pick(stage.scene, view, foot - glm::vec2(0, 10))).value();
    CHECK(bark.thing == Thing(tree));
    CHECK(bark.face == Face::Card);
    const Pick behind = take(renderer().pick(stage.scene, view, foot - glm::vec2(8, 45))).value();
    CHECK(behind.thing == Thing(ground));
    CHECK(behind.cell == take(view.pixelToCell(foot - glm::vec2(8, 45))));
  }
}

TEST_CASE("pick: it agrees with the picture at every pixel") {
  Scene scene;
  std::vector<std::pair<Thing, Color>> things;
  Random random(5);
  const ImageId image = take(scene.addImage([] {
    Pixels white = figure({40, 40}, kWhite);
    for (Color& texel : white.data()) texel = texel.a > 0 ? kWhite : kTransparent;
    return white;
  }()));
  const MeshId ball = scene.addMesh(meshOf(Primitive::Sphere));
  for (std::uint8_t i = 0; i < 48; ++i) {
    const Color color{static_cast<std::uint8_t>(20 + (4 * i)), static_cast<std::uint8_t>(250 - (5 * i)), 90};
    const glm::vec3 place = random.inside({-4, -4, 0}, {4, 4, 1});
    const Sprite sprite{.image = image,
                        .position = place,
                        .shape = static_cast<Shape>(i / 6 % 3),
                        .color = color,
                        .layer = static_cast<std::int16_t>(i == 6 ? 1 : 0)};
    const Brush brush{place, place + random.inside(glm::vec3(0.2f), glm::vec3(1.5f)), {.color = color}};
    const MeshInstance instance{ball, glm::mat4(sim::matrixOf({place})), {.color = color}};
    Thing thing = Tag{i + 1U};
    if (i % 6 == 0) thing = scene.addSprite(sprite);
    if (i % 6 == 1) thing = scene.addBrush(brush);
    if (i % 6 == 2) thing = scene.addInstance(instance);
    if (i % 6 == 3) scene.submit(sprite, Tag{i + 1U});
    if (i % 6 == 4) scene.submitBrush(brush, Tag{i + 1U});
    if (i % 6 == 5) scene.submitInstance(instance, Tag{i + 1U});
    things.emplace_back(thing, color);
  }
  scene.submitCutaway({.position = {-1, 1, 0}, .radius = 2});
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 20, 40, 45)}) {
    const Shot shot = draw(scene, camera);
    const auto picks = take(renderer().pick(scene, shot.view, PixelRect{{0, 0}, kPicture}));
    Pixels picked(kPicture, kBlack);
    for (std::size_t i = 0; i < picks.size(); ++i) {
      if (!picks[i]) continue;
      const auto found = std::ranges::find(things, picks[i]->thing, &std::pair<Thing, Color>::first);
      picked.data()[i] = found != things.end() ? found->second : kMagenta;
      const glm::vec2 center(static_cast<float>(i % kPicture.x) + 0.5f,
                             static_cast<float>(i / kPicture.x) + 0.5f);  // NOLINT
      REQUIRE(shot.view.worldToPixel(picks[i]->point) == Near(center, 0.05));
    }
    CHECK(shot.count(kBlack) < (kPicture.x * kPicture.y) - 10'000);
    CHECK(difference(shot.pixels, picked).empty());
  }
}

TEST_CASE("pick: thin things are seen through, particles and looks are told, and outside is nothing") {
  Scene scene;
  const View view = take(Camera{.mode = ProjectionMode::SideView}.view(kPicture));
  const BrushId wall = scene.addBrush({{-4, 2, -3}, {4, 3, 3}});
  scene.addSprite({.position = {-2, 0, 0}, .color = {255, 0, 0, 100}});
  const SpriteId thick = scene.addSprite({.position = {2, 0, 0}, .color = {255, 0, 0, 160}});
  const EmitterId spark = scene.addEmitter(stillParticle({0, 0, 2}, kGreen));
  scene.advanceParticles(0.1);
  sim::Simulation simulation;
  const sim::EntityId entity = simulation.spawn({{0, 0, -2}});
  sim::Snapshot snapshot;
  simulation.capture(snapshot);
  Looks looks;
  looks.bind(entity, Sprite{});
  looks.submit(scene, snapshot, snapshot, 0);

  CHECK(pickAt(scene, view, {-2, 0, 0.5}).value().thing == Thing(wall));
  CHECK(pickAt(scene, view, {2, 0, 0.5}).value().thing == Thing(thick));
  CHECK(pickAt(scene, view, {0, 0, 2}).value().thing == Thing(spark));
  CHECK(looks.entityOf(pickAt(scene, view, {0, 0, -1.5}).value().thing) == entity);
  CHECK(!pickAt(scene, view, {4.5, 0, 0}));
  CHECK(!take(renderer().pick(scene, view, glm::vec2(-1, 120))));
}

TEST_CASE(
    "hidpi: clicks hit at every scale of a letterboxed window, the bars hit nothing, and no size is "
    "harmless") {
  constexpr glm::ivec2 kCanvas{320, 180};
  Scene scene;
  const SpriteId target =
      scene.addSprite({.position = {2, 0, 1}, .size = glm::vec2(0.25f), .pivot = glm::vec2(0.5f)});
  scene.addBrush({{-50, 1, -50}, {50, 2, 50}, {.color = kBlue}});
  for (const float display : {1.0f, 1.25f, 2.0f, 0.0f, 1.0f}) {
    CAPTURE(display);
    const glm::ivec2 window = glm::vec2(400, 300) * display;
    const Viewport viewport = Viewport::letterbox(window, kCanvas);
    const View view =
        take(Camera{.mode = ProjectionMode::SideView, .pixelsPerUnit = 32 * viewport.scale}.view(
            viewport.picture.size));
    take(renderer().draw(scene, view));
    if (display == 0) {
      CHECK(!viewport.toPicture({0, 0}));
      CHECK(!take(renderer().pick(scene, view, glm::vec2(0))));
      continue;
    }
    const glm::vec2 mouse = glm::vec2(200 + (64 * 1.25f), 150 - (32 * 1.25f)) * display;
    CHECK(take(renderer().pick(scene, view, viewport.toPicture(mouse).value())).value().thing ==
          Thing(target));
    CHECK(!viewport.toPicture(glm::vec2(200, 35) * display));
    CHECK(!viewport.toPicture(glm::vec2(200, 265) * display));
    CHECK(viewport.toPicture(glm::vec2(200, 40) * display));
  }
  CHECK(Viewport::letterbox({1000, 700}, kCanvas, Fit::Whole).picture == PixelRect{{20, 80}, {960, 540}});
  const Viewport coarse = Viewport::filling({1281, 720}, 1, 2);
  CHECK((coarse.picture.size == glm::ivec2(641, 360) && coarse.toPicture({100, 50}) == glm::vec2(50, 25)));
  CHECK(Viewport::letterbox({160, 700}, kCanvas, Fit::Whole).scale == 0.5f);
}

TEST_CASE("a soft particle is picked whatever was drawn before") {
  Scene scene;
  Emitter emitter = stillParticle({0, 0, 0}, kRed);
  emitter.softness = 1;
  const EmitterId id = scene.addEmitter(emitter);
  scene.advanceParticles(0.1);
  const auto pick =
      take(take(Renderer::create(device())).pick(scene, take(Camera{}.view({64, 64})), glm::vec2(32)));
  CHECK(pick.value_or(Pick{}).thing == Thing(id));
}

}  // namespace
}  // namespace relief::test
