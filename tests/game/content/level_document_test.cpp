#include <fmt/format.h>
#include <fmt/ranges.h>
#include <relief/core/file.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using game::LevelDiff;
using game::LevelDocument;

LevelDocument documentOf(const std::string& members) {
  return take(LevelDocument::parse(R"({"relief": 1, )" + members + "}", "level.json"));
}

std::string twoBrushes(const std::string& floor, const std::string& wall = R"("min": [2, -3, 0])") {
  return fmt::format(R"("brushes": [{{"id": "floor", "min": [-8, -8, -1], "max": [8, 8, 0], {}}},
                                    {{"id": "wall", "max": [3, 3, 2], {}}}])",
                     floor, wall);
}

TEST_CASE("saving is canonical, keeps unknown keys, and replaces the file") {
  const Warnings warnings;
  const LevelDocument level = documentOf(R"(
    "zeta": {"b": null, "a": [1.50, "\u00e9"], "serial": 18446744073709551615}, "sun": {"intensity": 1.0},
    "brushes": [{"max": [1e0, 1, 0.1], "min": [-0.0, 0, 0], "id": "a", "drawOrder": 0, "color": "#FF0000FF", "note": 3},],
    "artView": {"mode": "iso"}, "lights": [], "entities": [{"type": "orc", "rotation": [0, 0, 90], "properties": {"on": false}}])");
  const std::string expected = R"({
  "relief": 1,
  "artView": "iso",
  "brushes": [
    {"id": "a", "color": "#ff0000", "max": [1, 1, 0.1], "min": [0, 0, 0], "note": 3}
  ],
  "entities": [
    {"properties": {"on": false}, "rotation": 90, "type": "orc"}
  ],
  "sun": {},
  "zeta": {"a": [1.5, "é"], "b": null, "serial": 18446744073709551615}
}
)";
  Folder folder;
  const std::filesystem::path file = folder.write("saved.json", "old");
  take(level.save(file));
  CHECK(take(readFile(file)) == expected);
  CHECK(take(LevelDocument::read(file)).digest() == level.digest());
  CHECK(errorOf(level.save(file / "under.json")) == Containing{"cannot write"});
  CHECK(documentOf(twoBrushes(R"("drawOrder": 0, "solid": true)")).text() ==
        documentOf(twoBrushes("")).text());
  CHECK(documentOf(twoBrushes(R"("drawOrder": 1)")).digest() != documentOf(twoBrushes("")).digest());
}

TEST_CASE("every level in the repository is the same after saving, and saves the same again") {
  int levels = 0;
  for (const char* folder : {"tests/golden", "tests/samples/levels", "assets/hamlet"}) {
    for (const auto& entry : std::filesystem::directory_iterator(inRepository(folder))) {
      if (entry.path().extension() != ".json") continue;
      CAPTURE(entry.path());
      const LevelDocument level = take(LevelDocument::read(entry.path()));
      const LevelDocument again = take(LevelDocument::parse(level.text(), entry.path()));
      CHECK(again.digest() == level.digest());
      CHECK(again.text() == level.text());
      ++levels;
    }
  }
  CHECK(levels > 20);
}

TEST_CASE(
    "the validator lists every fault by its line, missing files too, and none that follows from another") {
  const auto world = game::loadWorld(Folder().write("bad.json", R"({"relief": 1,
    "sprites": [{"image": "gone.png", "normalMap": "lost.png", "layer": 0.5}, 7, {"image": "gone.png"}],
    "brushes": [{"min": [0, 0, 2], "max": [1, 1, 1], "color": "red", "drawOrder": 128}, {"min": "low", "max": [1, 1, 1]}],
    "view": {"mode": "free", "eye": [1, 2]}, "sun": {"direction": [0, 0, 0]}, "antialiasing": 3,
    "emitters": [{"life": [2, 1], "size": [1, "2"], "sizeOverLife": [{"time": 0}]}],
    "maps": [{}, {"file": "gone.tmx"}], "splats": [{"file": 3}],
    "entities": [{"properties": {"loot": {}}}]})"));
  REQUIRE(!world);
  std::string places;
  for (const Error& fault : world.error().faults()) places.append(fault.place()).append("\n");
  CHECK(places == R"(line 2, sprites[0].layer
line 2, sprites[1]
line 2, sprites[0].image
line 2, sprites[0].normalMap
line 2, sprites[2].image
line 3, brushes[0].color
line 3, brushes[0].drawOrder
line 3, brushes[0].min
line 3, brushes[1].min
line 4, view.eye
line 4, antialiasing
line 4, sun.direction
line 5, emitters[0].life
line 5, emitters[0].size
line 5, emitters[0].sizeOverLife[0]
line 6, maps[0]
line 6, splats[0].file
line 6, maps[1].file
line 7, entities[0]
line 7, entities[0].properties.loot
)");
}

