// The same work at two sizes, turn and turn about.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <relief/core/file.hpp>
#include <relief/game/app.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>
#include <relief/sim/character.hpp>
#include <relief/sim/simulation.hpp>

#include "memory.hpp"
#include "sim_sides.hpp"

namespace relief::bench {
namespace {

// Milliseconds by the name of a step, in the order of their first turn.
class Stopwatch {
 public:
  void time(const std::string& name, const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    note(name, "ms", taken.count());
  }
  void note(const std::string& name, const std::string& unit, double amount) {
    const auto known = std::ranges::find(steps, name, &Step::name);
    (known != steps.end() ? *known : steps.emplace_back(Step{name, unit})).times.push_back(amount);
  }

  struct Step {
    std::string name, unit;
    std::vector<double> times;

    double median() {
      std::ranges::sort(times);
      return times[times.size() / 2];
    }
  };
  std::vector<Step> steps;
};

void timeNodes(Stopwatch& watch, std::size_t count) {
  Dice dice;
  sim::Hierarchy nodes;
  std::vector<sim::NodeId> ids;
  const auto addAll = [&] {
    ids.clear();
    for (std::size_t i = 0; i < count; ++i)
      ids.push_back(
          nodes.add({dice.vector()}, i % 100 == 0 ? sim::NodeId{} : ids[i - 1 - dice.below(i % 100)]));
  };
  watch.time("nodes: add and bake", [&] {
    addAll();
    nodes.bake();
  });
  watch.time("nodes: re-parent, sort and bake", [&] {
    for (std::size_t i = 0; i + 100 < count; i += 200) nodes.setParent(ids[i], ids[i + 150]);
    nodes.bake();
  });
  watch.time("nodes: remove all at once", [&] { nodes.remove(ids); });
  addAll();
  watch.time("nodes: remove all one by one", [&] {
    for (const sim::NodeId id : ids) nodes.remove(id);
  });
}

void timeBodies(Stopwatch& watch, std::size_t count) {
  Dice dice;
  sim::Simulation simulation;
  const float room = 2 * std::sqrt(static_cast<float>(count));
  std::vector<sim::EntityId> ids;
  watch.time("bodies: spawn", [&] {
    for (std::size_t i = 0; i < count; ++i) {
      ids.push_back(simulation.spawn({dice.vector() * glm::vec3(room, room, 1), dice.turn()}));
      simulation.attach(ids.back(),
                        {.kind = i % 10 == 0 ? sim::ColliderKind::Trigger : sim::ColliderKind::Solid});
    }
  });
  sim::Snapshot snapshot;
  const auto step = [&] {
    for (const sim::EntityId id : ids) {
      const sim::NodeId node = simulation.node(id);
      simulation.transforms.setLocalPosition(node,
                                             simulation.transforms.local(node).position + dice.vector());
    }
    simulation.finishStep();
    simulation.colliders.findPairs();
    simulation.capture(snapshot);
  };
  step();
  watch.time("bodies: move, collide, snapshot", step);
  watch.time("bodies: destroy all", [&] {
    for (const sim::EntityId id : ids) simulation.destroy(id);
  });
}

void timeBrushes(Stopwatch& watch, std::size_t count) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(count)));
  std::string text = R"({"relief": 1, "brushes": [)";
  for (std::size_t i = 0; i < count; ++i)
    text += fmt::format(R"({{"id": "b{}", "min": [{}, {}, 0], "max": [{}, {}, {}]}},)", i, i % side, i / side,
                        (i % side) + 1, (i / side) + 1, 1 + (i % 3));
  std::optional<game::LevelDocument> level;
  std::optional<game::World> world;
  watch.time("brushes: read and save", [&] {
    text = level.emplace(orThrow(game::LevelDocument::parse(text + "]}", "level.json"))).text();
  });
  watch.time("brushes: move 100, keeping undo", [&] {
    std::vector<game::LevelDocument> steps{*level};
    for (std::size_t i = 0; i < 100; ++i)
      orThrow(steps.emplace_back(steps.back()).move({"brushes", i * count / 100}, {0, 0, 1}));
  });
  watch.time("brushes: load", [&] { world.emplace(orThrow(game::loadWorld(*level))); });
  sim::Colliders colliders;
  const sim::Block trench{{0, 0.5, 0.5},
                          {1e6, static_cast<double>(side) / 10, 0.75}};  // through a tenth of them
  watch.time("brushes: collide and breach", [&] {
    for (const sim::Collider& solid : world->solids) colliders.add(solid);
    colliders.breach(trench);
    world->breach(trench);
  });
  watch.time("brushes: breach, diff and patch", [&] {
    game::LevelDocument breached = *level;
    breached.breach(trench);
    static_cast<void>(game::diff(*level, breached));
    orThrow(game::applyPatch(*level, game::makePatch(*level, breached), "patch.json"));
  });
}

