#include <algorithm>
#include <cmath>
#include <limits>
#include <relief/sim/obb.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

constexpr std::array kSpaces{CollisionSpace::PlaneXY, CollisionSpace::PlaneXZ, CollisionSpace::Volume};

glm::dvec3 cornerOf(const Obb& box, unsigned corner, double grown) {
  glm::dvec3 point = box.center;
  for (int i = 0; i < 3; ++i)
    point += glm::dvec3(box.axes.at(i)) * std::max(box.halfExtents[i] + grown, 0.0) *
             ((corner >> i & 1U) != 0 ? 1.0 : -1.0);
  return point;
}

// Two convex solids meet just when an edge of one has a point in the other.
bool anEdgeEnters(const Obb& a, const Obb& b, double grown) {
  for (unsigned edge = 0; edge < 24; ++edge) {
    const glm::dvec3 from = cornerOf(a, edge % 8, grown) - glm::dvec3(b.center);
    const glm::dvec3 to = cornerOf(a, (edge % 8) ^ (1U << (edge / 8)), grown) - glm::dvec3(b.center);
    double first = 0;
    double last = 1;
    for (int i = 0; i < 3; ++i) {
      const double start = glm::dot(from, glm::dvec3(b.axes.at(i)));
      const double way = glm::dot(to - from, glm::dvec3(b.axes.at(i))) + 1e-300;
      const double half = std::max(b.halfExtents[i] + grown, 0.0);
      first = std::max(first, std::min((-half - start) / way, (half - start) / way));
      last = std::min(last, std::max((-half - start) / way, (half - start) / way));
    }
    if (first <= last) return true;
  }
  return false;
}

// Two outlines meet just when the differences of their corners lie all round the origin.
bool outlinesMeet(const Obb& a, const Obb& b, int upwards, double grown) {
  std::vector<double> angles;
  for (unsigned pair = 0; pair < 64; ++pair) {
    const glm::dvec3 apart = cornerOf(a, pair % 8, grown) - cornerOf(b, pair / 8, grown);
    angles.push_back(std::atan2(apart[upwards], apart.x));
  }
  std::ranges::sort(angles);
  angles.push_back(angles.front() + (2 * std::numbers::pi));
  return std::ranges::adjacent_find(angles, [](double x, double y) { return y - x > std::numbers::pi; }) ==
         angles.end();
}

bool meetByOtherMethod(const Obb& a, const Obb& b, CollisionSpace space, double grown) {
  if (space == CollisionSpace::Volume) return anEdgeEnters(a, b, grown) || anEdgeEnters(b, a, grown);
  return outlinesMeet(a, b, space == CollisionSpace::PlaneXY ? 1 : 2, grown);
}

TEST_CASE("parallel: cubes 0.9 apart are 0.1 deep at any tiny turn, and 1.1 apart they miss") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const glm::quat both = trial < 100 ? glm::quat(1, 0, 0, 0) : randomTurn(random);
    const glm::quat tiny = turnAbout(glm::axis(randomTurn(random)), trial % 2 == 0 ? 0 : 1e-7f);
    for (const CollisionSpace space : std::span(kSpaces).last(trial < 100 ? 3 : 1)) {
      const Obb a = turnedBox({0, 0, 0}, both);
      const Obb near = turnedBox(a.axes[0] * 0.9f, both * tiny);
      const Obb far = turnedBox(a.axes[0] * 1.1f, both * tiny);
      CHECK(overlaps(a, near, space));
      CHECK(contact(a, near, space).value_or(Contact{}).depth == Near(0.1, 1e-5));
      CHECK(contact(a, near, space).value_or(Contact{}).normal == Near(-a.axes[0]));
      CHECK(!overlaps(a, far, space));
      CHECK(!contact(a, far, space));
    }
  }
}

TEST_CASE("a plane leaves out its third axis, Off never hits, and neither does a NaN") {
  const Obb box;
  CHECK(overlaps(box, {{0, 0, 9}}, CollisionSpace::PlaneXY));
  CHECK(!overlaps(box, {{0, 0, 9}}, CollisionSpace::PlaneXZ));
  CHECK(overlaps(box, {{0, 9, 0}}, CollisionSpace::PlaneXZ));
  CHECK(!overlaps(box, {{0, 9, 0}}, CollisionSpace::Volume));
  CHECK(!overlaps(box, box, CollisionSpace::Off));
  CHECK(!contact(box, box, CollisionSpace::Off));
  for (const CollisionSpace space : kSpaces) {
    CHECK(overlaps(box, {{1, 0, 0}}, space));
    const Obb point{.halfExtents = glm::vec3(0)};
    CHECK(contact(point, point, space).value_or(Contact{.depth = 1}).depth == 0);
    CHECK(glm::length(contact(point, point, space).value_or(Contact{}).normal) == Near(1.0));
    const Obb lost{{std::numeric_limits<float>::quiet_NaN(), 0, 0}};
    CHECK(!overlaps(box, lost, space));
    CHECK(!contact(lost, box, space));
  }
}

TEST_CASE("overlaps agrees with a method that has no separating axes, one pair at a time and many") {
  Random random(2);
  std::vector<Obb> boxes;
  std::vector<IndexPair> pairs;
  for (std::uint32_t i = 0; i < 10'003; ++i) {
    boxes.insert(boxes.end(), {randomBox(random, 1.6f), randomBox(random, 1.6f)});
    pairs.push_back({2 * i, (2 * i) + 1});
  }
  for (const CollisionSpace space : kSpaces) {
    std::vector<std::uint8_t> hits(pairs.size());
    overlaps(boxes, pairs, space, hits);
    int unsure = 0;
    int wrong = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Obb& a = boxes[2 * i];
      const Obb& b = boxes[(2 * i) + 1];
      const bool hit = overlaps(a, b, space);
      const bool expected = meetByOtherMethod(a, b, space, 1e-4);
      const bool sure = expected == meetByOtherMethod(a, b, space, -1e-4);
      unsure += sure ? 0 : 1;
      wrong += (hits[i] != 0) != hit || (sure && (hit != expected || overlaps(b, a, space) != hit)) ? 1 : 0;
    }
    CAPTURE(space);
    CHECK(wrong == 0);
    CHECK(unsure < 30);
    CHECK(std::ranges::count(hits, 1) == Near(5500.0, 2500));
  }
}

TEST_CASE("a contact parts the boxes, and no shorter move does") {
  Random random(3);
  int contacts = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const CollisionSpace space = kSpaces.at(trial % 3);
    const Obb a = randomBox(random, 1);
    const Obb b = randomBox(random, 1);
    const std::optional<Contact> found = contact(a, b, space);
    REQUIRE(found.has_value() == overlaps(a, b, space));
    if (!found || found->depth < 2e-3f) continue;
    ++contacts;
    const auto stillMeets = [&](glm::vec3 move) {
      return meetByOtherMethod({a.center + move, a.axes, a.halfExtents}, b, space, 1e-5);
    };
    REQUIRE(glm::length(found->normal) == Near(1.0));
    REQUIRE(!stillMeets(found->normal * (found->depth + 1e-3f)));
    REQUIRE(stillMeets(found->normal * (found->depth - 1e-3f)));
    REQUIRE(stillMeets(randomTurn(random) * kUp * (found->depth - 1e-3f)));
  }
  CHECK(contacts > 2000);
}

}  // namespace
}  // namespace relief::test
