#include <map>
#include <relief/game/headless.hpp>
#include <relief/game/loading.hpp>
#include <relief/game/world.hpp>
#include <relief/render/looks.hpp>
#include <relief/sim/character.hpp>
#include <relief/sim/simulation.hpp>

#include "gpu/requests.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("after prepare, nothing that comes into view builds a shader, and the picture is that of draw") {
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .sun = Sun{}, .shadows = {.cascades = 2, .resolution = 128}});
  const TextureId texture = take(scene.addTexture(Pixels({2, 2}, kRed)));
  const MeshId ball = scene.addMesh(meshOf(Primitive::Sphere));
  const auto stop = [](int index) { return glm::vec3(40 * index, 0, 0); };
  scene.addBrush({{-9, -9, -2}, stop(6) + glm::vec3(0, 9, -1)});
  scene.addSprite({});
  scene.addBrush(
      {stop(1), stop(1) + 1.0f, {scene.addMaterial({.texture = texture, .alpha = AlphaMode::Cutout})}});
  scene.addInstance({ball, glm::mat4(sim::matrixOf({stop(2)})), {.color = {255, 0, 0, 99}}});
  scene.addSprite(
      {.position = stop(3), .effect = scene.addEffect({.code = "void effect(inout Pixel pixel) {}"})});
  scene.addEmitter(stillParticle(stop(4), kGreen));
  Emitter shards = stillParticle(stop(5), kBlue);
  shards.mesh = ParticleMesh{ball};
  scene.addEmitter(shards);
  scene.advanceParticles(0.1);
  const auto viewOf = [&](int index) { return take(Camera{.center = stop(index)}.view({64, 64})); };

  std::map<int, Pixels> drawn;
  for (const bool prepares : {false, true}) {
    // The renderers of one device share their shaders.
    const game::Headless context = take(game::Headless::create(testedPath()));
    Renderer own = take(Renderer::create(context.device()));
    take(prepares ? own.prepare(scene, viewOf(0)) : own.draw(scene, viewOf(0)));
    for (int index = 1; index <= 5; ++index) {
      CAPTURE(prepares, index);
      const Pixels picture = take(own.capture(scene, viewOf(index)));
      // On a GPU the general programs of one thing serve many others.
      if (prepares || context.device().isSoftware()) CHECK((own.stats().shadersBuilt == 0) == prepares);
      if (prepares) CHECK(difference(drawn.at(index), picture).empty());
      drawn[index] = picture;
    }
    CHECK(context.device().debugMessageCount() == 0);
  }
}

// Entities with every kind of look come and go in a level that is loaded again and again.
class Churn {
 public:
  void step() {
    if (living_.size() >= 40) {
      const int index = random_.below(40);
      simulation_.destroy(living_[index]);
      living_.erase(living_.begin() + index);
    }
    const sim::EntityId entity = simulation_.spawn({random_.inside(glm::vec3(-2), glm::vec3(2))});
    simulation_.entities.set<sim::Character>(entity);
    simulation_.attach(
        entity, {sim::Character{}.box(), sim::ColliderKind{static_cast<std::uint8_t>(random_.below(3))}});
    living_.push_back(entity);
    simulation_.finishStep();
  }

  void frame(int number) {
    if (number % 100 == 0) {
      world_ = take(game::BackgroundLoad<game::World>([&] { return game::loadWorld(file_); }).take());
      looks_ = {};
      font_ = take(world_.scene.addFont(inRepository("assets/ui/pixel.ttf")));
    }
    Scene& scene = world_.scene;
    std::swap(previous_, current_);
    simulation_.capture(current_);
    const std::array<Look, 4> kinds{Sprite{}, Brush{}, Light{.radius = 2}, Emitter{.rate = 30, .life = 0.1f}};
    for (std::size_t i = 0; i < 8; ++i)
      looks_.bind(living_.at(living_.size() - 1 - i), kinds.at(i % kinds.size()));
    scene.removeSprite(scene.addSprite({}));
    scene.removeBrush(scene.addBrush({}));
    scene.clearSubmitted();
    looks_.submit(scene, previous_, current_, 0.5f);
    scene.overlay().text(std::to_string(number), {0, 0}, {.font = font_, .size = 10});
    world_.advance(1.0 / 60);
    take(renderer_.draw(scene, take(world_.camera.view(glm::ivec2(32, 24) + (number / 10 % 5 * 4)))));
  }

 private:
  Folder folder_;
  std::filesystem::path file_ =
      folder_.write("level.json", R"({"relief": 1, "view": {"pixelsPerUnit": 6}, "sun": {},
    "shadows": {"cascades": 1, "resolution": 64, "lights": 1, "lightResolution": 64}, "post": {"bloom": {}},
    "brushes": [{"min": [-3, -3, -1], "max": [3, 3, 0]}]})");
  Random random_{3};
  sim::Simulation simulation_;
  sim::Snapshot previous_, current_;
  std::vector<sim::EntityId> living_;
  game::World world_;
  Looks looks_;
  FontId font_{};
  Renderer renderer_ = take(Renderer::create(device()));
};

TEST_CASE(
    "100,000 ticks and 2,000 frames of creating, destroying, reloading and resizing leave memory and objects "
    "flat") {
  Churn churn;
  std::vector<std::pair<std::ptrdiff_t, int>> held;
  held.reserve(4);
  for (int frame = 0; frame < 2000; ++frame) {
    for (int tick = 0; tick < 50; ++tick) churn.step();
    churn.frame(frame);
    if (frame % 500 == 499) held.emplace_back(liveBytes(), gpu::liveObjects(device().context()));
  }
  CHECK(held.back().second == held.front().second);
  // Lists keep the room of their fullest frame, and a later frame may be a little fuller.
  CHECK(held.back().first - held.front().first < 64 * 1024);
  expectSilentDriver();
}

TEST_CASE("a steady frame with text, marks, decals and post effects allocates nothing") {
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .post = {.bloom = Bloom{}, .focus = Focus{}}});
  const FontId font = take(scene.addFont(inRepository("assets/ui/pixel.ttf")));
  scene.addBrush({{-3, -3, -1}, {3, 3, 0}});
  const View view = take(Camera{}.view({64, 64}));
  Renderer& drawing = renderer();
  std::size_t before = 0;
  for (int frame = 0; frame < 8; ++frame) {
    if (frame == 4) before = allocations();
    scene.clearSubmitted();
    scene.submit({}, Tag{1});
    scene.submitHighlight(Tag{1}, {.outline = kRed});
    scene.submitDecal({});
    scene.submitCutaway({});
    scene.submitText("a sign that is longer than a short string", {.font = font}, {});
    scene.overlay().text("and so is this line of text", {0, 0}, {.font = font, .width = 40});
    take(drawing.draw(scene, view));
  }
  const std::size_t after = allocations();
  CHECK(after == before);
}

TEST_CASE(
    "with the atlas full an image is refused, new letters give one warning, and the rest is still drawn") {
  Scene scene;
  const FontId font = take(scene.addFont(inRepository("assets/ui/pixel.ttf")));
  scene.addSprite({.image = take(scene.addImage(Pixels({8, 8}, kRed)))});
  const Pixels nothing({1, 1});
  Result<ImageId> added;
  while (added) added = scene.addImage(nothing);
  CHECK(errorOf(added) == Containing{"the atlas is full"});
  const Warnings warnings;
  scene.overlay().text("several new letters", {0, 0}, {.font = font});
  CHECK(warnings.text == "the atlas is full, so new letters are not drawn\n");
  CHECK(draw(scene, {}).count(kRed) == 64);
}

}  // namespace
}  // namespace relief::test
