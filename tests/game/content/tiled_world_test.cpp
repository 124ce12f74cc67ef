// Tiled's .world files: what they list, their patterns, their holes and their limits.
#include <fmt/format.h>

#include <regex>
#include <relief/core/file.hpp>
#include <relief/core/file_watch.hpp>

#include "content/io/name_pattern.hpp"
#include "support/lands.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

std::string smallMap(const std::string& cells = "1,2,3,1,2,3") {
  return mapText(kOrthogonal, csvLayer("ground", cells));
}

std::string placesOf(const World& world) {
  std::string text;
  for (const WorldMap& map : world.maps)
    text += fmt::format("{} {} {}; ", map.name, map.grid.position.x + 0.0, map.grid.position.y + 0.0);
  return text;
}

TEST_CASE("a watch on a world notices a new file only if the world has a pattern") {
  const bool hasPattern = GENERATE(false, true);
  Folder folder;
  folder.write("0-0.tmx", smallMap());
  const std::filesystem::path file =
      folder.write("a.world", hasPattern ? R"-({"patterns": [{"regexp": "(\\d)-(\\d)\\.tmx"}]})-"
                                         : R"({"maps": [{"fileName": "0-0.tmx"}]})");
  // A file system's clock may be too coarse to tell the next write from these.
  last_write_time(file.parent_path(), last_write_time(file) - std::chrono::hours(1));
  FileWatch watch;
  take(watch.record([&] { return loadWorld(file); }));
  CHECK(!watch.changed());
  folder.write("1-0.tmx", smallMap());
  CHECK(watch.changed() == hasPattern);
}

TEST_CASE("a world has its listed maps, and then those that its patterns match, by name") {
  Folder folder;
  for (const char* name :
       {"inn.tmx", "b-x01-y-2.tmx", "A-x0-y0.tmx", "a-x3-y1.tmx", ".a-x5-y5.tmx", "a-x7.tmx"})
    folder.write(name, smallMap());
  const Warnings warnings;
  const World world = take(loadWorld(folder.write("any-name.json", R"({
    "maps": [{"fileName": "INN.tmx", "x": -48, "y": 8}, {"fileName": "a-x3-y1.tmx", "x": 160, "y": -32}],
    "patterns": [{"regexp": "-x0*(\\d+)-y(-?\\d+)\\.tmx", "multiplierX": 48, "multiplierY": -32, "offsetX": 16}],
    "onlyShowAdjacentMaps": true})")));
  CHECK(world.kind == FileKind::TiledWorld);
  CHECK(placesOf(world) == "INN.tmx -3 -0.5; a-x3-y1.tmx 10 2; A-x0-y0.tmx 1 0; b-x01-y-2.tmx 4 -4; ");
  CHECK(world.wholeSize == glm::ivec2(256, 128));
  CHECK(warnings.text == "");
}

TEST_CASE("a map that is missing, broken or of other cells is a warning and a hole") {
  Folder folder;
  folder.write("good.tmx", smallMap());
  folder.write("cut.tmx", smallMap().substr(0, 200));
  folder.write("iso.tmx", mapText(kIsometric, ""));
  // Its last layer is found to be broken only after the others are in the scene.
  std::string late = mapText(kOrthogonal, csvLayer("walls", "2,2,2,2,2,2", properties("solid=true")) +
                                              R"(<objectgroup><object gid="2" x="0" y="16"/></objectgroup>)" +
                                              csvLayer("bad", "1,0,0,0,0,0"));
  late.replace(late.find(R"(firstgid="1")"), 12, R"(firstgid="2")");
  folder.write("late.tmx", late);
  const auto [name, cause] =
      GENERATE(std::pair{"gone.tmx", "gone.tmx: "}, std::pair{"cut.tmx", "cut.tmx: line "},
               std::pair{"iso.tmx", "another size or form"}, std::pair{"late.tmx", "there is no tile 1"},
               std::pair{"a.world", "not a Tiled map"});
  const Warnings warnings;
  const World world = take(loadWorld(folder.write("a.world", fmt::format(R"({{"type": "world", "maps": [
    {{"fileName": "good.tmx"}},
    {{"fileName": "{}", "x": 48, "width": 48, "height": 32}},
    {{"fileName": "good.tmx", "x": 96}}]}})",
                                                                         name)),
                                     MapOrder::Placed));
  CHECK(warnings.text == Containing{"a.world: line 3, maps[1]: "});
  CHECK(warnings.text == Containing{cause});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
  REQUIRE(world.maps.size() == 3);
  CHECK(world.maps[1].layers.empty());
  CHECK(world.maps[1].bounds.max == glm::vec3(6, 0, 0));
  CHECK(world.things.size() == 2);
  CHECK(world.solids.empty());
  CHECK(world.spawns.empty());
  CHECK(world.wholeSize == glm::ivec2(144, 32));
}

