// Bouncing blocks that are saved and loaded in mid-air. The save is still there after a restart.
#include <relief/game/app.hpp>
#include <relief/game/save_file.hpp>
#include <relief/game/ui.hpp>

using namespace relief;

namespace {

struct Block {
  glm::vec3 position{0.0f};
  float rise = 0;
  Color color;
};

void step(sim::Simulation& simulation) {
  sim::Random& random = simulation.random;
  if (simulation.tick() % 10 == 0 && simulation.tick() < 600) {
    const glm::vec2 way = random.direction();
    const glm::vec3 place(way * random.uniform(0, 4), 3);
    const auto red = static_cast<std::uint8_t>(random.between(60, 255));
    simulation.entities.set<Block>(simulation.spawn(), {.position = place, .color = {red, 130, 110}});
  }
  simulation.entities.each<Block>([](sim::EntityId, Block& block) {
    block.rise = block.position.z > 0 ? block.rise - 0.004f : 0.13f;
    block.position.z = std::max(0.0f, block.position.z + block.rise);
  });
  simulation.finishStep();
}

}  // namespace

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Saving", .canvas = glm::ivec2(640, 360), .folder = "Relief example"});
  render::Scene scene({.background = {150, 190, 220}});
  scene.setEnvironment(
      {.ambient = Color{150, 160, 190}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.8f}});
  scene.addBrush({{-5, -5, -0.5f}, {5, 5, 0}, {.color = {110, 150, 80}}});
  game::orExit(scene.addFont(game::asset("ui/pixel.ttf")));
  game::Ui ui;
  ui.skin.text.size = 20;

  const auto format = sim::SaveFormat().add<Block>("block");
  const std::filesystem::path file = app.userFolder() / "blocks.save";
  sim::Simulation simulation;
  while (app.frame()) {
    while (app.step()) step(simulation);
    scene.clearSubmitted();
    ui.begin(app, scene);
    ui.row({.anchor = glm::vec2(0), .offset = {8, 8}, .framed = true}, [&] {
      if (ui.button("Save")) game::orWarn(game::saveGame(file, format, simulation));
      if (ui.button("Load", {.box = {.enabled = std::filesystem::exists(file)}}))
        game::orWarn(
            game::loadGame(file, format).map([&](const sim::Simulation& loaded) { simulation = loaded; }));
      ui.label("Tick " + std::to_string(simulation.tick()));
    });
    ui.end();
    simulation.entities.each<Block>([&](sim::EntityId, const Block& block) {
      scene.submitBrush({block.position, block.position + 0.5f, {.color = block.color}});
    });
    app.draw(scene, {.center = {0, 0, 1}, .pixelsPerUnit = 38});
  }
  return app.status();
}