TEST_CASE(
    "drawOrder alone is look-only and names its brush, from a diff and a patch; with a move it is not") {
  const LevelDocument base = documentOf(twoBrushes(""));
  for (const auto& [wall, expected] : std::vector<std::pair<std::string, LevelDiff>>{
           {R"("min": [2, -3, 0], "drawOrder": 0)", {}},
           {R"("min": [2, -3, 0], "drawOrder": 2)", {{"brushes[wall]: drawOrder"}, {}, {"wall"}}},
           {R"("min": [2, -3, 0], "color": "#102030")", {{"brushes[wall]: color"}}},
           {R"("min": [1, -3, 0], "drawOrder": 2)", {{}, {"brushes[wall]: drawOrder, min"}}}}) {
    const LevelDocument edited = documentOf(twoBrushes("", wall));
    CHECK(game::diff(base, edited).json() == expected.json());
    CHECK(game::diff(base, take(game::applyPatch(base, game::makePatch(base, edited), "p"))).json() ==
          expected.json());
  }
  CHECK(
      game::diff(
          documentOf(
              R"("sun": {}, "lights": [{}, {"radius": 2}], "entities": [{"type": "a"}, {"type": "b"}])"),
          documentOf(
              R"("sun": {"intensity": 2}, "fog": {}, "lights": [{"radius": 2}], "entities": [{"type": "b"}, {"type": "a"}])")) ==
      LevelDiff{{"fog", "lights[0]: removed", "sun: intensity"}, {"entities: reordered"}});
}

TEST_CASE("a change of look stays one among brushes that have no ids, or change them") {
  const std::string wall = R"("min": [0, 0, 0], "max": [1, 1, 1])";
  const std::string post = R"("min": [5, 0, 0], "max": [6, 1, 1])";
  const auto brushes = [](const std::string& a, const std::string& b) {
    return documentOf(fmt::format(R"("brushes": [{{{}}}, {{{}}}])", a, b));
  };
  const std::string raised = wall + R"(, "drawOrder": 1)";
  CHECK(game::diff(brushes(wall, post + R"(, "solid": false)"),
                   brushes(post + R"(, "solid": false, "layer": 1)", raised)) ==
        LevelDiff{{"brushes[0]: layer", "brushes[1]: drawOrder", "brushes: reordered"}, {}, {"brushes[1]"}});
  CHECK(game::diff(brushes(wall, post), brushes(raised + R"(, "id": "a")", post)) ==
        LevelDiff{{"brushes[a]: drawOrder, id"}, {}, {"a"}});
}

TEST_CASE("two spellings of one thing have one digest and one meaning, and large whole numbers stay exact") {
  const Warnings warnings;
  CHECK(documentOf(R"("x": 1e16)").text() == documentOf(R"("x": 10000000000000000)").text());
  const auto entityWith = [](const std::string& keys) {
    return R"("entities": [{"type": "a", )" + keys + "}]";
  };
  CHECK(documentOf(entityWith(R"("properties": {"guid": 9007199254740993})")).text() ==
        Containing{"9007199254740993"});
  const std::string turned = entityWith(R"("rotation": [0, 0, 203.3])");
  CHECK(take(game::loadWorld(Folder().write("a.json", R"({"relief": 1, )" + turned + "}"))).spawns ==
        take(game::loadWorld(documentOf(turned))).spawns);
}

TEST_CASE("a patch warns of the unknown keys that it brings, and not of those that were there") {
  Warnings warnings;
  const LevelDocument base = documentOf(twoBrushes(R"("note": 1)"));
  const std::string patch = game::makePatch(base, documentOf(twoBrushes(R"("note": 1, "drawOder": 2)")));
  warnings.text.clear();
  take(game::applyPatch(base, patch, "p"));
  CHECK(
      warnings.text ==
      "level.json: brushes[0].drawOder: unknown key \"drawOder\"; the nearest known one is \"drawOrder\"\n");
}

// Each of its parts is one of a few, so that two of them have much in common.
class RandomLevel {
 public:
  explicit RandomLevel(Random& random) : random_(random), choices_(200) {
    for (int& choice : choices_) choice = random.below(60);
  }
  void edit() { choices_[random_.below(100)] = random_.below(60); }

  LevelDocument documentAt(const std::filesystem::path& file) {
    next_ = 0;
    std::string text = R"({"relief": 1, )" + pick({"", R"("sun": {},)", R"("sun": {"intensity": 2},)"});
    text += pick({"", R"("a/b~": null,)", R"("a/b~": {"c": [1]},)", R"("a/b~": {"c": {}},)"});
    text += list("brushes", 7,
                 {{R"("min": [0, 0, 0],)", R"("min": [1, 0, 0],)", R"("min": [0, 2, 0],)"},
                  {R"("max": [3, 3, 3],)"},
                  {"", R"("drawOrder": 1,)"},
                  {"", R"("solid": false,)", R"("oneWay": true,)", R"("breachable": false,)"}});
    text += list("sprites", 3,
                 {{"", R"("position": [1, 0, 0],)", R"("box": [1, 2, 1],)"},
                  {"", R"("solid": true,)"},
                  {"", R"("layer": 1,)"}});
    text +=
        list("entities", 3,
             {{R"("type": "a",)", R"("type": "b",)"}, {"", R"("properties": {"x": 1},)", R"("note": 1,)"}});
    text += list("maps", 2,
                 {{R"("file": "map.tmx",)"},
                  {"", R"("position": [1, 0, 0],)", R"("sampling": "filtered",)"},
                  {"", R"("layers": {"a": {"solid": true}},)",
                   R"("layers": {"a": {"solid": true, "visible": false}},)"}});
    return take(LevelDocument::parse(text + "}", file));
  }

 private:
  std::string pick(const std::vector<std::string>& options) {
    return options[choices_.at(next_++) % options.size()];
  }

  std::string list(const std::string& name, int count, const std::vector<std::vector<std::string>>& parts) {
    std::vector<std::string> entries;
    for (int i = 0; i < count; ++i) {
      std::string entry = "{" + pick({"", "", fmt::format(R"("id": "{}",)", i), R"("id": "0",)"});
      for (const auto& options : parts) entry += pick(options);
      const std::string place = pick({"last", "last", "first", "none"});
      if (place != "none") entries.insert(place == "last" ? entries.end() : entries.begin(), entry + "}");
    }
    return fmt::format(R"("{}": [{}],)", name, fmt::join(entries, ","));
  }

  Random& random_;
  std::vector<int> choices_;
  std::size_t next_ = 0;
};

TEST_CASE("patch(a, diff(a, b)) is b, and what a diff calls look gives the sim the same") {
  const Warnings warnings;
  Folder folder;
  folder.write("dot.png", Pixels({4, 4}, kWhite));
  folder.write("map.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="dot.png"/></tileset>
    <layer name="a"><data encoding="csv">1</data></layer><objectgroup><object type="c"/></objectgroup></map>)");
  Random random(12);
  int looks = 0;
  int simulations = 0;
  for (int trial = 0; trial < 400; ++trial) {
    RandomLevel level(random);
    const LevelDocument a = level.documentAt(folder.path() / "a.json");
    for (int edits = trial % 4 == 0 ? 40 : 3; edits > 0; --edits) level.edit();
    const LevelDocument b = level.documentAt(folder.path() / "b.json");
    CAPTURE(a.text(), b.text());
    REQUIRE(take(game::applyPatch(a, game::makePatch(a, b), "patch")).text() == b.text());
    const LevelDiff changes = game::diff(a, b);
    REQUIRE((changes == LevelDiff{}) == (a.digest() == b.digest()));
    simulations += changes.simulation.empty() ? 0 : 1;
    if (!changes.simulation.empty() || changes.look.empty()) continue;
    ++looks;
    const game::World before = take(game::loadWorld(a));
    const game::World after = take(game::loadWorld(b));
    REQUIRE((before.solids == after.solids && before.spawns == after.spawns));
  }
  CHECK(looks > 40);
  CHECK(simulations > 100);
}

TEST_CASE("a patch is refused for another base, a place that is not there, or a result that is wrong") {
  const LevelDocument base = documentOf(twoBrushes(""));
  const LevelDocument edited = documentOf(twoBrushes(R"("layer": 2)"));
  CHECK(errorOf(game::applyPatch(edited, game::makePatch(base, edited), "p.json")) ==
        Containing{"p.json: line 3, base: it is for a level with the digest \"" + base.digest()});
  const auto errorWith = [&](const std::string& change, const std::string& more = "") {
    return errorOf(game::applyPatch(base,
                                    fmt::format(R"({{"reliefPatch": 1, "base": "{}", {} "changes": [
        {{"op": "add", "path": "/sun", "value": {{}}}}, {}]}})",
                                                base.digest(), more, change),
                                    "p.json"));
  };
  for (const char* path : {"", "x", "/fog/density", "/brushes/3", "/brushes/-1", "/brushes/1x", "/brushes/01",
                           "/relief/0", "/brushes/0/id/a", "/brushes/~2"}) {
    for (const char* operation : {"add", "remove", "replace"})
      CHECK(errorWith(fmt::format(R"({{"op": "{}", "path": "{}", "value": 1}})", operation, path)) ==
            Containing{"line 2, changes[1].path: the level has no place"});
  }
  CHECK(errorWith(R"({"op": "move", "path": "/sun"})") == Containing{"changes[1].op: expected one of"});
  CHECK(errorWith(R"({"op": "add", "path": "/fog"})") == Containing{R"(changes[1]: a change needs)"});
  CHECK(errorWith(R"({"op": "add", "path": "/brushes/1/drawOrder", "value": 200})") ==
        Containing{"level.json: brushes[1].drawOrder: 200 is outside"});
  CHECK(errorWith("", R"("result": "0",)") == Containing{"result: the changes lead to the digest"});
  CHECK(errorOf(game::applyPatch(base, R"({"reliefPatch": 2})", "p")) == Containing{"update Relief"});
  CHECK(errorOf(game::applyPatch(base, base.text(), "p")) == Containing{"not a patch"});
}

