#include <relief/sim/path_finder.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

// Walks it as a game would, and returns how far that was.
float followPath(const Colliders& colliders, Character& walker, const Path& path) {
  float length = 0;
  for (const glm::vec3 point : path.points) {
    for (int step = 0; step < 2000 && glm::distance(glm::vec2(point), glm::vec2(walker.position)) > 1e-3f;
         ++step) {
      const glm::vec2 way = point - walker.position;
      length += glm::length(
          moveCharacter(colliders, walker, {way * std::min(1.0f, 0.06f / glm::length(way)), -0.2f})
              .travelled);
    }
  }
  moveCharacter(colliders, walker, {0, 0, -9});
  return length;
}

// A bridge 2 high along y = 0 to 1, with stairs at its west end.
Colliders bridgeOverGround() {
  Colliders colliders;
  addBlock(colliders, {-12, -6, -1}, {12, 6, 0});
  addBlock(colliders, {0, 0, 1.8f}, {10, 1, 2});
  for (int step = 0; step < 8; ++step)
    addBlock(colliders, {-4 + (0.5 * step), 0, 0}, {0, 1, 0.25 * (step + 1)});
  return colliders;
}

TEST_CASE("a path is straight in the open, and takes the short way round a wall") {
  Colliders colliders;
  addBlock(colliders, {-20, -20, -1}, {20, 20, 0});
  PathFinder finder;
  Character walker{.position = {0.2f, 0.3f, 0}};
  CHECK(finder.find(colliders, walker, {7.7f, 3.1f, 0}).points.size() == 1);
  addBlock(colliders, {3, -9, 0}, {4, 4, 2});
  const Path path = finder.find(colliders, walker, {7.5f, 0.3f, 0});
  CHECK(path.reachesGoal);
  CHECK(followPath(colliders, walker, path) == Near(11.95, 0.01));  // by the cells (2, 4) and (4, 4)
  CHECK(walker.position == Near(glm::vec3(7.5f, 0.3f, 0), 2e-3));
  colliders.breach({{2, 0, 0}, {5, 1, 1.5}});
  CHECK(followPath(colliders, walker, finder.find(colliders, walker, {0.5f, 0.5f, 0})) == Near(7.0, 0.1));
}

TEST_CASE("one cell has a place under a bridge and one on it, and a path between them takes the stairs") {
  const Colliders colliders = bridgeOverGround();
  PathFinder finder;
  Character walker{.position = {6.5f, -3, 0}};
  CHECK(followPath(colliders, walker, finder.find(colliders, walker, {6.5f, 0.5f, 0})) == Near(3.5, 0.01));
  CHECK(followPath(colliders, walker, finder.find(colliders, walker, {6.5f, 0.5f, 2})) > 20);
  CHECK(walker.position == Near(glm::vec3(6.5f, 0.5f, 2), 2e-3));
  for (const float drop : {0.0f, 2.0f}) {
    Character jumper = walker;
    const float length =
        followPath(colliders, jumper, finder.find(colliders, jumper, {6.5f, -3, 0}, {.maxDrop = drop}));
    CHECK((drop > 0 ? length < 6 : length > 15));
    CHECK(jumper.position == Near(glm::vec3(6.5f, -3, 0), 2e-3));
  }
}

