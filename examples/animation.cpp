// Heroes from sprite sheets walk in a ring. Each takes the clip that faces the way it is going.
#include <cmath>
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Animation", .canvas = glm::ivec2(640, 360)});
  render::Scene scene({.background = {150, 190, 220}, .pixelsPerUnit = 20});
  scene.setEnvironment(
      {.ambient = Color{170, 175, 195}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.6f}});
  scene.addBrush({{-3.2f, -3.2f, -0.3f}, {3.2f, 3.2f, 0}, {.color = {110, 150, 80}}});
  std::vector<render::SpriteSheet> sheets;
  for (const std::string name : {"knight", "ranger", "witch", "raider", "poacher", "chief"})
    sheets.push_back(game::orExit(game::loadSheet(game::asset("tactics/" + name + ".json"), scene)));
  std::vector<render::AnimationPlayer> players(sheets.size());

  double seconds = 0;
  while (app.frame()) {
    seconds += app.seconds();
    const render::View view = app.view({.center = {0, 0, 0.5}, .pixelsPerUnit = 60});
    scene.clearSubmitted();
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const double angle = (seconds / 2) + static_cast<double>(i);
      const glm::vec2 out(std::cos(angle), std::sin(angle));
      const auto [clip, mirrored] = render::FacingSet::find(sheets[i], "walk").choose({-out.y, out.x}, view);
      players[i].turnTo(*clip);
      players[i].advance(app.seconds());
      scene.submit(sheets[i].sprite(players[i].frame(), {.position = {out * 2.4f, 0},
                                                         .scale = {mirrored ? -1 : 1, 1},
                                                         .lighting = render::Lighting::Painted}));
    }
    app.draw(scene, view);
  }
  return app.status();
}
