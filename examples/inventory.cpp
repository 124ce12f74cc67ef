// Drag wares from a list of 10,000 into a grid of slots. The list costs only the rows that it shows.
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>
#include <relief/game/ui.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Inventory", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {44, 52, 72}});
  game::orExit(scene.addFont(game::asset("ui/pixel.ttf")));
  const render::SpriteSheet icons = game::orExit(game::loadSheet(game::asset("tactics/items.json"), scene));
  const auto kindOf = [&](std::size_t ware) -> const render::Clip& {
    return icons.clips[ware % icons.clips.size()];
  };
  const auto iconOf = [&](std::size_t ware) { return icons.frames[kindOf(ware).steps.front().frame].image; };
  game::Ui ui;
  ui.skin.text.size = 20;

  std::array<std::optional<std::size_t>, 16> slots{0, 5, 6};
  while (app.frame()) {
    scene.clearSubmitted();
    ui.begin(app, scene);
    ui.row({.anchor = glm::vec2(0.5f), .gap = 16, .framed = true}, [&] {
      ui.list(10'000, 40, {.id = "wares", .size = {240, 274}}, [&](std::size_t ware) {
        ui.button(kindOf(ware).name + " " + std::to_string(ware + 1),
                  {.image = iconOf(ware), .imageSize = {32, 32}, .box = {.grow = 1}});
        ui.draggable(ware);
      });
      ui.grid(4, {}, [&] {
        for (std::optional<std::size_t>& slot : slots) {
          ui.button("", {.image = slot ? std::optional(iconOf(*slot)) : std::nullopt,
                         .imageSize = {48, 48},
                         .box = {.size = {64, 64}}});
          if (slot) ui.tooltip(kindOf(*slot).name);
          if (const auto ware = ui.dropped()) slot = *ware;
        }
      });
    });
    ui.end();
    app.draw(scene);
  }
  return app.status();
}