TEST_CASE("a wrong world is refused with its file, place and cause") {
  Folder folder;
  folder.write("m-1-2.tmx", smallMap());
  const auto errorFor = [&](const std::string& keys) {
    return errorOf(loadWorld(folder.write("w.world", "{\"type\": \"world\",\n" + keys + "}")));
  };
  const auto patternError = [&](const std::string& regexp, const std::string& keys = "") {
    return errorFor(fmt::format(R"("patterns": [{{{} "regexp": "{}"}}])", keys, regexp));
  };
  const Warnings quiet;
  CHECK(errorFor(R"("maps": [])") == Containing{"w.world: the world lists no map"});
  CHECK(errorFor(R"("maps": [{"x": 1}])") ==
        Containing{R"(w.world: line 2, maps[0]: a map needs a "fileName")"});
  CHECK(errorFor(R"("maps": [{"fileName": "a", "x": 1e9}])") == Containing{"line 2, maps[0].x: "});
  CHECK(errorFor(R"("maps": [{"fileName": "a", "y": "3"}])") == Containing{"line 2, maps[0].y: "});
  CHECK(patternError("m-(.)") == Containing{"line 2, patterns[0].regexp: it has 1 group, and needs two"});
  CHECK(patternError("(.)-(.)", R"("multiplierY": 0,)") ==
        Containing{"multiplierY: a multiplier cannot be 0"});
  CHECK(patternError("(.)-(.") == Containing{"after 6 bytes of the pattern: a group has no )"});
  CHECK(patternError("(.)(?<=a)(.)") == Containing{"lookaround"});
  CHECK(patternError(R"((.)\\1(.))") == Containing{R"(\1 is not supported)"});
  CHECK(patternError("(a{99}){99}(.)") == Containing{"over 4096 parts"});
  CHECK(patternError(std::string(99, '(')) == Containing{"nested more than 32 deep"});
  CHECK(patternError("(m)-(.)") == Containing{"lists no map"});
  CHECK(quiet.text == Containing{R"("m" and "1" are not whole numbers)"});
  std::string many = "0";
  for (int i = 0; i < 65536; ++i) many += ",0";
  CHECK(errorFor(R"("maps": [)" + many + "]") == Containing{"maps: a world has at most 65536 maps"});
}

// It has no repeat of what can be empty, on which Perl and ECMAScript differ.
std::string randomPattern(Random& random, int depth) {
  constexpr std::array kAtoms{"a", "b", "1", ".", "\\d", "\\D", "\\w", "[a-b]", "[^a-]", "[\\d_]", "\\-"};
  constexpr std::array kRepeats{"*", "+", "?", "*?", "+?", "{2}", "{1,3}", "{0,2}?", "{2,}"};
  std::string text = kAtoms.at(random.below(kAtoms.size()));
  for (int parts = random.below(3); parts > 0; --parts) {
    text += depth > 0 && random.oneIn(3)
                ? "(?:" + randomPattern(random, depth - 1) + "|" + randomPattern(random, depth - 1) + ")"
                : kAtoms.at(random.below(kAtoms.size()));
    if (random.oneIn(2)) text += kRepeats.at(random.below(kRepeats.size()));
  }
  return text;
}