TEST_CASE("the stored patch of version 1 applies") {
  const LevelDocument level =
      take(LevelDocument::read(inRepository("tests/samples/levels/version-1-entities.json")));
  const std::filesystem::path file = inRepository("tests/samples/patches/version-1.json");
  CHECK(game::diff(level, take(game::applyPatch(level, take(readFile(file)), file))) ==
        LevelDiff{{"brushes[rug]: drawOrder", "sun: intensity"},
                  {"brushes[step]: added", "entities[prize]: removed"},
                  {"rug"}});
}

TEST_CASE("the pieces of a breach and a duplicate keep all else of their brush") {
  const Warnings warnings;
  LevelDocument level = documentOf(twoBrushes(
      R"("breachable": false)", R"("min": [2, -3, 0], "drawOrder": 5, "image": "a.png", "note": 1)"));
  const LevelDocument before = level;
  CHECK(level.breach({{0, -0.7, -5}, {9, 9, 1.1}}) == 1);
  CHECK(take(level.duplicate("wall", {10, 0, 0})) == "wall-3");
  CHECK(level.text() == Containing{R"("min": [-8, -8, -1]},
    {"id": "wall", "drawOrder": 5, "image": "a.png", "max": [3, 3, 2], "min": [2, -3, 1.1], "note": 1},
    {"id": "wall-3", "drawOrder": 5, "image": "a.png", "max": [13, 3, 2], "min": [12, -3, 1.1], "note": 1},
    {"id": "wall-2", "drawOrder": 5, "image": "a.png", "max": [3, -0.7, 1.1], "min": [2, -3, 0], "note": 1}
  ])"});
  CHECK(level.digest() == take(LevelDocument::parse(level.text(), "")).digest());
  CHECK(before.text() == Containing{R"("min": [2, -3, 0], "note": 1}
  ])"});
  CHECK(errorOf(level.duplicate("door", {})) == Containing{R"(no entry has the id "door")"});
  CHECK(errorOf(level.duplicate("wall", {1e9, 0, 0})) == Containing{"brushes[2].min: 1000000002 is outside"});

  level = documentOf(R"("lights": [{"id": "lamp"}], "brushes": [{"min": [0, 0, 0], "max": [1, 1, 1]}])");
  level.breach({{0, 0, 0}, {1, 1, 1}});
  take(level.duplicate("lamp", {0, 0, 2}));
  CHECK(level.digest() ==
        documentOf(R"("lights": [{"id": "lamp"}, {"id": "lamp-2", "position": [0, 0, 2]}])").digest());
}

