// Times Relief beside its peers. The sides take turns, frame by frame, so that a busy machine slows them
// alike.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/golden.hpp>

#include "../relief/options.hpp"
#include "side.hpp"

namespace relief::bench {
namespace {

constexpr int kWarmUpFrames = 3;
// Each library rounds each blend to 8 bits in its own way.
constexpr game::Tolerance kSamePicture{.levels = 3};

struct Benchmark {
  std::string name;
  std::function<Workload()> workload;
  int frames;
};

struct Options {
  std::optional<render::GlPath> path;
  bool alone = false;
  std::optional<int> frames;
};

struct Entrant {
  std::string name;
  std::unique_ptr<Side> side;
  std::vector<double> milliseconds;

  [[nodiscard]] double quantile(double share) const {
    std::vector<double> sorted = milliseconds;
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
  }
  [[nodiscard]] double median() const { return quantile(0.5); }
  [[nodiscard]] std::string figures() const {
    return fmt::format("{:7.2f} ms ({:.2f} to {:.2f})", median(), quantile(0.25), quantile(0.75));
  }
};

void timeFrame(Entrant& entrant, bool drawsFrame) {
  entrant.side->enter();
  const auto start = std::chrono::steady_clock::now();
  entrant.side->prepare();
  if (drawsFrame) entrant.side->finish();
  entrant.milliseconds.push_back(
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  if (!drawsFrame) entrant.side->abandon();
  entrant.side->leave();
}

void expectSameWork(const std::string& benchmark, std::vector<Entrant>& entrants) {
  Pixels ours;
  std::string ourDriver;
  for (Entrant& entrant : entrants) {
    entrant.side->enter();
    const Pixels picture = entrant.side->picture();
    const std::string driver = entrant.side->driver();
    entrant.side->leave();
    if (ourDriver.empty()) std::tie(ours, ourDriver) = std::tie(picture, driver);
    const game::Comparison comparison = game::comparePictures(ours, picture, kSamePicture);
    if (!comparison.matches) {
      throw std::runtime_error(
          fmt::format("{}: {} draws another picture: {}", benchmark, entrant.name, comparison.summary));
    }
    if (driver != ourDriver) {
      throw std::runtime_error(
          fmt::format("{} runs on {} and Relief on {}, so their times cannot be compared", entrant.name,
                      driver, ourDriver));
    }
  }
  fmt::print("{}, on {}\n", benchmark, ourDriver);
}

// Returns a row of JSON for each peer.
std::vector<std::string> measure(const Benchmark& benchmark, const Options& options) {
  Workload workload = benchmark.workload();
  std::vector<Entrant> entrants;
  entrants.push_back({"Relief", reliefSide(workload, options.path)});
  if (!options.alone) {
    for (const auto& [name, make] : {std::pair{"SFML", &sfmlSide}, {"SDL2", &sdlSide}}) {
      for (const Batching batching : {Batching::First, Batching::Second})
        entrants.push_back({name, make(workload, batching)});
    }
  }
  const std::size_t peersEnd = entrants.size();
  if (!workload.drawsFrame && !options.alone)
    entrants.push_back({"Relief", croppingReliefSide(workload, options.path)});

  for (int frame = -kWarmUpFrames; frame < options.frames.value_or(benchmark.frames); ++frame) {
    workload.advance();
    for (Entrant& entrant : entrants) {
      if (frame == 0) entrant.milliseconds.clear();
      timeFrame(entrant, workload.drawsFrame);
    }
  }
  expectSameWork(benchmark.name, entrants);

  const Entrant& ours = entrants.front();
  fmt::print("  Relief {}\n", ours.figures());
  std::vector<std::string> rows;
  for (std::size_t i = 1; i < peersEnd; i += 2) {
    const Entrant& peer = entrants[entrants[i].median() <= entrants[i + 1].median() ? i : i + 1];
    fmt::print("  {:6} {}  Relief is {:.2f} times as fast\n", peer.name, peer.figures(),
               peer.median() / ours.median());
    rows.push_back(fmt::format(R"({{"name": "{}", "peer": "{}", "oursMs": {:.3f}, "peerMs": {:.3f}}})",
                               benchmark.name, peer.name, ours.median(), peer.median()));
  }
  if (entrants.size() > peersEnd)
    fmt::print("  Relief {}  with the cropping that spares a software driver most of its drawing\n",
               entrants.back().figures());
  for (Entrant& entrant : entrants) {
    entrant.side->enter();
    entrant.side.reset();
  }
  return rows;
}

int run(int argc, const char* const* argv) {
  const std::vector<Benchmark> benchmarks{{"sprites-frame", [] { return movingSprites(10'000, true); }, 61},
                                          {"sprites-cpu", [] { return movingSprites(100'000, false); }, 61},
                                          {"tilemap-frame", tallTileMap, 121}};
  std::vector<std::string> known;
  std::ranges::transform(benchmarks, std::back_inserter(known), &Benchmark::name);

  CLI::App app("Times Relief beside its peers. Prints medians, with the quartiles.", "tools/bench");
  std::vector<std::string> names;
  std::string json;
  Options options;
  app.add_option("NAME", names, "Left out: all")->check(CLI::IsMember(known));
  app.add_option("--json", json, "Also write the medians here")->type_name("FILE");
  app.add_flag("--alone", options.alone, "Leave the peers out: for a profile, or a machine with no display");
  app.add_option("--frames", options.frames, "How many frames to time")->check(CLI::Range(1, 100000));
  cli::addGlOption(app, options.path);
  if (const auto status = cli::parse(app, argc, argv)) return *status;

  std::vector<std::string> rows;
  for (const Benchmark& benchmark : benchmarks) {
    if (names.empty() || std::ranges::find(names, benchmark.name) != names.end()) {
      std::ranges::move(measure(benchmark, options), std::back_inserter(rows));
    }
  }
  if (!json.empty()) orThrow(writeFile(json, fmt::format("[\n  {}\n]\n", fmt::join(rows, ",\n  "))));
  return 0;
}

}  // namespace
}  // namespace relief::bench

int main(int argc, char** argv) { return relief::cli::guarded(relief::bench::run, argc, argv); }