// The slab reaches `half` units from the origin. Each round has other holes, or the processor would learn the
// branches of the smaller job by heart.
void timeSlab(Stopwatch& watch, std::string_view name, std::size_t count, float half,
              bool isDiagonal = false) {
  Dice dice(watch.steps.empty() ? 0 : watch.steps.front().times.size());
  std::vector<sim::Block> holes;
  for (std::size_t i = 0; i < count; ++i) {
    const double along = half * ((2.0 * static_cast<double>(i) / static_cast<double>(count)) - 1);
    const glm::dvec3 corner =
        isDiagonal ? glm::vec3(along, along, 0) : dice.vector() * glm::vec3(half, half, 0);
    holes.push_back({corner, corner + 1.0});
  }
  game::World world = orThrow(game::loadWorld(orThrow(game::LevelDocument::parse(
      fmt::format(R"({{"relief": 1, "brushes": [{{"min": [{0}, {0}, 0], "max": [{1}, {1}, 1]}}]}})", -half,
                  half + 1),
      "level.json"))));
  sim::Colliders colliders;
  colliders.add(world.solids.front());
  watch.time(fmt::format("holes, {}: collider", name), [&] {
    for (const sim::Block& hole : holes) colliders.breach(hole);
  });
  watch.time(fmt::format("holes, {}: brush", name), [&] {
    for (const sim::Block& hole : holes) world.breach(hole);
  });
  watch.note(fmt::format("holes, {}: pieces", name), "pcs", static_cast<double>(colliders.size()));
}

void timeHoles(Stopwatch& watch, std::size_t count) {
  timeSlab(watch, "same slab", count, 100);
  timeSlab(watch, "same density", count, std::sqrt(static_cast<float>(count)));
  timeSlab(watch, "a diagonal", count, static_cast<float>(count), true);
}

void timePile(Stopwatch& watch, std::size_t count) {
  for (const bool blocks : {false, true}) {
    sim::Colliders colliders;
    colliders.add({.box = sim::obbOf({{-99, -99, -1}, {99, 99, 0}}), .layers = sim::kLevelLayer});
    std::vector<sim::Character> pile(count);
    for (sim::Character& one : pile)
      one.blockedBy = {blocks ? sim::kAllLayers : sim::kLevelLayer,
                       colliders.add({.box = one.box(), .mask = 4})};
    if (!blocks) watch.time("pile: pairs that masks rule out", [&] { colliders.findPairs(); });
    watch.time(blocks ? "pile: move, blocking each other" : "pile: move through each other", [&] {
      for (sim::Character& one : pile) {
        moveCharacter(colliders, one, {0.05f, 0, -0.1f});
        colliders.move(one.blockedBy.ignored, one.box());
      }
    });
  }
}

// Three layers of the demo's tiles, and an object to every hundred cells.
std::string mapOfCells(std::size_t count) {
  Dice dice;
  const std::size_t height = count / 256;
  std::string text =
      fmt::format(R"(<map orientation="isometric" width="256" height="{}" tilewidth="64" tileheight="32">)"
                  R"(<tileset firstgid="1" source="{}hamlet/ground.tsx"/>)",
                  height, game::asset("").generic_string());
  for (const std::size_t oneIn : {1, 4, 16}) {
    text += fmt::format(R"(<layer name="{}"><data encoding="csv">)", oneIn == 16 ? "collision" : "ground");
    for (std::size_t i = 0; i < 256 * height; ++i)
      text += fmt::format("{}{}", i > 0 ? "," : "", dice.below(oneIn) == 0 ? 1 + dice.below(16) : 0);
    text += "</data></layer>";
  }
  text += "<objectgroup>";
  for (std::size_t i = 0; i < count / 100; ++i)
    text += fmt::format(R"(<object gid="1" x="{}" y="{}"/>)", dice.below(8192), dice.below(32 * height));
  return text + "</objectgroup></map>";
}

void timeMap(Stopwatch& watch, std::size_t count) {
  const std::filesystem::path file = std::filesystem::temp_directory_path() / "relief-scaling.tmx";
  orThrow(writeFile(file, mapOfCells(count)));
  megabytesGrown();
  watch.time("cells: load a map", [&] { orThrow(game::loadWorld(file, game::MapOrder::Placed)); });
  watch.note("cells: the most memory for that", "MB", megabytesGrown());
  std::filesystem::remove(file);
}

}  // namespace

void reportScaling(int rounds) {
  fmt::print("scaling\n");
  for (const auto& [work, count] : {std::pair{&timeNodes, 100'000U},
                                    {&timeBodies, 10'000U},
                                    {&timeBrushes, 10'000U},
                                    {&timeHoles, 50U},
                                    {&timeHoles, 1000U},
                                    {&timePile, 1000U},
                                    {&timeMap, 65'536U}}) {
    Stopwatch few;
    Stopwatch many;
    for (int round = 0; round < rounds; ++round) {
      work(few, count);
      work(many, std::size_t{10} * count);
    }
    for (std::size_t i = 0; Stopwatch::Step & step : few.steps) {
      const double longer = many.steps[i++].median();
      fmt::print("  {:32} {:8.2f} {} for {}, and {:.1f} times that for ten times as many\n", step.name,
                 step.median(), step.unit, count, longer / step.median());
    }
  }
}

}  // namespace relief::bench
