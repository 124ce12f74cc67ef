#include "contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <numeric>
#include <random>
#include <relief/render/image_file.hpp>

namespace relief::bench {
namespace {

double quantile(const Entrant& entrant, double share) {
  std::vector<double> sorted = entrant.milliseconds;
  std::ranges::sort(sorted);
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

void timeFrame(Entrant& entrant, bool drawsFrame) {
  entrant.side->enter();
  const auto start = std::chrono::steady_clock::now();
  entrant.side->prepare();
  if (drawsFrame) entrant.side->finish();
  const std::chrono::duration<double, std::milli> whole = std::chrono::steady_clock::now() - start;
  entrant.milliseconds.push_back(entrant.side->ownMilliseconds().value_or(whole.count()));
  if (!drawsFrame) entrant.side->abandon();
  entrant.side->leave();
}

void expectSameWork(const std::string& benchmark, std::vector<Entrant>& entrants, game::Tolerance tolerance) {
  Pixels ours;
  std::string ourDriver;
  for (Entrant& entrant : entrants) {
    entrant.side->enter();
    const Pixels picture = entrant.side->picture();
    const std::string driver = entrant.side->driver();
    entrant.side->leave();
    if (ourDriver.empty()) std::tie(ours, ourDriver) = std::tie(picture, driver);
    const game::Comparison comparison = game::comparePictures(ours, picture, tolerance);
    if (!comparison.matches && (entrant.aside.empty() || entrant.name == entrants.front().name)) {
      const std::string stem = std::filesystem::temp_directory_path() / benchmark;
      orThrow(render::writePng(stem + "-ours.png", ours));
      orThrow(render::writePng(stem + "-peer.png", picture));
      throw std::runtime_error(fmt::format("{}: {} draws another picture: {}; see {}-*.png", benchmark,
                                           entrant.name, comparison.summary, stem));
    }
    if (!driver.empty() && driver != ourDriver) {
      throw std::runtime_error(
          fmt::format("{} runs on {} and Relief on {}, so their times cannot be compared", entrant.name,
                      driver, ourDriver));
    }
  }
  fmt::print("{}, on {}\n", benchmark, ourDriver);
}

void expectSameAnswers(const Contest& contest, const std::vector<float>& ours) {
  for (const Entrant& entrant : contest.entrants) {
    const auto isNear = [&](float a, float b) { return std::abs(a - b) <= contest.sameAnswer; };
    if (!std::ranges::equal(ours, entrant.side->answer(), isNear))
      throw std::runtime_error(fmt::format("{}: {} finds another answer", contest.name, entrant.name));
  }
  fmt::print("{}\n", contest.name);
}

class ComputingSide final : public Side {
 public:
  ComputingSide(std::function<void()> work, std::function<std::vector<float>()> answer)
      : work_(std::move(work)), answer_(std::move(answer)) {}
  void enter() override {}
  void leave() override {}
  void prepare() override { work_(); }
  void finish() override {}
  Pixels picture() override { return {}; }
  std::vector<float> answer() override { return answer_(); }
  std::string driver() override { return ""; }

 private:
  std::function<void()> work_;
  std::function<std::vector<float>()> answer_;
};

std::vector<std::string> report(const Contest& contest) {
  const auto timeOf = [&](const Entrant& entrant) {
    const std::vector<double>& times = entrant.milliseconds;
    return contest.takesMean ? std::reduce(times.begin(), times.end()) / static_cast<double>(times.size())
                             : quantile(entrant, 0.5);
  };
  const double ours = timeOf(contest.entrants.front());
  std::vector<std::string> rows;
  for (const Entrant& entrant : contest.entrants) {
    const auto beats = [&](const Entrant& other) {
      return other.name == entrant.name && other.aside == entrant.aside && timeOf(other) < timeOf(entrant);
    };
    if (std::ranges::any_of(contest.entrants, beats)) continue;
    const bool isPeer = entrant.name != contest.entrants.front().name && entrant.aside.empty();
    fmt::print(
        "  {:12} {:8.3f} ms ({:.3f} to {:.3f})  {}\n", entrant.name, timeOf(entrant), quantile(entrant, 0.25),
        quantile(entrant, 0.75),
        isPeer ? fmt::format("Relief is {:.2f} times as fast", timeOf(entrant) / ours) : entrant.aside);
    if (contest.showsCosts && !entrant.aside.empty())
      fmt::print("    It takes {:.2f} times as long.\n", timeOf(entrant) / ours);
    if (const std::string remark = entrant.side->remark(); !remark.empty()) fmt::print("    {}\n", remark);
    if (isPeer) {
      rows.push_back(fmt::format(R"({{"name": "{}", "peer": "{}", "oursMs": {:.3f}, "peerMs": {:.3f}}})",
                                 contest.name, entrant.name, ours, timeOf(entrant)));
    }
  }
  if (rows.empty())
    rows.push_back(fmt::format(R"({{"name": "{}", "peer": null, "oursMs": {:.3f}, "peerMs": null}})",
                               contest.name, ours));
  return rows;
}

// In frames of their own, since timing a pass makes it wait.
void reportPasses(Contest& contest) {
  constexpr int kFrames = 9;
  Entrant& ours = contest.entrants.front();
  const render::FrameStats* stats = ours.side->stats(true);
  if (stats == nullptr) return;
  std::vector<render::PassStats> sums(stats->passes.size());
  for (int frame = 0; frame < kFrames; ++frame) {
    contest.advance();
    timeFrame(ours, true);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i].milliseconds += stats->passes[i].milliseconds / kFrames;
      sums[i].gpuMilliseconds += stats->passes[i].gpuMilliseconds / kFrames;
    }
  }
  fmt::print("  its passes, and by the GPU's clock:");
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i].milliseconds > 0.1)
      fmt::print(" {} {:.2f} ({:.2f})", stats->passes[i].name, sums[i].milliseconds, sums[i].gpuMilliseconds);
  }
  fmt::print("\n");
}

}  // namespace

std::unique_ptr<Side> computingSide(std::function<void()> work, std::function<std::vector<float>()> answer) {
  return std::make_unique<ComputingSide>(std::move(work), std::move(answer));
}

std::vector<std::string> hold(Contest contest) {
  // A side can leave work behind that slows the next one, so their order changes from frame to frame.
  std::vector<std::reference_wrapper<Entrant>> turns(contest.entrants.begin(), contest.entrants.end());
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run is to have the same orders
  for (int frame = -contest.warmUpFrames; frame < contest.frames; ++frame) {
    contest.advance();
    std::ranges::shuffle(turns, random);
    for (Entrant& entrant : turns) {
      if (frame == 0) {
        entrant.milliseconds.clear();
        entrant.side->startTiming();
      }
      timeFrame(entrant, contest.drawsFrame);
    }
  }
  if (const std::vector<float> ours = contest.entrants.front().side->answer(); !ours.empty()) {
    expectSameAnswers(contest, ours);
  } else {
    expectSameWork(contest.name, contest.entrants, contest.samePicture);
  }
  std::vector<std::string> rows = report(contest);
  reportPasses(contest);
  for (Entrant& entrant : contest.entrants) {
    entrant.side->enter();
    entrant.side.reset();
  }
  return rows;
}

}  // namespace relief::bench
