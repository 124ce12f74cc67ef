#include <algorithm>
#include <relief/sim/crowd.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

struct Chase {
  void run(glm::vec3 goal, int ticks, float seconds = 1.0f / 60) {
    for (int tick = 0; tick < ticks; ++tick) {
      field.aim(colliders, body, goal, settings);
      field.steer(colliders, agents);
      crowd.move(colliders, body, agents, seconds, settings);
    }
  }
  void fill(glm::vec3 corner, int columns, int rows) {
    for (int i = 0; i < columns * rows; ++i)
      agents.push_back({corner + 0.6f * glm::vec3(i % columns, i / columns, 0)});
  }
  [[nodiscard]] float leastGap() const {
    std::vector<sim::Agent> sorted = agents;
    std::ranges::sort(sorted, {}, [](const sim::Agent& agent) { return agent.position.x; });
    float least = 1;
    for (auto a = sorted.begin(); a != sorted.end(); ++a) {
      for (auto b = a + 1; b != sorted.end() && b->position.x - a->position.x < least; ++b) {
        if (std::abs(a->position.z - b->position.z) < body.size.z)
          least = std::min(least, glm::distance(glm::vec2(a->position), glm::vec2(b->position)));
      }
    }
    return least;
  }
  [[nodiscard]] std::ptrdiff_t countNear(glm::vec3 place, float reach) const {
    return std::ranges::count_if(
        agents, [&](const sim::Agent& it) { return glm::distance(it.position, place) < reach; });
  }

  sim::Colliders colliders;
  sim::Character body;
  sim::PathSettings settings{.maxCells = 65536};
  std::vector<sim::Agent> agents;
  sim::FlowField field;
  sim::Crowd crowd;
};

constexpr float kLeastGap = 0.5f * sim::Crowd::kClosest * 0.99f;

TEST_CASE("5,000 agents gather round one target without piling up") {
  Chase chase;
  addBlock(chase.colliders, {-30, -30, -1}, {30, 30, 0});
  chase.fill({-21, -21, 0}, 71, 71);
  chase.agents.resize(5000);
  for (int round = 0; round < 5; ++round) {
    chase.run({0.3f, 0.2f, 0}, 80);
    CHECK(chase.leastGap() >= kLeastGap);
  }
  CHECK(chase.countNear({0.3f, 0.2f, 0}, 18.6f) > 3800);  // Packed in hexagons, all 5,000 would just fit.
}

TEST_CASE("a heap with nowhere to go spreads out, and one very fast agent crowds nobody") {
  Chase chase;
  addBlock(chase.colliders, {-30, -30, -1}, {30, 30, 0});
  chase.agents.assign(100, {{0.5f, 0.5f, 0}});
  for (int tick = 0; tick < 600; ++tick)
    chase.crowd.move(chase.colliders, chase.body, chase.agents, 1.0f / 60);
  CHECK(chase.leastGap() >= kLeastGap);
  CHECK(chase.countNear({0.5f, 0.5f, 0}, 6) == 100);
  chase.fill({8, -6, 0}, 15, 20);
  chase.agents.push_back({.position = {-25, -25, 0}, .speed = 120});
  chase.run({5, 0, 0}, 120);
  CHECK(chase.leastGap() >= kLeastGap);
}

TEST_CASE("an agent stays where it is teleported to") {
  sim::Simulation simulation;
  addBlock(simulation.colliders, {-30, -30, -1}, {30, 30, 0});
  const sim::EntityId entity = simulation.spawn();
  simulation.entities.set<sim::Agent>(entity);
  simulation.teleport(entity, {10, 10, 1});
  sim::Crowd crowd;
  for (int tick = 0; tick < 20; ++tick) crowd.move(simulation, {}, 1.0f / 60);
  CHECK(simulation.entities.get<sim::Agent>(entity).position == Near(glm::vec3(10, 10, 0), 0.01f));
}

TEST_CASE("a crowd passes a door of one cell, and none goes through the wall") {
  Chase chase;
  addBlock(chase.colliders, {-20, -12, -1}, {20, 12, 0});
  addBlock(chase.colliders, {0.2f, -12, 0}, {0.3f, 0, 2});
  addBlock(chase.colliders, {0.2f, 1, 0}, {0.3f, 12, 2});
  chase.fill({-7, -3, 0}, 10, 10);
  for (int tick = 0; tick < 1800; ++tick) {
    chase.run({12, -6, 0}, 1);
    const auto isInWall = [](const sim::Agent& it) {
      return std::abs(it.position.x - 0.25f) < 0.29f && std::abs(it.position.y - 0.5f) > 0.26f;
    };
    REQUIRE(std::ranges::none_of(chase.agents, isInWall));
  }
  CHECK(chase.countNear({12, -6, 0}, 8) == 100);  // They queue on the side from which they came.
  CHECK(chase.leastGap() >= kLeastGap);
}

