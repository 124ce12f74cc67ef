// Walk with the keys or a gamepad. What the knight sees is clear, what was seen is dim, and the rest is dark.
#include <relief/game/actions.hpp>
#include <relief/game/app.hpp>
#include <relief/game/sheet_file.hpp>
#include <relief/game/world.hpp>
#include <relief/sim/character.hpp>
#include <relief/sim/sight.hpp>

using namespace relief;

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Fog of war", .canvas = glm::ivec2(640, 360)});
  const game::Actions actions = game::Actions::walking();
  game::World world = game::orExit(game::loadWorld(game::asset("tactics/keep.json")));
  const render::SpriteSheet sheet =
      game::orExit(game::loadSheet(game::asset("tactics/knight.json"), world.scene));
  sim::Colliders colliders;
  for (const sim::Collider& solid : world.solids) colliders.add(solid);
  const glm::vec3 start(11.5f, 3.5f, 0);
  sim::Character knight{.position = start};
  render::FogOfWar fog{
      .firstCell = {-8, -8}, .size = {48, 48}, .unseenColor = world.scene.settings().background};
  world.camera.pixelsPerUnit = 28;

  while (app.frame()) {
    while (app.step()) {
      const glm::vec2 way = app.view(world.camera).groundDirection(actions.direction(app.input()));
      sim::moveCharacter(colliders, knight, {way * 0.06f, -0.1f});
      if (knight.position.z < -2) knight = {.position = start};  // It fell in the pond, or off the map.
    }
    fog.see(sim::fieldOfView(colliders, knight.position + sim::kUp, {.range = 6}));
    world.scene.setFogOfWar(fog);
    world.advance(app.seconds());
    world.camera.center = knight.position;
    world.scene.clearSubmitted();
    world.scene.submit(sheet.sprite(
        0,
        {.position = knight.position, .size = glm::vec2(1.1f, 1.6f), .lighting = render::Lighting::Painted}));
    app.draw(world.scene, world.camera);
  }
  return app.status();
}