TEST_CASE("a level's entities and brushes reach the sim as plain data") {
  const game::World world =
      take(game::loadWorld(inRepository("tests/samples/levels/version-1-entities.json")));
  REQUIRE(world.spawns.size() == 4);
  const sim::Spawn& ramp = world.spawns[1];
  CHECK((ramp.type == "platform" && ramp.name == "ramp" && ramp.size == glm::vec3(3, 1.5f, 0.1f)));
  CHECK(ramp.transform.rotation * sim::kRight == Near(glm::vec3(0, std::sqrt(0.75f), 0.5f)));
  CHECK(world.spawns[2].property("oneWay", false));
  CHECK(world.spawns[2].property("dz", 0.0) == 1.5);
  CHECK(world.spawns[3].property("says", std::string()) == "well done");
  CHECK(world.spawns[3].property("glint", glm::vec3(0)) == glm::vec3(0, 0, 1));
  CHECK(world.spawns[3].transform.scale == glm::vec3(2));
  CHECK(std::ranges::count(world.solids, sim::ColliderKind::OneWay, &sim::Collider::kind) == 1);
  CHECK(std::ranges::count(world.solids, false, &sim::Collider::breachable) == 1);
  CHECK(std::ranges::count(world.solids, sim::kLevelLayer, &sim::Collider::layers) == 3);
}

