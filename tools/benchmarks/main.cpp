// The benchmarks: each one's workload, and the sides that draw it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/window.hpp>

#include "../relief/options.hpp"
#include "crowd_chase.hpp"
#include "large_map.hpp"
#include "look_costs.hpp"
#include "millions.hpp"
#include "sandbox_start.hpp"
#include "sim_sides.hpp"
#include "skinning.hpp"
#include "streaming.hpp"
#include "web_sides.hpp"

namespace relief::bench {
namespace {

using Rows = std::vector<std::string>;

struct Options {
  std::optional<render::GlPath> path;
  bool alone = false, drawsAlone = false;
  std::optional<int> frames;
  std::filesystem::path web;  // See timeInBrowser().
};

Rows againstLibraries(Contest contest, Workload workload, const Options& options) {
  contest.advance = [&] { workload.advance(); };
  contest.drawsFrame = workload.drawsFrame;
  contest.samePicture = {.levels = 3};  // each library rounds each blend to 8 bits in its own way
  if (workload.drawsFrame) {
    contest.entrants.push_back({"Relief", reliefSide(workload, options.path)});
  } else {
    contest.entrants.push_back({"Relief", gpuProfileSide(workload, options.path)});
    if (!options.alone)
      contest.entrants.push_back({"Relief", reliefSide(workload, options.path), "on this driver's own path"});
  }
  if (options.drawsAlone) return hold(std::move(contest));
#ifdef RELIEF_HAS_PEERS
  for (const auto& [name, make] : {std::pair{"SFML", &sfmlSide}, {"SDL2", &sdlSide}}) {
    for (const Batching batching : {Batching::First, Batching::Second})
      contest.entrants.push_back({name, make(workload, batching)});
  }
#endif
  return hold(std::move(contest));
}

Rows keptSprites(Contest contest, const Options& options) {
  contest.advance = [] {};
  contest.samePicture = {.levels = 0};
  contest.entrants.push_back({"Relief", keptSide(true, options.path)});
  contest.entrants.push_back({"2,000 alone", keptSide(false, options.path)});
  return hold(std::move(contest));
}

template <bool SunMoves>
Rows shadowPan(Contest contest, const Options& options) {
  LitWorkload town = sunlitTown();
  contest.advance = [&] { town.advance(); };
  contest.takesMean = true;
  contest.samePicture = {.levels = 0};
  if (SunMoves) {
    town.sunDegreesPerFrame = 0.01;  // That is a day of ten minutes.
    // The two maps' texels are turned against each other, which shows along the edges of shadows.
    contest.samePicture = {.levels = 16, .pixels = kPicture.x * kPicture.y / 100};
  }
  contest.entrants.push_back({"Relief", litReliefSide(town, options.path, LitTiming::CachedShadows)});
  if (!options.alone)
    contest.entrants.push_back({"no cache", litReliefSide(town, options.path, LitTiming::RedrawnShadows)});
  return hold(std::move(contest));
}

Rows litFrame(Contest contest, const Options& options) {
  LitWorkload town = busyTown();
  contest.advance = [&] { town.advance(); };
  // The two soften a shadow's edge, and fade a light, each in its own way.
  contest.samePicture = {.levels = 16, .pixels = kPicture.x * kPicture.y / 20};
  contest.entrants.push_back({"Relief", litReliefSide(town, options.path, LitTiming::WholeFrame)});
  if (options.drawsAlone) return hold(std::move(contest));
  for (const Batching batching : {Batching::First, Batching::Second})
    contest.entrants.push_back({"Godot 3", godotSide(town, GodotRenderer::Gles3, batching)});
  for (const Batching batching : {Batching::First, Batching::Second}) {
    contest.entrants.push_back(
        {"GLES2", godotSide(town, GodotRenderer::Gles2, batching),
         "Godot's lighter renderer, which adds light in gamma and so draws another picture"});
  }
  return hold(std::move(contest));
}

template <PointTiming Timing>
Rows particles(Contest contest, const Options& options) {
  PointWorkload workload = fountain();
  contest.advance = [&] { workload.advance(); };
  contest.samePicture = {.levels = 6};
  contest.entrants.push_back({"Relief", pointReliefSide(workload, options.path, Timing)});
  if (!options.drawsAlone) contest.entrants.push_back({"LOVE", loveSide(workload, Timing)});
  return hold(std::move(contest));
}

template <PointTiming Timing>
Rows splats(Contest contest, const Options& options) {
  PointWorkload workload = splatField();
  contest.advance = [&] { workload.advance(); };
  contest.samePicture = {.levels = 0};
  contest.entrants.push_back({"Relief", pointReliefSide(workload, options.path, Timing)});
  if (!options.alone && Timing == PointTiming::Sort)
    contest.entrants.push_back({"std::sort", stdSortSide(workload)});
  return hold(std::move(contest));
}

struct Benchmark {
  std::string name;
  int frames;
  std::function<Rows(Contest, const Options&)> run;
};

std::vector<Benchmark> allBenchmarks() {
  const auto flat = [](auto workload) {
    return [=](Contest contest, const Options& options) {
      return againstLibraries(std::move(contest), workload(), options);
    };
  };
  const auto computed = [](auto enter, auto... settings) {
    return [=](Contest contest, const Options& options) {
      enter(contest, settings..., options.alone);
      return hold(std::move(contest));
    };
  };
  const auto inBrowser = [](WebScene scene) {
    return [=](Contest contest, const Options& options) {
      return timeInBrowser(std::move(contest), scene, options.web, options.alone);
    };
  };
  const auto byItself = [](auto time) {
    return [=](Contest contest, const Options& options) { return time(std::move(contest), options.path); };
  };
  const auto scaling = [](const Contest& contest, const Options&) {
    reportScaling(contest.frames);
    return Rows();
  };
  const auto largeMap = [](const Contest& contest, const Options& options) {
    reportLargeMap(contest.frames, options.path);
    return Rows();
  };
  const auto assetMemory = [](const Contest&, const Options& options) {
    reportAssetMemory(options.path);
    return Rows();
  };
  return {
      {"sprites-frame", 61, flat([] { return movingSprites(10'000, true); })},
      {"sprites-cpu", 61, flat([] { return movingSprites(100'000, false); })},
      {"crowd-frame", 21, flat([] { return movingSprites(100'000, true); })},
      {"sprites-kept", 121, keptSprites},
      {"tilemap-frame", 121, flat(tallTileMap)},
      {"shadow-pan", 121, shadowPan<false>},
      {"day-cycle", 241, shadowPan<true>},
      {"lit-frame", 41, litFrame},
      {"look-costs", 61,
       [](const Contest& contest, const Options& options) {
         return timeLooks(contest.frames, options.path);
       }},
      {"skinning", 41,
       [](const Contest& contest, const Options& options) {
         return timeSkinning(contest.frames, options.path);
       }},
      {"particles-update", 121, particles<PointTiming::Update>},
      {"particles-frame", 11, particles<PointTiming::WholeFrame>},
      {"splat-sort", 41, splats<PointTiming::Sort>},
      {"splat-frame", 11, splats<PointTiming::WholeFrame>},
      {"splat-levels", 5, byItself(timeSplatLevels)},
      {"kept-million", 9, byItself(timeKeptMillion)},
      {"three-millions", 5, byItself(timeThreeMillions)},
      {"web-sprites", 41, inBrowser(WebScene::Sprites)},
      {"web-lit", 21, inBrowser(WebScene::Town)},
      {"web-splats", 11, inBrowser(WebScene::Splats)},
      {"obb-batch", 31, computed(enterBoxTests, Pairs::AllAtOnce)},
      {"obb-single", 31, computed(enterBoxTests, Pairs::OneByOne)},
      {"broad-phase", 21, computed(enterBroadPhases)},
      {"transforms", 41, computed(enterHierarchies)},
      {"crowd-chase", 121,
       [](const Contest& contest, const Options&) { return timeCrowdChase(contest.frames); }},
      {"large-map", 121, largeMap},
      {"stream-walk", 0, [](const Contest&, const Options& options) { return timeStreamWalk(options.path); }},
      {"asset-memory", 0, assetMemory},
      {"sandbox-start", 1, [](const Contest&, const Options&) { return timeSandboxStart(); }},
      {"scaling", 7, scaling}};
}

// The peers that draw need a display, and a virtual one gives them no GPU.
void leaveOutPeers(Options& options, bool displayIsVirtual) {
#ifndef RELIEF_HAS_PEERS
  fmt::print("The peers' libraries are not installed, so Relief runs alone.\n");
  options.alone = true;
#endif
  const bool hasGpu = !orThrow(game::Headless::create(options.path)).device().isSoftware();
  options.drawsAlone = options.alone || !game::Window::hasDisplay() || (displayIsVirtual && hasGpu);
  if (options.drawsAlone && !options.alone)
    fmt::print("No display has Relief's driver, so the peers that draw are left out.\n");
}

int run(int argc, const char* const* argv) {
  const std::vector<Benchmark> benchmarks = allBenchmarks();
  std::vector<std::string> known;
  std::ranges::transform(benchmarks, std::back_inserter(known), &Benchmark::name);

  CLI::App app("Times Relief beside its peers. Prints medians, with the quartiles.", "tools/bench");
  std::vector<std::string> names;
  std::string json;
  Options options;
  app.add_option("NAME", names, "Left out: all")->check(CLI::IsMember(known));
  app.add_option("--json", json, "Also write the medians here")->type_name("FILE");
  app.add_flag("--alone", options.alone, "Leave the peers out: for a profile");
  app.add_option("--frames", options.frames, "How many frames to time")->check(CLI::Range(1, 100000));
  bool displayIsVirtual = false;
  app.add_flag("--virtual-display", displayIsVirtual)->group("");
  app.add_option("--web", options.web)->group("");
  cli::addGlOption(app, options.path);
  if (const auto status = cli::parse(app, argc, argv)) return *status;
  leaveOutPeers(options, displayIsVirtual);

  std::vector<std::string> rows;
  for (const Benchmark& benchmark : benchmarks) {
    if (names.empty() || std::ranges::find(names, benchmark.name) != names.end()) {
      std::ranges::move(benchmark.run({benchmark.name, options.frames.value_or(benchmark.frames)}, options),
                        std::back_inserter(rows));
    }
  }
  if (!json.empty()) orThrow(writeFile(json, fmt::format("[\n  {}\n]\n", fmt::join(rows, ",\n  "))));
  return 0;
}

}  // namespace
}  // namespace relief::bench

int main(int argc, char** argv) { return relief::cli::guarded(relief::bench::run, argc, argv); }
