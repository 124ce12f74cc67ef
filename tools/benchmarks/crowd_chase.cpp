#include "crowd_chase.hpp"

#include <algorithm>
#include <relief/sim/crowd.hpp>

#include "sim_sides.hpp"

namespace relief::bench {
namespace {

constexpr std::size_t kChasers = 5000;
constexpr float kChaseStep = 1.0f / 60;

// A town of 100 by 100 units has 64 houses, and a terrace with stairs.
struct ChaseTown {
  ChaseTown() {
    const auto addBlock = [this](glm::vec3 min, glm::vec3 max) {
      colliders.add({.box = sim::obbOf({min, max}), .layers = sim::kLevelLayer});
    };
    addBlock({-50, -50, -1}, {50, 50, 0});
    for (int i = 0; i < 64; ++i) {
      const glm::vec3 corner(((i % 8) * 12) - 44, ((i / 8) * 12) - 44, 0);
      addBlock(corner, corner + glm::vec3(4, 4, 3));
    }
    for (const float step : {1.0f, 2.0f, 3.0f})
      addBlock({step - 4, step - 4, 0}, {4 - step, 4 - step, step / 4});
    Dice dice;
    std::vector<sim::ColliderId> inTheWay;
    while (starts.size() < kChasers) {
      const glm::vec3 place(48 * dice.number(), 48 * dice.number(), 0);
      colliders.findOverlaps({.center = place + glm::vec3(0, 0, 0.6f)}, inTheWay);
      if (inTheWay.empty()) starts.push_back(place);
    }
  }

  [[nodiscard]] glm::vec3 target() const {
    return {1.5f * sim::directionOf(static_cast<float>(tick) / 30), 1};
  }

  // Both sides must have brought their agents about as far towards the target.
  [[nodiscard]] std::vector<float> progressOf(const auto& walkers) const {
    double sum = 0;
    for (std::size_t i = 0; i < kChasers; ++i)
      sum += glm::length(starts[i]) - glm::length(walkers[i].position);
    return {
        static_cast<float>(sum / kChasers / (sim::Agent{}.speed * kChaseStep * static_cast<float>(tick)))};
  }

  sim::Colliders colliders;
  std::vector<glm::vec3> starts;
  std::size_t tick = 0;
};

struct FieldChase {
  explicit FieldChase(const ChaseTown& town) {
    for (const glm::vec3 start : town.starts) agents.push_back({start});
    field.aim(town.colliders, {}, town.target());
  }

  void step(const ChaseTown& town) {
    field.aim(town.colliders, {}, town.target());
    field.steer(town.colliders, agents);
    crowd.move(town.colliders, {}, agents, kChaseStep);
  }

  std::vector<sim::Agent> agents;
  sim::FlowField field;
  sim::Crowd crowd;
};

// Each finds a new path once a second, in turn, with one finder that knows the ground. They avoid nobody.
struct PathChase {
  explicit PathChase(const ChaseTown& town) : paths(kChasers) {
    for (const glm::vec3 start : town.starts) walkers.push_back({.position = start});
    for (std::size_t i = 0; i < kChasers; ++i) plan(town, i);
  }

  void plan(const ChaseTown& town, std::size_t i) {
    paths[i] = finder.find(town.colliders, walkers[i], town.target()).points;
    std::ranges::reverse(paths[i]);
  }

  void step(const ChaseTown& town) {
    const float stride = sim::Agent{}.speed * kChaseStep;
    for (std::size_t i = 0; i < kChasers; ++i) {
      if (i % 60 == town.tick % 60) plan(town, i);
      if (paths[i].empty()) continue;
      const glm::vec2 way = paths[i].back() - walkers[i].position;
      if (glm::length(way) <= stride) paths[i].pop_back();
      sim::moveCharacter(town.colliders, walkers[i],
                         {way * (stride / std::max(glm::length(way), stride)), -stride});
    }
  }

  std::vector<sim::Character> walkers;
  std::vector<std::vector<glm::vec3>> paths;
  sim::PathFinder finder;
};

}  // namespace

std::vector<std::string> timeCrowdChase(int steps) {
  ChaseTown town;
  FieldChase byField(town);
  PathChase byPaths(town);
  Contest contest{"crowd-chase", steps, [&] { ++town.tick; }};
  contest.drawsFrame = false;
  contest.takesMean = true;
  contest.sameAnswer = 0.25f;
  contest.entrants.push_back({"Relief", computingSide([&] { byField.step(town); },
                                                      [&] { return town.progressOf(byField.agents); })});
  contest.entrants.push_back(
      {"a path each",
       computingSide([&] { byPaths.step(town); }, [&] { return town.progressOf(byPaths.walkers); })});
  return hold(std::move(contest));
}

}  // namespace relief::bench
