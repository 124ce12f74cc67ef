// Text with colours, sizes and an inline image, typed out letter by letter. The player's name is never
// markup.
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Rich text", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {44, 52, 72}});
  game::orExit(scene.addFont(game::asset("ui/pixel.ttf")));
  const render::SpriteSheet icons = game::orExit(game::loadSheet(game::asset("tactics/items.json"), scene));
  const render::NineSlice frame{
      game::orExit(game::loadImage(game::asset("ui/panel.png"), scene)), {{8, 8}, {8, 8}}, 2};

  render::Markup markup;
  markup.looks["gold"] = {.color = Color{255, 204, 92}};
  markup.looks["loud"] = {.color = Color{255, 120, 96}, .size = 50};
  markup.looks["bell"] = {.image = icons.frames[icons.clip("bell")->steps.front().frame].image};
  const std::vector<render::TextRun> speech =
      game::orExit(markup.parse("[loud]Thieves![/] They have taken the [gold]village bell[/] [bell] over the "
                                "ford. Bring it back, {0}, and "
                                "your supper is on the house.",
                                {"[gold]Ada"}));

  std::size_t steps = 0;
  while (app.frame()) {
    while (app.step()) ++steps;
    scene.clearSubmitted();
    render::Overlay overlay = scene.overlay();
    overlay.setScale(app.viewport().scale);
    const render::TextStyle style{.size = 30, .width = 500, .reveal = steps % 400};
    const glm::vec2 size = overlay.layOut(speech, style).size;
    const glm::vec2 corner = glm::floor((glm::vec2(640, 360) - size) / 2.0f);
    overlay.panel(frame, {corner - 24.0f, size + 48.0f});
    overlay.richText(speech, corner, style);
    app.draw(scene);
  }
  return app.status();
}
