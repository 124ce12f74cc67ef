#include <relief/core/file.hpp>

#include "sim/siege.hpp"
#include "support/boxes.hpp"

namespace relief::test {
namespace {

using sim::SaveFormat;

std::string storedSave() { return take(readFile(RELIEF_SOURCE_DIR "/tests/samples/saves/version-1.save")); }

template <class Component>
std::string saveWith(const Component& component, std::uint32_t version = 1) {
  sim::Simulation simulation;
  simulation.entities.set(simulation.spawn(), component);
  return take(SaveFormat().add<Component>("hero", version).write(simulation));
}

template <class Component>
Component onlyComponentOf(const sim::Simulation& simulation) {
  return simulation.entities.get<Component>({1, 1});
}

TEST_CASE(
    "the stored save opens with its hash, runs on to the pinned one, and is written as the same bytes") {
  Siege loaded(take(Siege::format().read(storedSave())));
  CHECK(loaded.simulation.tick() == Siege::kSavedAt);
  CHECK(loaded.simulation.hash() == Siege::kSavedHash);
  CHECK(take(SaveFormat::noteOf(storedSave())) == "The siege");
  CHECK(take(Siege::format().write(loaded.simulation, "The siege")) == storedSave());
  loaded.runTo(Siege::kEnd);
  CHECK(loaded.simulation.hash() == Siege::kEndHash);
}

TEST_CASE("a game that is saved and loaded at every seventh tick runs as one that never is") {
  Siege original;
  Siege reloaded;
  for (int tick = 7; tick < Siege::kEnd; tick += 7) {
    original.runTo(tick);
    reloaded.runTo(tick);
    reloaded = Siege(take(Siege::format().read(take(Siege::format().write(reloaded.simulation)))));
    REQUIRE(reloaded.simulation.hash() == original.simulation.hash());
  }
}

// Each edit is chosen by the state's own generator, so two states that differ in anything drift apart.
void editAtRandom(sim::Simulation& simulation) {
  sim::Random& random = simulation.random;
  std::vector<sim::NodeId> nodes;
  for (const sim::NodeId node : simulation.transforms.descendants({})) nodes.push_back(node);
  random.shuffle(std::span(nodes));
  const glm::vec3 place(random.uniform(0, 30), random.uniform(0, 30), 0);
  simulation.transforms.add({place, sim::turnAbout(sim::kUp, place.x)},
                            nodes.empty() ? sim::NodeId{} : nodes[0]);
  if (nodes.size() > 12 && random.chance(0.3f)) simulation.transforms.remove(std::span(nodes).subspan(1, 3));
  if (nodes.size() > 12 && random.chance(0.3f))
    simulation.transforms.setParent(nodes[5], simulation.transforms.add());
  simulation.colliders.breach({place - 0.4f, place + 0.4f});
  if (const auto hit = simulation.colliders.raycast(place + 9.0f, place, {.mask = sim::kBodyLayer})) {
    simulation.colliders.move(hit->collider, {.center = place + sim::kUp});
  } else {
    simulation.colliders.add(
        {{.center = place + sim::kUp}, static_cast<sim::ColliderKind>(random.between(0, 2))});
  }
  if (random.chance(0.5f)) simulation.finishStep();
}

TEST_CASE("a save keeps all that later edits of nodes and colliders depend on") {
  sim::Simulation original;
  original.random = {GENERATE(1U, 2U, 3U)};
  addBlock(original.colliders, {0, 0, -0.1f}, {30, 30, 0.1f});
  sim::Simulation reloaded = original;
  for (int edit = 0; edit < 150; ++edit) {
    editAtRandom(original);
    editAtRandom(reloaded);
    reloaded = take(SaveFormat().read(take(SaveFormat().write(reloaded))));
    REQUIRE(reloaded.hash() == original.hash());
  }
}

TEST_CASE("C arrays, optionals and the ends of each range come back, and count in the hash") {
  struct Hero {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    char name[4];
    std::int64_t least, most;
    std::uint64_t all;
    std::optional<glm::quat> turn, none;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    float grid[2][2];
  };
  const Hero hero{
      "\xe9x", INT64_MIN, INT64_MAX, UINT64_MAX, glm::quat(1, 2, 3, 4), {}, {{-0.0f, 1e-42f}, {3, 4}}};
  const auto back = onlyComponentOf<Hero>(take(SaveFormat().add<Hero>("hero").read(saveWith(hero))));
  CHECK(std::string(back.name) == "\xe9x");
  CHECK(std::tuple(back.least, back.most, back.all) == std::tuple(INT64_MIN, INT64_MAX, UINT64_MAX));
  CHECK((back.turn == glm::quat(1, 2, 3, 4) && !back.none));
  CHECK((std::signbit(back.grid[0][0]) && back.grid[0][1] == 1e-42f && back.grid[1][1] == 4));
  Hero other = hero;
  other.grid[1][1] = 5;
  CHECK(sim::StateHash().add(other).value() != sim::StateHash().add(hero).value());
  other = hero;
  std::swap(other.turn, other.none);
  CHECK(sim::StateHash().add(other).value() != sim::StateHash().add(hero).value());
}

struct FirstHero {
  int health = 0;
  struct {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    std::uint8_t items[2];
  } bag{};
};

TEST_CASE("fields that a game has added keep their defaults, at any depth") {
  struct Hero {
    std::int64_t health = 0;
    struct {
      // NOLINTNEXTLINE(modernize-avoid-c-arrays)
      int items[3] = {-1, -1, -1};
      float weight = 2.5f;
    } bag;
    int mana = 40;
  };
  const auto hero =
      onlyComponentOf<Hero>(take(SaveFormat().add<Hero>("hero", 2).read(saveWith(FirstHero{9, {{4, 5}}}))));
  CHECK(std::tuple(hero.health, hero.bag.items[1], hero.bag.items[2], hero.bag.weight, hero.mana) ==
        std::tuple(9, 5, -1, 2.5f, 40));
}

TEST_CASE("any other change needs an upgrade, and is refused without one") {
  struct Hero {
    float health = 0;
    int first = 0, second = 0;
  };
  const std::string old = saveWith(FirstHero{9, {{4, 5}}});
  SaveFormat format = SaveFormat().add<Hero>("hero", 2);
  CHECK(errorOf(format.read(old, "a.save")) ==
        "a.save: component \"hero\", version 1, field 1: the save has a whole number where the game has a "
        "float");
  format.upgrade<FirstHero>(1, [](const FirstHero& was) {
    return Hero{static_cast<float>(was.health) / 10, was.bag.items[0], was.bag.items[1]};
  });
  CHECK(onlyComponentOf<Hero>(take(format.read(old))).health == 0.9f);
  using Purse = std::array<int, 3>;
  const auto reversed = [](const Purse& was) { return Purse{was[2], was[1], was[0]}; };
  const auto third = SaveFormat().add<Purse>("hero", 4).upgrade<Purse>(3, reversed);
  CHECK(onlyComponentOf<Purse>(take(third.read(saveWith(std::array{500, 2})))) == Purse{0, 2, 500});
  CHECK(errorOf(SaveFormat().add<std::array<int, 1>>("hero").read(saveWith(std::array{1, 2}))) ==
        Containing{"the save has 2 fields or elements where the game has 1"});
  CHECK(errorOf(SaveFormat().add<std::uint8_t>("hero").read(saveWith(256))) == Containing{"does not fit"});
  CHECK(errorOf(SaveFormat().add<unsigned>("hero").read(saveWith(-1))) == Containing{"does not fit"});
}

TEST_CASE("a newer save, an unknown component and an unnamed one are refused with their cause") {
  const auto newer = SaveFormat().add<FirstHero>("hero", 2).read(saveWith(FirstHero{}, 3));
  CHECK(errorOf(newer) == Containing{"reads up to version 2; the save is newer"});
  CHECK(newer.error().code() == ErrorCode::Unsupported);
  CHECK(errorOf(SaveFormat().read(saveWith(FirstHero{}))) == Containing{"no such component"});
  CHECK(take(SaveFormat().retire("hero").read(saveWith(FirstHero{}))).entities.size() == 1);
  std::string bytes = storedSave();
  bytes[8] = 2;
  CHECK(errorOf(Siege::format().read(bytes)) == Containing{"version 2 of the format"});

  const sim::Simulation siege = Siege().simulation;
  CHECK(errorOf(SaveFormat().write(siege)) == Containing{"Keep"});
  CHECK(SaveFormat().read(take(SaveFormat().leaveOut<Siege::Keep>().write(siege))).has_value());
  CHECK(misuseOf([] { return Siege::format().add<int>("keep"); }) == "RepeatedComponent");
  CHECK(misuseOf([] { return SaveFormat().upgrade<int>(1, [](int) { return 1.0f; }); }) == "InvalidUpgrade");
}

TEST_CASE("a save with any byte changed, or cut anywhere, is refused") {
  const std::string whole = saveWith(FirstHero{9, {{4, 5}}});
  const SaveFormat format = SaveFormat().add<FirstHero>("hero");
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string changed = whole;
    changed[place] ^= 4;
    CHECK_FALSE(format.read(changed).has_value());
    CHECK(errorOf(format.read(whole.substr(0, place), "a.save")) ==
          "a.save: the save is damaged: it is cut short");
  }
}

TEST_CASE("a save gets the upgrade for its version, in whatever order the game added them") {
  const auto format = SaveFormat()
                          .add<float>("hero", 3)
                          .upgrade<int>(2, [](int was) { return static_cast<float>(was) / 100; })
                          .upgrade<int>(1, [](int was) { return static_cast<float>(was) / 10; });
  CHECK(onlyComponentOf<float>(take(format.read(saveWith(5, 1)))) == 0.5f);
  CHECK(onlyComponentOf<float>(take(format.read(saveWith(5, 2)))) == 0.05f);
}

}  // namespace
}  // namespace relief::test
