#include <algorithm>
#include <cmath>
#include <relief/sim/broad_phase.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace sim;

TEST_CASE("the broad phase finds what brute force does, however sizes and places are mixed") {
  Random random(4);
  BroadPhase broadPhase;
  std::size_t total = 0;
  for (int trial = 0; trial < 60; ++trial) {
    glm::vec3 room(std::exp(random.between(0, 6)));
    if (trial % 3 == 0) room[random.below(3)] = 0;
    const float spread = std::array{0.1f, 3.0f, 9.0f}.at(random.below(3));
    const glm::vec3 middle(trial % 7 == 0 ? 1e6f : 0);
    std::vector<Aabb> boxes(trial < 3 ? trial : random.below(900));
    for (Aabb& box : boxes) {
      box.min = middle + random.inside(-room, room) * (random.oneIn(300) ? 1e20f : 1);
      box.max = box.min + glm::exp(random.inside(glm::vec3(-spread), glm::vec3(spread)));
      if (trial % 4 == 0)
        box = {glm::floor(box.min), glm::floor(box.max)};  // these touch, and some are points
    }
    std::vector<IndexPair> expected;
    for (std::uint32_t a = 0; a < boxes.size(); ++a) {
      for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
        if (overlaps(boxes[a], boxes[b])) expected.push_back({a, b});
      }
    }
    const std::span<const IndexPair> pairs = broadPhase.pairsOf(boxes);
    CAPTURE(trial);
    BroadPhase fresh;
    CHECK(std::ranges::equal(pairs, fresh.pairsOf(boxes)));
    std::vector<IndexPair> found(pairs.begin(), pairs.end());
    std::ranges::sort(found);
    CHECK((found == expected));
    total += expected.size();
    const std::size_t before = allocations();
    CHECK(broadPhase.pairsOf(boxes).size() + allocations() - before == expected.size());
  }
  CHECK(total > 100'000);
  CHECK(misuseOf([&] { return broadPhase.pairsOf(std::array{Aabb{}, Aabb{{1, 0, 0}, {0, 1, 1}}}); }) ==
        "InvalidBox");
}

TEST_CASE("thousands of crossed beams, which no column parts, have just the pairs of a post through them") {
  std::vector<Aabb> boxes{{{10, 20, 0}, {10.5f, 20.5f, 3}}};
  for (int i = 0; i < 6000; ++i) {
    const auto at = static_cast<float>(i);
    boxes.insert(boxes.end(), {{{0, at, 0}, {6000, at + 0.5f, 1}}, {{at, 0, 2}, {at + 0.5f, 6000, 3}}});
  }
  BroadPhase broadPhase;
  CHECK(std::ranges::equal(broadPhase.pairsOf(boxes), std::array<IndexPair, 2>{{{0, 22}, {0, 41}}}));
}

}  // namespace
}  // namespace relief::test
