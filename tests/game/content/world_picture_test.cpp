// Pictures of worlds: against Tiled's export, and against one large map.
#include <fmt/format.h>

#include <relief/game/world.hpp>
#include <relief/render/image_file.hpp>

#include "support/lands.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

TEST_CASE("each sample world comes out as Tiled exports it") {
  const std::string name = GENERATE("listed", "pattern", "isometric");
  const std::filesystem::path folder = inRepository("tests/samples/worlds");
  const World world = take(loadWorld(folder / (name + ".world")));
  CHECK(difference(take(readImage(folder / "exports" / (name + ".png"))),
                   take(renderer().capture(world.scene, take(world.view()))), 1) == "");
}

TEST_CASE("a placed world with actors and shadows has the picture of one large map") {
  const bool isIsometric = GENERATE(false, true);
  Land land(isIsometric, {3, 3});
  const auto pictureOf = [&](const std::filesystem::path& file) {
    World world = take(
        loadWorld(land.levelOf(file, R"("ambient": "#606070", "sun": {}, "shadows": {"resolution": 512},)")));
    addActors(world.scene, {0, -24}, {24, 0});
    pinShadowBounds(world.scene);
    Camera camera = world.maps[0].grid.artCamera();
    camera.center = {12.013, -11.971, 0};
    camera.ySort = true;
    camera.pixelsPerUnit *= isIsometric ? 0.61f : 1.13f;
    return drawAfresh(world.scene, camera, {480, 320});
  };
  CHECK(difference(pictureOf(land.bigMap()), pictureOf(land.world())) == "");
}

TEST_CASE("a level's maps and worlds cover each other in its order, and its own sprites cover both") {
  Folder folder;
  for (const auto& [name, color] : {std::pair{"red", kRed}, {"green", kGreen}}) {
    folder.write(std::string(name) + ".png", Pixels({16, 16}, color));
    folder.write(
        std::string(name) + ".tmx",
        fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{}.png"/></tileset>
      <layer><data encoding="csv">1</data></layer><objectgroup><object gid="1" x="32" y="16"/></objectgroup></map>)",
                    name));
  }
  folder.write("green.world", R"({"maps": [{"fileName": "green.tmx"}]})");
  const auto [first, second, top] =
      GENERATE(std::tuple{"red.tmx", "green.world", kGreen}, std::tuple{"green.world", "red.tmx", kRed});
  const World world =
      take(loadWorld(folder.write("level.json", fmt::format(R"({{"relief": 1, "view": {{"mode": "top"}},
    "maps": [{{"file": "{}"}}, {{"file": "{}"}}],
    "sprites": [{{"position": [2.1, -0.5, 0], "size": [0.2, 0.2], "shape": "flat", "color": "#0000ff"}}]}})",
                                                            first, second))));
  const Shot shot = draw(world.scene, world.camera);
  CHECK(shot.at({0.5, -0.5, 0}) == top);
  CHECK(shot.at({2.7, -0.5, 0}) == top);
  CHECK(shot.count(kBlue) > 0);
}

}  // namespace
}  // namespace relief::test
