// The choice of a resolution, on machines that are modelled by the length of a frame.
#include "app/resolution_governor.hpp"

#include <functional>
#include <map>

#include "support/test.hpp"

namespace relief::test {
namespace {

using Machine = std::function<double(double)>;  // It takes the share of the pixels, and returns seconds.

// Returns the share of a minute that is spent at each resolution.
std::map<float, double> playMinute(game::ResolutionGovernor& governor, const Machine& machine) {
  std::map<float, double> shares;
  for (double time = 0; time < 60;) {
    const double seconds = machine(std::pow(governor.resolution(), 2));
    shares[governor.resolution()] += seconds / 60;
    governor.addFrame(seconds);
    time += seconds;
  }
  return shares;
}

Machine underVsync(double fixed, double ofPixels) {
  return [=](double pixels) { return std::ceil(60 * (fixed + (ofPixels * pixels))) / 60; };
}

TEST_CASE("a slow driver settles on the highest resolution that holds the rate, and recovers when it can") {
  game::ResolutionGovernor governor(60, 0.25f);
  CHECK(playMinute(governor, underVsync(0.002, 0.030))[0.625f] > 0.85);
  CHECK(playMinute(governor, underVsync(0.002, 0.030))[0.625f] > 0.97);
  playMinute(governor, underVsync(0.002, 0.005));
  CHECK(playMinute(governor, underVsync(0.002, 0.005))[1] > 0.99);

  governor = game::ResolutionGovernor(25, 0.5f);
  CHECK(playMinute(governor, [](double pixels) { return 0.010 + (0.050 * pixels); })[0.75f] > 0.85);
  CHECK(playMinute(governor, [](double pixels) { return 0.5 * pixels; })[0.5f] > 0.9);
}

TEST_CASE("a game that is slow for another reason stays sharp, and a stall changes nothing") {
  game::ResolutionGovernor governor(60, 0.5f);
  playMinute(governor, [](double) { return 0.040; });
  CHECK(playMinute(governor, [](double) { return 0.040; })[1] > 0.95);

  governor = game::ResolutionGovernor(60, 0.5f);
  CHECK(playMinute(governor, [frame = 0](double) mutable {
          return ++frame % 50 == 0 ? 0.7 : 1 / 59.9;
        }).size() == 1);
}

TEST_CASE("a queue of frames that misses every sixth refresh counts as slow") {
  game::ResolutionGovernor governor(60, 0.5f);
  const Machine queued = [owed = 0.0](double pixels) mutable {
    owed += std::max(1.2 * pixels, 1.0);
    const double refreshes = std::floor(owed);
    owed -= refreshes;
    return refreshes / 60;
  };
  CHECK(playMinute(governor, queued)[0.875f] > 0.85);
}

TEST_CASE("a display that is slower than the target blurs once at most, whatever came before") {
  const Machine at30 = [](double) { return 1.0 / 30; };
  game::ResolutionGovernor governor(60, 0.5f);
  if (GENERATE(false, true)) CHECK(playMinute(governor, underVsync(0.002, 0.100))[0.5f] > 0.9);
  playMinute(governor, at30);
  playMinute(governor, at30);
  for (int minute = 0; minute < 3; ++minute) CHECK(playMinute(governor, at30)[1] == Near(1.0, 0.001));
  CHECK(playMinute(governor, underVsync(0.002, 0.050))[0.5f] > 0.8);
}

TEST_CASE("a game whose processor is slow and uneven is sharp for most of the time") {
  for (unsigned seed = 0; seed < 50; ++seed) {
    Random random(seed);
    game::ResolutionGovernor governor(60, 0.5f);
    const Machine uneven = [&](double) { return 0.030 * random.between(0.85f, 1.15f); };
    playMinute(governor, uneven);
    CAPTURE(seed);
    CHECK(playMinute(governor, uneven)[1] > 0.9);
  }
}

TEST_CASE("pixel art, which has only whole zooms, settles too") {
  game::ResolutionGovernor governor(30, 0.5f);
  const Machine machine = [](double pixels) { return pixels > 0.26 ? 0.05 : 1.0 / 60; };
  playMinute(governor, machine);
  CHECK(playMinute(governor, machine)[0.5f] > 0.9);
}

}  // namespace
}  // namespace relief::test