TEST_CASE("no crowd jams a narrow door for good, at any mixture of speeds and rate of steps") {
  for (int seed = 0; seed < 16; ++seed) {
    Random random(seed);
    Chase chase;
    const float near = random.between(0, 1);
    const float far = near + random.between(0.1f, 2);
    addBlock(chase.colliders, {-9, -6, -1}, {40, 6, 0});
    addBlock(chase.colliders, {near, -6, 0}, {far, random.between(-0.2f, 0.2f), 2});
    addBlock(chase.colliders, {near, random.between(0.8f, 1.2f), 0}, {far, 6, 2});
    chase.fill({-5, -2, 0}, 5, 8);
    for (sim::Agent& agent : chase.agents) agent.speed = random.between(2, 7);
    const int rate = 10 * (1 + (seed % 3));
    chase.run({35.5f, 0.5f, 0}, 45 * rate, 1.0f / static_cast<float>(rate));
    CAPTURE(seed);
    CHECK(std::ranges::all_of(chase.agents, [&](const sim::Agent& it) { return it.position.x > far; }));
    CHECK(chase.leastGap() >= kLeastGap);
  }
}

TEST_CASE("an agent gets within its reach of any goal that a path leads to, among crates off the grid") {
  int trips = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Chase chase;
    addBlock(chase.colliders, {-10, -10, -1}, {10, 10, 0});
    for (int i = 0; i < 6; ++i) {
      const glm::vec3 low = random.inside({-5, -5, 0}, {3, 3, 0});
      const glm::vec3 size(random.between(0.1f, 3), random.between(0.1f, 3), 0.25 * (1 + random.below(5)));
      addBlock(chase.colliders, low, low + size);
    }
    for (int trip = 0; trip < 4; ++trip) {
      const glm::vec3 start = random.inside({-8, -8, 0}, {-6, 8, 0});
      const glm::vec3 goal = random.inside({-5, -5, 0}, {6, 6, 0});
      std::vector<sim::ColliderId> crates;
      chase.colliders.findOverlaps(sim::Character{.position = goal + (0.01f * sim::kUp)}.box(), crates);
      if (!crates.empty() || !sim::PathFinder().find(chase.colliders, {.position = start}, goal).reachesGoal)
        continue;
      chase.agents = {{start}};
      chase.run(goal, 300, 1.0f / 30);
      CAPTURE(seed, trip);
      CHECK(chase.countNear(goal, 0.7f) == 1);
      ++trips;
    }
  }
  CHECK(trips > 150);
}

TEST_CASE("an agent with a long reach stops that far from its goal") {
  Chase chase;
  addBlock(chase.colliders, {-12, -6, -1}, {12, 6, 0});
  chase.agents = {{.position = {-10.5f, 0.5f, 0}, .reach = 5}};
  chase.run({0.9f, 0.5f, 0}, 300);
  CHECK(chase.agents[0].position.x == Near(-4.1f, 0.06));
}

TEST_CASE("agents that drop off a ledge onto each other spread out") {
  Chase chase;
  chase.settings.maxDrop = 3;
  addBlock(chase.colliders, {-12, -8, -1}, {12, 8, 0});
  addBlock(chase.colliders, {-12, -8, 0}, {0, 8, 2});
  chase.fill({-7, -3, 2}, 8, 10);
  chase.run({1.5f, 0.5f, 0}, 900);
  CHECK(std::ranges::all_of(chase.agents, [](const sim::Agent& it) { return it.position.z < 0.1f; }));
  CHECK(chase.leastGap() >= kLeastGap);
}

TEST_CASE("agents under a bridge take its stairs, and come down by a drop only if they may") {
  Chase chase;
  addBlock(chase.colliders, {-12, -6, -1}, {12, 6, 0});
  addBlock(chase.colliders, {0, 0, 1.8f}, {10, 2, 2});
  for (int step = 0; step < 8; ++step)
    addBlock(chase.colliders, {-4 + (0.5 * step), 0, 0}, {0, 2, 0.25 * (step + 1)});
  chase.fill({6, -1, 0}, 4, 5);
  chase.run({8.5f, 1, 2}, 900);
  CHECK(std::ranges::all_of(chase.agents,
                            [](const sim::Agent& it) { return it.position.z == Near(2.0f, 0.01); }));
  CHECK(chase.countNear({8.5f, 1, 2}, 4) == 20);
  chase.run({8.5f, -3, 0}, 1);
  CHECK(chase.agents[0].distance > 20);
  chase.settings.maxDrop = 2;
  chase.run({8.5f, -3, 0}, 240);
  CHECK(chase.countNear({8.5f, -3, 0}, 2.5f) == 20);
}