TEST_CASE("name patterns capture what the standard library's regular expressions do") {
  Random random(15);
  int matches = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = random.oneIn(4) ? "^(" : "(";
    text += randomPattern(random, 1) + ")(";
    text += randomPattern(random, 1);
    text += random.oneIn(4) ? ")$" : ")";
    const NamePattern pattern(text, {});
    const std::regex reference(text);
    for (int i = 0; i < 10; ++i) {
      std::string name(random.below(12), ' ');
      for (char& letter : name) letter = std::string_view("aab11_-")[random.below(7)];
      CAPTURE(text, name);
      std::int64_t steps = 1 << 20;
      const auto groups = pattern.search(name, steps);
      std::smatch wanted;
      REQUIRE(groups.has_value() == std::regex_search(name, wanted, reference));
      if (!groups) continue;
      REQUIRE(*groups == std::vector<std::string_view>{wanted.str(1), wanted.str(2)});
      ++matches;
    }
  }
  CHECK(matches > 300);
}

TEST_CASE("a name pattern takes whole letters, can ignore case, and never takes exponential time") {
  std::int64_t steps = 100'000;
  using Groups = std::vector<std::string_view>;
  CHECK(NamePattern("(?i)^(?<x>.)[à-é]M(\\d)", {}).search("üèm4", steps) == Groups{"ü", "4"});
  CHECK(!NamePattern("((a*)*)*b", {}).search(std::string(255, 'a'), steps));
  steps = 10;
  CHECK_THROWS_AS(NamePattern("(a*)b", {}).search(std::string(255, 'a'), steps), Refusal);
}

TEST_CASE("a world has the solids, spawns and feet of one large map") {
  const bool isIsometric = GENERATE(false, true);
  constexpr glm::ivec2 kMaps(4, 3);
  const Land land(isIsometric, kMaps);
  const World big = take(loadWorld(land.bigMap(), MapOrder::Placed));
  const World world = take(loadWorld(land.world(), MapOrder::Placed));
  CHECK(world.solids == big.solids);
  REQUIRE(world.spawns.size() == big.spawns.size());
  const auto placesIn = [](const World& some) {
    std::vector<std::pair<float, float>> places;
    places.reserve(some.spawns.size());
    for (const sim::Spawn& spawn : some.spawns)
      places.emplace_back(spawn.transform.position.x, spawn.transform.position.y);
    std::ranges::sort(places);
    return places;
  };
  CHECK(placesIn(world) == placesIn(big));

  int feet = 0;
  for (int i = 0; i < kMaps.x * kMaps.y * Land::kSide * Land::kSide; ++i) {
    const glm::ivec2 cell(i % (kMaps.x * Land::kSide), i / (kMaps.x * Land::kSide));
    const WorldMap& map = world.maps[((cell.y / Land::kSide) * kMaps.x) + (cell.x / Land::kSide)];
    for (std::size_t layer = 0; layer < 3; ++layer) {
      CAPTURE(isIsometric, cell, layer);
      const std::optional<float> foot = big.scene.tileFoot(big.maps[0].layers[layer].id, cell);
      REQUIRE(world.scene.tileFoot(map.layers[layer].id, cell % Land::kSide).value_or(999) ==
              foot.value_or(999));
      feet += foot ? 1 : 0;
    }
  }
  CHECK(feet > 20);
}

TEST_CASE("a level places a world as it does a map") {
  Land land(false, {2, 1});
  const Warnings warnings;
  const World world = take(loadWorld(land.folder.write("level.json", R"({"relief": 1, "maps": [
    {"file": "land.world", "position": [10, 1, 2], "plane": "xz", "layers": {"walls": {"solid": false}, "sky": {}}}]})")));
  REQUIRE(world.maps.size() == 2);
  CHECK(world.maps[1].grid.position == glm::dvec3(18, 1, 2));
  CHECK(world.maps[1].grid.plane == render::GridPlane::XZ);
  CHECK(world.solids.empty());
  CHECK(world.things.back().entry == LevelEntry{"maps", 0});
  CHECK(warnings.text == Containing{R"(land.world has no layer named "sky")"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
  CHECK(errorOf(loadWorld(Land(true, {1, 1}).world(), MapOrder::SideOn)) ==
        Containing{"only orthogonal ones"});
}

}  // namespace
}  // namespace relief::test