TEST_CASE("a path keeps to the character's size, and ends as near as it can to what it cannot reach") {
  Colliders colliders;
  addBlock(colliders, {-5, -5, -1}, {9, 5, 0});
  addBlock(colliders, {3, -5, 0}, {4, 5, 3});
  colliders.breach({{2, 0, 0}, {5, 1, 1.3}});
  PathFinder finder;
  CHECK(finder.find(colliders, {}, {7, 0, 0}).reachesGoal);
  for (const glm::vec3 size : {glm::vec3(1.1f, 1.1f, 1), {0.5f, 0.5f, 1.4f}}) {
    const Path path = finder.find(colliders, {.size = size}, {7, 0.5f, 0});
    CHECK(!path.reachesGoal);
    CHECK(path.points.at(path.points.size() - 1) == Near(glm::vec3(size.x > 1 ? 1.5f : 2.5f, 0.5f, 0)));
  }
  Colliders flat(CollisionSpace::PlaneXY);
  addBlock(flat, {3, -2, 50}, {4, 2, 51});
  Character walker;
  CHECK(followPath(flat, walker, finder.find(flat, walker, {7, 0, 0})) > 8);
  CHECK(glm::vec2(walker.position) == Near(glm::vec2(7, 0), 2e-3));
}

TEST_CASE("a path keeps clear of pits, starts where a fall ends, and stops short of a wall at its goal") {
  Random random(13);
  PathFinder finder;
  int reached = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Colliders colliders;
    for (int cell = 0; cell < 100; ++cell) {
      const glm::vec3 corner(cell % 10, glm::floor(static_cast<float>(cell) / 10), -1);
      if (cell % 99 == 0 || !random.oneIn(5)) addBlock(colliders, corner, corner + 1.0f);
    }
    addBlock(colliders, {10, 0, 0}, {11, 11, 2});
    Character walker{.position = {0.5f, 0.5f, 0.6f}};
    const Path path = finder.find(colliders, walker, {9.9f, 9.5f, 0});
    moveCharacter(colliders, walker, -kUp);
    followPath(colliders, walker, path);
    reached += path.reachesGoal ? 1 : 0;
    CAPTURE(trial);
    CHECK(walker.position.z == Near(0.0));
    if (path.reachesGoal) CHECK(walker.position == Near(glm::vec3(9.75f, 9.5f, 0), 5e-3));
  }
  CHECK(reached > 30);
}

TEST_CASE("a path does not depend on what was asked before, and can be walked") {
  Random random(9);
  Colliders colliders = bridgeOverGround();
  addRamp(colliders, {0, -4, 0}, 20, 6);
  for (int i = 0; i < 25; ++i) {
    const glm::vec3 corner = random.inside({-11, 1.5f, 0}, {11, 5, 0});
    addBlock(colliders, corner, corner + random.inside({0.1f, 0.1f, 0.1f}, {1.5f, 1.5f, 1.2f}));
  }
  PathFinder used;
  Character walker{.position = {-8, -3, 0}};
  int reached = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const glm::vec3 above = random.inside({-11, -5, 9}, {11, 5, 9});
    const glm::vec3 goal = colliders.raycast(above, above - kUp * 20.0f).value_or(Hit{}).position;
    const Path path = used.find(colliders, walker, goal);
    CHECK(path.points == PathFinder().find(colliders, walker, goal).points);
    followPath(colliders, walker, path);
    CAPTURE(trial);
    if (!path.points.empty()) REQUIRE(walker.position == Near(path.points.back(), 5e-3));
    reached += path.reachesGoal ? 1 : 0;
  }
  CHECK(reached > 35);
}

TEST_CASE("a path takes stairs whose treads are shorter than a stride, if it is told of them") {
  Colliders colliders;
  addBlock(colliders, {-6, -4, -1}, {8, 4, 0});
  for (int step = 0; step < 10; ++step) addBlock(colliders, {0.2 * step, 0, 0}, {5, 1, 0.2 * (step + 1)});
  const glm::vec3 low(-2.5f, 0.5f, 0);
  const glm::vec3 high(4.5f, 0.5f, 2);
  PathFinder finder;
  CHECK(!finder.find(colliders, {.position = low}, high).reachesGoal);
  CHECK(finder.find(colliders, {.position = low}, high, {.shortestTread = 0.2f}).reachesGoal);
  CHECK(finder.find(colliders, {.position = high}, low, {.shortestTread = 0.2f}).reachesGoal);
}

}  // namespace
}  // namespace relief::test
