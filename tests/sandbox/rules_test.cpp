#include "../../sandbox/rules/rules.hpp"

#include <relief/game/level_document.hpp>
#include <relief/game/replay_file.hpp>
#include <relief/game/world.hpp>

#include "../../sandbox/tactics/battle.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace sandbox;

Course courseWith(const std::string& entities, bool sideOn = false) {
  Course course = Course::of(take(game::loadWorld(
      take(game::LevelDocument::parse(R"({"relief": 1, "entities": [)" + entities + "]}", "level.json")))));
  course.sideOn = sideOn;
  return course;
}

struct Played {
  Rules rules;
  float highest = 0;

  [[nodiscard]] const Hero& hero() const { return rules.simulation().entities.get<Hero>(rules.hero()); }
  [[nodiscard]] int tally(std::string_view kind) const {
    return tallyOf(rules.simulation().entities, kindNamed(kind));
  }
  void hold(const Wish& wish, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      rules.step(wish.controls());
      highest = std::max(highest, hero().body.position.z);
    }
  }
};

TEST_CASE("each scene's play-through ends its last errand, with the hashes that were recorded") {
  for (const std::string scene : {"village", "diorama", "platformer"}) {
    CAPTURE(scene);
    const Warnings warnings;
    Rules rules(Course::of(take(game::loadWorld(inRepository("assets") / scene / (scene + ".json")))));
    const sim::Recording recording =
        take(game::readReplay(inRepository("tests/sandbox") / (scene + ".json")));
    CHECK(!sim::replay(
        recording, [&](const sim::Controls& controls) { rules.step(controls); },
        [&] { return rules.simulation().hash(); }));
    CHECK(rules.course().errands.size() >= 2);
    CHECK(rules.simulation().entities.get<Story>(rules.hero()).errand == rules.course().errands.size());
    CHECK(warnings.text.empty());
  }
}

TEST_CASE("a lamp waits for what it needs, and an edit keeps what was done") {
  const std::string entities = R"({"type": "lamp", "position": [3, 0, 0], "properties": {"needs": "ember"}},
    {"type": "pickup", "position": [6, 0, 0], "properties": {"kind": "ember"}})";
  Played played{Rules(courseWith(entities))};
  played.hold({.direction = {1, 0}}, 100);
  CHECK((played.tally("ember") == 1 && played.tally("lamp") == 0));
  played.hold({.direction = {-1, 0}}, 100);
  CHECK(played.tally("lamp") == 1);
  played.rules.change(courseWith(R"({"type": "coin", "position": [0, 9, 0]},)" + entities));
  CHECK((played.tally("ember") == 1 && played.tally("lamp") == 1));
}

TEST_CASE("a held jump is 3.3 high and a tap is lower; a foe is squashed from above and else is a fall") {
  for (const auto& [ticks, height] : {std::pair(60, 3.3f), {1, 1.4f}}) {
    Played played{Rules(courseWith("", true))};
    played.hold({}, 2);
    played.hold({.jump = true}, ticks);
    played.hold({}, 60);
    CHECK(played.highest == Near(height, 0.15));
  }
  Played played{Rules(courseWith(R"({"type": "foe", "position": [5.3, 0, 0]})", true))};
  played.hold({.direction = {1, 0}}, 48);
  CHECK(played.hero().fell > 0);
  played.hold({.goal = glm::vec3(0)}, 30);
  played.hold({.direction = {1, 0}, .jump = true}, 55);
  CHECK(played.tally("foe") == 1);
  CHECK(played.hero().riseSpeed > 0);
}

TEST_CASE("in tactics the chief speaks however he is woken, and nobody acts twice for it") {
  const auto unit = [](const std::string& kind, const std::string& at) {
    return R"({"type": "unit", "position": [)" + at + R"(, 0], "properties": {"kind": ")" + kind + "\"}}";
  };
  const sim::Collider floor{.box = {.center = {0, 0, -0.5f}, .halfExtents = {20, 20, 0.5f}},
                            .layers = sim::kLevelLayer};
  const auto after = [&](const std::string& foes, std::initializer_list<glm::ivec2> orders) {
    tactics::Battle battle(
        std::span(&floor, 1),
        courseWith(unit("knight", "0.5, 0.5") + "," + unit("ranger", "0.5, 1.5") + "," + foes).spawns);
    while (battle.campaign().line) battle.nextLine();
    for (const glm::ivec2 cell : orders) {
      battle.order(cell);
      for (int tick = 0; tick < 200; ++tick) battle.step();
    }
    CHECK(battle.campaign().line.has_value());
    while (battle.campaign().line) battle.nextLine();
    CHECK(!battle.unit(battle.campaign().selected).hasActed);
  };
  after(unit("chief", "6.5, 0.5"), {{6, 0}});
  after(unit("slime", "5.5, 0.5") + "," + unit("chief", "9.5, 0.5"), {{0, -1}, {5, 0}});
}

}  // namespace
}  // namespace relief::test
