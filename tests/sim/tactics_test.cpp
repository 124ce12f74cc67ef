// Ranges, sight, random numbers and easing.
#include <algorithm>
#include <numeric>
#include <relief/sim/easing.hpp>
#include <relief/sim/move_range.hpp>
#include <relief/sim/random.hpp>
#include <relief/sim/sight.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

TEST_CASE("a range is a diamond in the open, goes round walls, and pays each cell's weight") {
  sim::Colliders colliders;
  addBlock(colliders, {-9, -9, -1}, {9, 9, 0});
  const sim::Character unit{.position = {0.5f, 0.5f, 0}};
  sim::MoveRange range;
  CHECK(range.find(colliders, unit, 3).size() == 25);
  CHECK(range.find(colliders, unit, 1.5f, {.diagonals = true}).size() == 9);
  addBlock(colliders, {1, -1, 0}, {2, 2, 2});
  range.find(colliders, unit, 6);
  CHECK(range.at({1.5f, 0.5f, 0}) == nullptr);
  CHECK(range.at({2.9f, 0.1f, 0})->cost == 6);
  CHECK(range.pathTo({2.5f, 0.5f, 0}).points.size() == 6);
  CHECK_FALSE(range.pathTo({3.5f, 0.5f, 0}).reachesGoal);
  range.find(colliders, unit, 5, {.weightAt = [](glm::vec3 place) {
               if (place.y > 1) return INFINITY;
               return place.x < 0 ? 2.0f : 1.0f;
             }});
  CHECK(range.at({0.5f, 1.5f, 0}) == nullptr);
  CHECK(range.at({-1.5f, -0.5f, 0})->cost == 5);
}

TEST_CASE("a kept range answers as a new one does, once a one-way ledge has come to rest") {
  sim::Colliders colliders;
  addBlock(colliders, {-8, -8, -1}, {8, 8, 0});
  const float from = GENERATE(-1.0f, 0.0f, 3.0f);
  sim::Obb ledge{.center = {3, 0, from - 0.05f}, .halfExtents = {1, 1, 0.05f}};
  const sim::ColliderId id =
      colliders.add({.box = ledge, .kind = sim::ColliderKind::OneWay, .layers = sim::kLevelLayer});
  const sim::Character hero{.position = {0.5f, 0.5f, 0}};
  ledge.center.z = 0.55f;
  colliders.move(id, ledge);
  sim::MoveRange kept;
  for (int step = 0; step < 4; ++step) {
    CHECK(kept.find(colliders, hero, 6).size() == sim::MoveRange().find(colliders, hero, 6).size());
    static_cast<void>(colliders.updateTriggers());
  }
}

TEST_CASE("a range holds both storeys of a cell") {
  sim::Colliders colliders;
  addBlock(colliders, {-9, -9, -1}, {9, 9, 0});
  addBlock(colliders, {0, 0, 1.8f}, {5, 1, 2});
  for (int step = 0; step < 8; ++step)
    addBlock(colliders, {-4 + (0.5 * step), 0, 0}, {0, 1, 0.25 * (step + 1)});
  sim::MoveRange range;
  range.find(colliders, {.position = {-4.5f, 0.5f, 0}}, 9);
  CHECK(range.at({2.5f, 0.5f, 2})->cost == 7);
  CHECK(range.at({2.5f, 0.5f, 0})->cost == 9);
}

TEST_CASE("sight stops at walls, which are seen themselves, and passes over what is low") {
  sim::Colliders colliders;
  addBlock(colliders, {-20, -20, -1}, {20, 20, 0});
  addBlock(colliders, {2, -6, 0}, {4, 7, 2});
  addBlock(colliders, {-3, 0, 0}, {-2, 1, 0.8f});
  const glm::vec3 eye(0.5f, 0.5f, 1);
  CHECK(sim::hasLineOfSight(colliders, eye, {-6, 0.5f, 1}));
  CHECK_FALSE(sim::hasLineOfSight(colliders, eye, {-6, 0.5f, 0}));
  CHECK_FALSE(sim::hasLineOfSight(colliders, {3, 0, 1}, eye));
  const std::vector<glm::ivec2> seen = sim::fieldOfView(colliders, eye, {.range = 6});
  for (int y = -8; y <= 8; ++y) {
    for (int x = -8; x <= 8; ++x) {
      CAPTURE(x, y);
      CHECK(std::ranges::count(seen, glm::ivec2(x, y)) == (x <= 2 && (x * x) + (y * y) <= 36 ? 1 : 0));
    }
  }
  const auto cone =
      sim::fieldOfView(colliders, eye, {.range = 2.5f, .angle = sim::kPi / 2, .facing = {0, -3}});
  CHECK(cone == std::vector<glm::ivec2>{{-1, -2}, {0, -2}, {1, -2}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}});
}

TEST_CASE("the generator gives SplitMix64's numbers, evenly") {
  sim::Random random{1234567};
  CHECK(random.next() == 6457827717110365317U);
  CHECK(random.next() == 3203168211198807973U);
  std::array<int, 6> faces{};
  for (int i = 0; i < 60000; ++i) ++faces.at(random.between(-2, 3) + 2);
  for (const int count : faces) CHECK(count == Near(10000, 400));
  CHECK(misuseOf([&] { return random.between(1, 0); }) == "EmptyRange");
  CHECK(glm::length(random.direction()) == Near(1.0f));
  std::vector<int> cards(20);
  std::iota(cards.begin(), cards.end(), 0);
  const std::vector<int> sorted = cards;
  random.shuffle(std::span(cards));
  CHECK((cards != sorted && std::ranges::is_permutation(cards, sorted)));
}

TEST_CASE("each easing runs from 0 to 1 with no jump") {
  using enum sim::Ease;
  for (const sim::Ease ease : {Linear, Sine, Quadratic, Cubic, Quintic, Circular, Back, Elastic, Bounce}) {
    for (const auto curve : {sim::easeIn, sim::easeOut, sim::easeInOut}) {
      CHECK((curve(ease, -1) == 0 && curve(ease, 2) == 1));
      float widest = 0;
      for (float i = 0; i < 4096; ++i)
        widest = std::max(widest, std::abs(curve(ease, (i + 1) / 4096) - curve(ease, i / 4096)));
      CHECK(widest < 0.023f);
    }
  }
  CHECK(sim::easeOut(Cubic, 0.5f) == 0.875f);
  CHECK((sim::easeInOut(Cubic, 0.25f) == 0.0625f && sim::easeInOut(Cubic, 0.75f) == 0.9375f));
  CHECK(sim::easeIn(Back, 0.42f) == Near(-0.1f, 1e-3));
  CHECK(sim::easeOut(Bounce, 1.5f / 2.75f) == Near(0.75f));
}

TEST_CASE("a point on the floor is seen, and one in it is not") {
  sim::Colliders colliders;
  addBlock(colliders, {-9, -9, -1}, {9, 9, 0});
  CHECK(sim::hasLineOfSight(colliders, {0, 0, 1}, {3, 0, 0}));
  CHECK_FALSE(sim::hasLineOfSight(colliders, {0, 0, 1}, {3, 0, -0.1f}));
}

}  // namespace
}  // namespace relief::test