TEST_CASE("a diff gives the sim each key of a map's layer that shapes its solids") {
  const std::string key =
      GENERATE(R"("collisionLayers": 4)", R"("elevation": 1)", R"("height": 2)", R"("oneWay": true)",
               R"("rise": "+x")", R"("shape": "box")", R"("solid": true)");
  CAPTURE(key);
  const auto levelWithLayer = [](const std::string& keys) {
    return take(LevelDocument::parse(
        R"({"relief": 1, "maps": [{"file": "a.tmx", "layers": {"a": {)" + keys + "}}}]}", "a.json"));
  };
  CHECK_FALSE(game::diff(levelWithLayer(""), levelWithLayer(key)).simulation.empty());
}

TEST_CASE("a move takes water's corners and height with it") {
  LevelDocument level =
      documentOf(R"("water": [{"min": [0, 0], "max": [2, 1]}, {"tiles": "a", "height": 1}])");
  for (const std::size_t index : {std::size_t{0}, std::size_t{1}})
    take(level.move({"water", index}, {1, 2, 3}));
  CHECK(level.text() ==
        documentOf(R"("water": [{"min": [1, 2], "max": [3, 3], "height": 3}, {"tiles": "a", "height": 4}])")
            .text());
}

TEST_CASE("setting null leaves a value out, and adds nothing") {
  const Warnings warnings;
  LevelDocument level = documentOf(R"("brushes": [{"min": [0, 0, 0], "max": [1, 1, 1], "drawOder": 2}])");
  for (const char* pointer : {"/fog/density", "/sun/intensity", "/brushes/0/drawOder"})
    take(level.set(pointer, "null"));
  CHECK(level.text() == documentOf(R"("brushes": [{"min": [0, 0, 0], "max": [1, 1, 1]}])").text());
}

}  // namespace
}  // namespace relief::test
