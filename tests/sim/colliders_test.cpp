#include <algorithm>
#include <relief/sim/colliders.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

TEST_CASE("questions and pairs agree with brute force while colliders come, go and move") {
  Random random(5);
  for (const CollisionSpace space :
       {CollisionSpace::Volume, CollisionSpace::PlaneXY, CollisionSpace::PlaneXZ, CollisionSpace::Off}) {
    Colliders colliders(space);
    std::vector<ColliderId> ids;
    std::vector<ColliderId> found;
    std::size_t total = 0;
    for (int round = 0; round < 60; ++round) {
      for (int i = random.below(round % 10 == 0 ? 150 : 6); i > 0; --i) {
        if (ids.empty() || random.oneIn(2)) {
          ids.push_back(colliders.add(
              {.box = randomBox(random, 9), .layers = 1U + random.below(7), .mask = 1U + random.below(7)}));
        } else if (const auto one = ids.begin() + random.below(static_cast<int>(ids.size()));
                   random.oneIn(3)) {
          colliders.remove(*one);
          ids.erase(one);
        } else {
          colliders.move(*one, randomBox(random, 9));
        }
      }
      std::ranges::sort(ids);
      const Obb probe = turnedBox(randomBox(random, 9).center, randomTurn(random), {4, 3, 2});
      const Filter filter{.mask = 1U + random.below(7)};
      std::vector<ColliderId> touched;
      std::vector<ColliderPair> pairs;
      for (const ColliderId a : ids) {
        if ((colliders[a].layers & filter.mask) != 0 && overlaps(probe, colliders[a].box, space))
          touched.push_back(a);
        for (const ColliderId b : ids) {
          if (a < b && (colliders[a].mask & colliders[b].layers) != 0 &&
              (colliders[b].mask & colliders[a].layers) != 0 &&
              overlaps(colliders[a].box, colliders[b].box, space))
            pairs.push_back({a, b});
        }
      }
      colliders.findOverlaps(probe, found, filter);
      CHECK((found == touched));
      CHECK(std::ranges::equal(colliders.findPairs(kAllLayers), pairs));
      total += std::min(touched.size(), pairs.size());
    }
    CHECK((space == CollisionSpace::Off ? total == 0 : total > 20));
  }
}

TEST_CASE("a ray or a swept box stops at the first thing that small steps would meet") {
  Random random(6);
  int hits = 0;
  for (const CollisionSpace space :
       {CollisionSpace::Volume, CollisionSpace::PlaneXY, CollisionSpace::PlaneXZ}) {
    Colliders colliders(space);
    for (int i = 0; i < 25; ++i) colliders.add({randomBox(random, 8)});
    std::vector<ColliderId> found;
    for (int trial = 0; trial < 300; ++trial) {
      Obb box = randomBox(random, 9);
      if (trial % 2 == 0) box.halfExtents = glm::vec3(0);
      const glm::vec3 way = random.inside(glm::vec3(-12), glm::vec3(12));
      const auto isInside = [&](float share, float grown) {
        colliders.findOverlaps({box.center + way * share, box.axes, box.halfExtents + grown}, found);
        return !found.empty();
      };
      if (isInside(0, 0.01f)) continue;
      const auto hit =
          trial % 2 == 0 ? colliders.raycast(box.center, box.center + way) : colliders.sweep(box, way);
      const float end = hit ? hit->fraction - 1e-3f : 1;
      for (int step = 0; step <= 50; ++step) REQUIRE(!isInside(end * static_cast<float>(step) / 50, 0));
      if (!hit) continue;
      ++hits;
      CHECK(hit->position == Near(box.center + way * hit->fraction, 1e-3));
      CHECK(glm::dot(hit->normal, way) < 0);
      CHECK(isInside(hit->fraction, 1e-3f));
      CHECK(std::ranges::count(found, hit->collider) == 1);
    }
  }
  CHECK(hits > 200);
}

TEST_CASE("a ray has the face's normal, and passes what it starts in, is told to ignore, or is a trigger") {
  Colliders colliders;
  addBlock(colliders, {-1, -1, -1}, {1, 1, 1});
  const ColliderId zone = addBlock(colliders, {2, -1, -1}, {3, 1, 1}, ColliderKind::Trigger);
  const ColliderId wall = addBlock(colliders, {4, -1, -1}, {5, 1, 1});
  const Hit hit = colliders.raycast({0, 0, 0}, {8, 0, 0}).value_or(Hit{});
  CHECK(hit.collider == wall);
  CHECK(hit.position == Near(glm::vec3(4, 0, 0)));
  CHECK(hit.normal == Near(-kRight));
  CHECK(!colliders.raycast({0, 0, 0}, {8, 0, 0}, {.ignored = wall}));
  CHECK(!colliders.raycast({0, 0, 0}, {8, 0, 0}, {.mask = kBodyLayer}));
  CHECK(colliders.raycast({0, 0, 0}, {8, 0, 0}, {.triggers = true}).value_or(Hit{}).collider == zone);
  CHECK(!colliders.raycast({7, 0, 0}, {7, 0, 0}));
  CHECK(!colliders.sweep({{-3, 0, 1.5f}}, {20, 0, 0}));  // it only slides along their tops
}

