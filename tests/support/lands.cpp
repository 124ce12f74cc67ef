#include "support/lands.hpp"

#include <fmt/format.h>

#include <relief/sim/state_hash.hpp>

#include "support/maps.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

int rollAt(glm::ivec2 place, int salt, int end) {
  return static_cast<int>((sim::StateHash().add(place).add(salt).value() >> 8U) % end);
}

}  // namespace

Land::Land(bool isIsometric, glm::ivec2 maps) : isIsometric_(isIsometric) {
  folder.write("big.tmx", textOf({0, 0}, maps));
  const glm::ivec2 size = kSide * (isIsometric ? glm::ivec2(64, 32) : glm::ivec2(16));
  std::string entries;
  for (int i = 0; i < maps.x * maps.y; ++i) {
    const glm::ivec2 map(i % maps.x, i / maps.x);
    folder.write(nameOf(map), textOf(map, {1, 1}));
    const glm::ivec2 corner = isIsometric ? glm::ivec2(map.x - map.y, map.x + map.y) * size / 2 : map * size;
    entries += fmt::format(R"({}{{"fileName": "{}", "x": {}, "y": {}, "width": {}, "height": {}}})",
                           i > 0 ? ",\n" : "", nameOf(map), corner.x, corner.y, size.x, size.y);
  }
  folder.write("land.world", R"({"type": "world", "maps": [)" + entries + "]}");
}

std::string Land::nameOf(glm::ivec2 map) { return fmt::format("map-{}-{}.tmx", map.x, map.y); }

std::filesystem::path Land::levelOf(const std::filesystem::path& file, const std::string& keys) {
  return folder.write(
      file.stem().string() + ".json",
      fmt::format(R"({{"relief": 1, {} "maps": [{{"file": "{}"}}]}})", keys, file.filename().string()));
}

// The tile objects come in a row at each map's top, so that those of two maps tie and overlap at the border.
std::string Land::objectsOf(glm::ivec2 map, glm::ivec2 firstMap) const {
  const int unit = isIsometric_ ? 32 : 16;
  const glm::ivec2 corner = (map - firstMap) * kSide * unit;
  std::string text = fmt::format(R"(<object type="guard" name="{}" x="{}" y="{}"/>)", nameOf(map),
                                 corner.x + (kSide * unit / 2), corner.y + (kSide * unit / 2));
  for (const int x : {0, 3 * unit, (kSide * unit) - 6}) {
    text +=
        fmt::format(R"(<object gid="4" x="{}" y="{}" width="24" height="40"/>)", corner.x + x, corner.y + 4);
    text += fmt::format(R"(<object gid="{}" x="{}" y="{}" width="16" height="16"/>)", 1 + rollAt(map, x, 3),
                        corner.x + x, corner.y + (kSide * unit) - (2 * rollAt(map, x + 1, 4)));
  }
  return text;
}

std::string Land::textOf(glm::ivec2 firstMap, glm::ivec2 maps) const {
  const glm::ivec2 size = maps * kSide;
  const auto cellsOf = [&](auto gidAt) {
    std::string cells;
    for (int i = 0; i < size.x * size.y; ++i)
      cells += fmt::format("{}{}", i > 0 ? "," : "",
                           gidAt((firstMap * kSide) + glm::ivec2(i % size.x, i / size.x)));
    return cells;
  };
  const auto flatAt = [&](glm::ivec2 cell) {
    return isIsometric_ ? 5 + rollAt(cell, 0, 2) : 1 + rollAt(cell, 0, 3);
  };
  const auto tallAt = [&](glm::ivec2 cell) {
    const bool isMiddle = glm::all(glm::lessThan(glm::abs((2 * (cell % kSide)) - kSide + 1), glm::ivec2(2)));
    if (isMiddle || rollAt(cell, 1, 9) != 0) return 0;
    return isIsometric_ && rollAt(cell, 2, 4) == 0 ? 7 : 4;
  };
  const auto roofAt = [&](glm::ivec2 cell) { return rollAt(cell, 3, 6) == 0 ? flatAt(cell + 1) : 0; };
  std::string objects;
  for (int i = 0; i < maps.x * maps.y; ++i)
    objects += objectsOf(firstMap + glm::ivec2(i % maps.x, i / maps.x), firstMap);
  return mapText(
      fmt::format(R"(orientation="{}" width="{}" height="{}" tilewidth="{}" tileheight="{}")",
                  isIsometric_ ? "isometric" : "orthogonal", size.x, size.y, isIsometric_ ? 64 : 16,
                  isIsometric_ ? 32 : 16),
      csvLayer("ground", cellsOf(flatAt)) + csvLayer("walls", cellsOf(tallAt), properties("solid=true")) +
          R"(<objectgroup name="things">)" + objects + "</objectgroup>" + csvLayer("roofs", cellsOf(roofAt)));
}

void pinShadowBounds(render::Scene& scene) {
  scene.addBrush({{-100, -100, -2}, {-99, -99, -1}});
  scene.addBrush({{199, 99, 24}, {200, 100, 25}});
}

void addActors(render::Scene& scene, glm::vec2 low, glm::vec2 high) {
  const render::ImageId image = take(scene.addImage(figure({16, 24}, kMagenta)));
  Random random(4);
  for (int i = 0; i < 200; ++i)
    scene.addSprite({.image = image, .position = random.inside({low, 0}, {high, 0})});
}

}  // namespace relief::test
