// Walks there and back through tests/samples/terrains/strip.world, and builds a rock on its way out. It fails
// unless the state hash at the end is the same as on every other system. Usage: walker WORLD [OPTION...]
#include <relief/core/log.hpp>
#include <relief/game/app.hpp>
#include <relief/game/terrain.hpp>
#include <relief/game/world_stream.hpp>

int main(int argc, char** argv) {
  using namespace relief;
  constexpr std::uint64_t kHash = 13405942215361147361U;
  if (argc < 2) return 2;
  game::App app(argc - 1, argv + 1);
  game::WorldStream stream =
      game::orExit(game::WorldStream::open(argv[1], {.reach = 2, .margin = 0, .lookahead = 5}));
  game::World& world = stream.world();
  world.camera.pixelsPerUnit = 64;
  sim::Simulation simulation;
  constexpr int kHalfWay = 60;
  int tick = 0;
  bool freesImages = true;
  while (app.frame()) {
    for (; app.step() && tick <= 2 * kHalfWay; ++tick) {
      const glm::vec3 place(2.5f + (static_cast<float>(kHalfWay - std::abs(tick - kHalfWay)) / 2), -2, 0);
      stream.step(simulation, {}, {&place, 1});
      if (tick == 0) game::orExit(game::paintTerrain(world, {0, 0, {2, 1}, "Land", "Rock"}, &simulation));
      world.camera.center = place;
    }
    const render::View view = app.view(world.camera);
    stream.show(view);
    // Each frame adds an image and edits it, and removes it while a sprite still has it.
    render::Assets& assets = world.scene.assets();
    const std::size_t bytes = assets.memory().images;
    const render::ImageId flag = game::orExit(assets.addImage(Pixels({200, 200}, kWhite)));
    game::orExit(assets.updateImage(flag, {5, 5}, Pixels({9, 9}, kBlack)));
    world.scene.clearSubmitted();
    world.scene.submit({.image = flag, .position = world.camera.center, .size = glm::vec2(0.5f)});
    app.draw(world.scene, view);
    assets.remove(flag);
    freesImages = freesImages && assets.memory().images == bytes &&
                  (!app.isSeen() || (app.renderer().draw(world.scene, view) &&
                                     app.renderer().stats().atlasBytes < 40'000'000));
    if (tick > 2 * kHalfWay) app.quit();
  }
  log(LogLevel::Info, "the state hash is " + std::to_string(simulation.hash()));
  const bool isRight = simulation.hash() == kHash && simulation.colliders.size() == 1 && !stream.isInScene(6);
  return isRight && freesImages ? app.status() : 1;
}