TEST_CASE("a trigger tells once of what enters and once of what leaves or is removed, if its mask has it") {
  Colliders colliders;
  const ColliderId zone = colliders.add({.kind = ColliderKind::Trigger, .mask = 4, .owner = {7, 1}});
  const ColliderId body = colliders.add({.box = {{3, 0, 0}}, .layers = 4, .owner = {8, 1}});
  colliders.add({.layers = 8});
  const auto told = [&] {
    std::string words;
    for (const TriggerEvent& event : colliders.updateTriggers()) {
      CHECK((event.trigger == zone && event.other == body && event.triggerOwner.index == 7 &&
             event.otherOwner.index == 8));
      words += event.entered ? "enter" : "leave";
    }
    return words;
  };
  for (const auto& [x, words] :
       {std::pair{3.0f, ""}, {0.9f, "enter"}, {0.0f, ""}, {-2.0f, "leave"}, {-2.0f, ""}, {0.0f, "enter"}}) {
    colliders.move(body, {{x, 0, 0}});
    CHECK(told() == words);
  }
  colliders.remove(body);
  CHECK(told() == "leave");
  CHECK(misuseOf([&] { return colliders[body]; }) == "StaleCollider");
  CHECK(misuseOf([&] { return colliders.add({{.axes = {kUp, kUp, kUp}}}); }) == "InvalidBox");
}

double volumeOf(const Block& block) {
  const glm::dvec3 size = glm::max(block.max - block.min, 0.0);
  return size.x * size.y * size.z;
}
double sharedBy(const Block& a, const Block& b) {
  return volumeOf({glm::max(a.min, b.min), glm::min(a.max, b.max)});
}

TEST_CASE("a breach removes exactly its volume, and leaves pieces that do not overlap") {
  Random random(7);
  const auto randomBlock = [&](bool onGrid) {
    const glm::dvec3 min = random.inside(glm::vec3(-3), glm::vec3(1));
    const glm::dvec3 max = min + glm::dvec3(random.inside(glm::vec3(1), glm::vec3(5)));
    return onGrid ? Block{glm::floor(min), glm::floor(max)} : Block{min, max};
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const Block block = randomBlock(trial % 2 == 0);
    const Block hole = randomBlock(trial % 2 == 0);
    const auto pieces = cutOut(block, hole);
    REQUIRE(pieces.has_value() == (sharedBy(block, hole) > 0));
    if (!pieces) continue;
    double left = 0;
    for (const Block& piece : *pieces) {
      left += volumeOf(piece);
      REQUIRE(
          (volumeOf(piece) > 0 && sharedBy(piece, hole) == 0 && sharedBy(piece, block) == volumeOf(piece)));
      for (const Block& other : *pieces) REQUIRE((&other == &piece || sharedBy(piece, other) == 0));
    }
    REQUIRE(left == Near(volumeOf(block) - sharedBy(block, hole), 1e-9));
  }
}

TEST_CASE("a breach opens the colliders that allow it, and no others") {
  Colliders colliders;
  addBlock(colliders, {2, -5, 0}, {3, 5, 3});
  colliders.add({obbOf({{4, -5, 0}, {5, 5, 3}})});
  CHECK(colliders.breach({{0, -1, 0}, {9, 1, 2}}) == 1);
  const auto stopOf = [&](float y, float z) {
    return colliders.raycast({0, y, z}, {9, y, z}).value_or(Hit{}).position.x;
  };
  CHECK(stopOf(0, 1) == Near(4.0));
  CHECK(stopOf(1.1f, 1) == Near(2.0));
  CHECK(stopOf(0, 2.1f) == Near(2.0));
  CHECK(colliders.breach({{0, -1, 0}, {9, 1, 2}}) == 0);
}

TEST_CASE("a ray at a seam has the wall's normal") {
  const float way = GENERATE(-8.0f, 8.0f);
  Colliders colliders;
  for (int y = -4; y < 5; ++y) addBlock(colliders, {3, y, 0}, {4, y + 1, 1});
  CHECK(colliders.raycast({0.5f, 0.5f, 0.5f}, {8.5f, 0.5f + way, 0.5f}).value_or(Hit{}).normal ==
        Near(-kRight));
}

}  // namespace
}  // namespace relief::test