TEST_CASE("a field leads up a ramp, and off a ledge that cannot be climbed from the goal") {
  Chase chase;
  addBlock(chase.colliders, {-8, -8, -1}, {16, 8, 0});
  addRamp(chase.colliders, {0, 0, 0}, 30, 4);
  addBlock(chase.colliders, {3.464f, -1, 0}, {7, 1, 2});
  addBlock(chase.colliders, {10, 3, 0}, {13, 6, 1.5f});
  chase.agents = {{{5, -4, 0}}, {{11.5f, 4.5f, 1.5f}}};
  chase.run({6, 0, 2}, 400);
  CHECK(chase.countNear({6, 0, 2}, 0.7f) == 1);
  CHECK(std::isinf(chase.agents[1].distance));
  chase.settings.maxDrop = 1.5f;
  chase.run({6, 0, 2}, 600);
  CHECK(chase.countNear({6, 0, 2}, 1.2f) == 2);
}

TEST_CASE("agents on one spot spread out, with no ground needed in the plane") {
  Chase chase{sim::Colliders(sim::CollisionSpace::PlaneXY)};
  addBlock(chase.colliders, {3, -4, 0}, {4, 4, 1});
  chase.settings.maxCells = 2000;
  chase.agents.assign(200, {{0, 0, 5}});
  chase.run({12, 0, 0}, 1500);
  CHECK(chase.leastGap() >= kLeastGap);
  CHECK(chase.countNear({12, 0, 5}, 8) == 200);
  chase.agents[0].position.x = NAN;
  CHECK(misuseOf([&] { chase.crowd.move(chase.colliders, chase.body, chase.agents, 0.1f); }) ==
        "InvalidAgent");
}

TEST_CASE("after any change a kept field and path finder answer as new ones do") {
  Random random(GENERATE(1, 2, 3));
  Chase kept;
  sim::PathFinder finder;
  addBlock(kept.colliders, {-14, -14, -1}, {14, 14, 0});
  std::vector<sim::ColliderId> crates;
  const auto anywhere = [&] { return random.inside({-12, -12, 0}, {12, 12, 0}); };
  for (int change = 0; change < 40; ++change) {
    const sim::Obb box = turnedBox(anywhere(), sim::turnAbout(sim::kUp, random.between(0, 3)),
                                   random.inside(glm::vec3(0.1f), {3, 1, 1}));
    if (crates.size() < 8 || random.oneIn(3)) {
      crates.push_back(kept.colliders.add({.box = box, .layers = sim::kLevelLayer}));
    } else if (random.oneIn(2)) {
      kept.colliders.move(crates[random.below(crates.size())], box);
    } else {
      kept.colliders.remove(crates.back());
      crates.pop_back();
    }
    Chase fresh{kept.colliders};
    kept.agents.clear();
    for (int i = 0; i < 60; ++i) kept.agents.push_back({anywhere()});
    fresh.agents = kept.agents;
    kept.run({13.5f, 13.5f, 0}, 2);
    fresh.run({13.5f, 13.5f, 0}, 2);
    REQUIRE(sim::StateHash().add(kept.agents).value() == sim::StateHash().add(fresh.agents).value());
    const sim::Character walker{.position = anywhere()};
    const glm::vec3 goal = anywhere();
    REQUIRE(finder.find(kept.colliders, walker, goal).points ==
            sim::PathFinder().find(kept.colliders, walker, goal).points);
  }
}

TEST_CASE("a moved collider makes a path finder forget only the ground near it") {
  sim::Colliders colliders;
  addBlock(colliders, {-40, -40, -1}, {40, 40, 0});
  addBlock(colliders, {0, -15, 0}, {1, 15, 2});
  const sim::ColliderId crate = addBlock(colliders, {30, 30, 0}, {31, 31, 1});
  sim::PathFinder finder;
  const auto cellsTried = [&] {
    CHECK(finder.find(colliders, {.position = {-10, 0, 0}}, {10, 0, 0}).reachesGoal);
    return finder.cellsTried();
  };
  CHECK(cellsTried() > 300);
  colliders.move(crate, {.center = {30, 20, 0.5f}});
  CHECK(cellsTried() == 0);
  colliders.move(crate, {.center = {-5.5f, 0.5f, 0.5f}});
  CHECK(cellsTried() == Near(60, 25));
}

TEST_CASE("a field that is aimed again with more cells leads from farther away") {
  Chase chase;
  addBlock(chase.colliders, {-12, -6, -1}, {12, 6, 0});
  addBlock(chase.colliders, {-5, -4, 0}, {-4, 4, 2});
  chase.agents = {{{-10.5f, 0.5f, 0}}};
  const glm::vec3 goal(8.5f, 0.5f, 0);
  chase.settings.maxCells = 9;
  chase.run(goal, 200, 1.0f / 30);
  CHECK(chase.countNear(goal, 1) == 0);
  chase.settings.maxCells = 4096;
  chase.run(goal, 400, 1.0f / 30);
  CHECK(chase.countNear(goal, 1) == 1);
}

}  // namespace
}  // namespace relief::test
