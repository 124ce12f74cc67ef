#include "large_map.hpp"

#include <fmt/format.h>

#include <relief/core/file.hpp>
#include <relief/game/app.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>
#include <relief/sim/state_hash.hpp>

#include "contest.hpp"
#include "memory.hpp"

namespace relief::bench {
namespace {

// Grass with a tree on one cell in six. Round their middles, the maps of all sizes are the same.
std::filesystem::path savedWood(int side) {
  std::string text = fmt::format(
      R"(<map orientation="isometric" width="{0}" height="{0}" tilewidth="64" tileheight="32">)"
      R"(<tileset firstgid="1" source="{1}hamlet/ground.tsx"/><tileset firstgid="1000" source="{1}hamlet/trees.tsx"/>)",
      side, game::asset("").generic_string());
  for (const bool isGround : {true, false}) {
    text += R"(<layer><data encoding="csv">)";
    for (int i = 0; i < side * side; ++i) {
      const std::uint64_t roll =
          sim::StateHash().add(glm::ivec2(i % side, i / side) - side / 2).value() >> 8U;
      const std::uint64_t prop = roll % 6 == 0 ? 1000 + (roll / 6 % 3) : 0;
      fmt::format_to(std::back_inserter(text), "{}{}", i > 0 ? "," : "", isGround ? 1 + (roll % 4) : prop);
    }
    text += "</data></layer>";
  }
  std::filesystem::path file = std::filesystem::temp_directory_path() / "relief-wood.tmx";
  orThrow(writeFile(file, std::move(text) + "</map>"));
  return file;
}

// It removes the file.
game::World worldOf(const std::filesystem::path& file, int side, bool isLit) {
  const std::string level = fmt::format(
      R"({{"relief": 1, "view": {{"pixelsPerUnit": 45.254834}}, {}"maps": [{{"file": "relief-wood.tmx",)"
      R"( "position": [{}, {}, 0], "lighting": "painted"}}]}})",
      isLit ? R"("ambient": "#8090b0", "sun": {}, )" : "", -side / 2, side / 2);
  game::World world =
      orThrow(game::loadWorld(orThrow(game::LevelDocument::parse(level, file.parent_path() / "wood.json"))));
  std::filesystem::remove(file);
  return world;
}

}  // namespace

void reportLargeMap(int frames, std::optional<render::GlPath> path) {
  const game::Headless context = orThrow(game::Headless::create(path));
  for (const bool isLit : {false, true}) {
    glm::dvec3 center(-10, 3, 0);
    Contest contest{isLit ? "large-map, with shadows" : "large-map", frames,
                    [&] { center.x = std::fmod(center.x + 10.17, 20) - 10; }};
    for (const int side : {2048, 128}) {
      const std::filesystem::path file = savedWood(side);
      megabytesGrown();
      const auto world = std::make_shared<game::World>(worldOf(file, side, isLit));
      const auto renderer =
          std::make_shared<render::Renderer>(orThrow(render::Renderer::create(context.device())));
      const auto draw = [&, world, renderer] {
        world->camera.center = center;
        orThrow(renderer->draw(world->scene, orThrow(world->camera.view(kPicture))));
        context.device().finish();
      };
      draw();
      const auto tiles = [renderer] { return std::vector{static_cast<float>(renderer->stats().tiles)}; };
      contest.entrants.push_back({fmt::format("{0}x{0}", side), computingSide(draw, tiles),
                                  fmt::format("and at most {:.0f} MB to load and draw", megabytesGrown())});
    }
    hold(std::move(contest));
  }
}

}  // namespace relief::bench
