#include <cmath>
#include <limits>
#include <relief/core/file.hpp>
#include <relief/game/replay_file.hpp>

#include "sim/playground.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

TEST_CASE("the stored replay of version 1 plays to its hashes") {
  const sim::Recording recording =
      take(game::readReplay(inRepository("tests/samples/replays/version-1.json")));
  REQUIRE(recording.ticks() == 300);
  Playground playground;
  const auto step = [&](const sim::Controls& controls) { playground.step(controls); };
  CHECK(!sim::replay(recording, step, [&] { return playground.simulation.hash(); }));
}

TEST_CASE("the pinned hash covers each part of the sim, and a copy of a simulation goes on alike") {
  Playground playground;
  sim::Simulation saved;
  for (int tick = 0; tick < Playground::kTicks; ++tick) {
    if (tick == Playground::kTicks - 100) saved = playground.simulation;
    playground.step(Playground::scriptAt(tick));
  }
  const Playground::Tally tally = playground.tally();
  for (const int count :
       {tally.triggers, tally.pairs, tally.hits, tally.paths, tally.breaches, tally.carried, tally.onSlopes})
    CHECK(count > 2);
  playground.simulation = saved;
  for (int tick = Playground::kTicks - 100; tick < Playground::kTicks; ++tick)
    playground.step(Playground::scriptAt(tick));
  CHECK(playground.simulation.hash() == Playground::kHash);
}

TEST_CASE("a replay file gives back every bit") {
  using Limits = std::numeric_limits<float>;
  sim::Recording recording = sim::Recording::startingFrom(~0ULL);
  recording.add({{0.1f, Limits::max(), Limits::denorm_min(), 7.038531e-26f, 0, 0, -0.0f}, ~0U}, 1);
  recording.add({}, 2);
  const Folder folder;
  take(game::writeReplay(folder.path() / "run", recording));
  const sim::Recording read = take(game::readReplay(folder.path() / "run"));
  REQUIRE(read == recording);
  CHECK(std::signbit(read.changes[0].controls.axes[6]));
  take(game::writeReplay(folder.path() / "run", {}));
  CHECK(take(game::readReplay(folder.path() / "run")).ticks() == 0);
}

TEST_CASE("a wrong replay is refused with its place and cause") {
  for (const auto& [members, message] :
       {std::pair{R"("checks": [{"tick": 3, "hash": "12"}])", R"(checks[0].hash: it needs a "hash" of 16)"},
        {R"("changes": [{"tick": 2}, {"tick": 2}])", "changes[1].tick: it must be later"},
        {R"("changes": [{"tick": 0.5}])", R"(changes[0].tick: it needs "tick", a whole number)"},
        {R"("changes": [{"tick": 0, "axes": [1e39]}])", "changes[0].axes[0]: 1e+39 is outside"},
        {R"("changes": [{"tick": 0, "axes": [1, 2, 3, 4, 5, 6, 7, 8, 9]}])", "there are at most 8"},
        {R"("changes": [{"tick": 0}])", R"(the last of its "checks" must come after)"}})
    CHECK(errorOf(game::readReplay(Folder().write(
              "run", std::string(R"({"reliefReplay": 1, )") + members + "}"))) == Containing{message});
  CHECK(errorOf(game::readReplay(Folder().write("run", R"({"reliefReplay": 2})"))) ==
        Containing{"update Relief"});
}

}  // namespace
}  // namespace relief::test
