#include "scene/box_index.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE(
    "the index finds just the boxes that touch a region, among sizes from nothing to a world, through "
    "edits") {
  Random random(1);
  const auto anyBox = [&] {
    const glm::dvec3 low = glm::round(random.inside({-30, -30, -3}, {30, 30, 3}) * 2.0f) / 2.0f;
    const double scale = random.oneIn(50) ? std::ldexp(1.0, random.below(36)) : 1;
    return Bounds{low - (scale - 1) / 2,
                  low + glm::dvec3(glm::round(random.inside({0, 0, 0}, {2, 2, 1}))) * scale};
  };
  BoxIndex tree;
  std::map<std::uint32_t, Bounds> boxes;
  std::vector<std::uint32_t> found;
  std::size_t total = 0;
  Bounds focus = anyBox();
  for (int edit = 0; edit < 6000; ++edit) {
    const auto index = static_cast<std::uint32_t>(random.below(1 + (edit / 2)));
    if (boxes.erase(index) == 1) tree.erase(index);
    if (!random.oneIn(5)) tree.insert(index, boxes[index] = anyBox());
    if (edit % 100 == 50) tree.focusOn((focus = anyBox()).grown(random.below(12)));
    if (edit % 10 != 0) continue;
    const Bounds region = random.oneIn(2) ? anyBox() : focus.grown(random.below(4));
    std::vector<std::uint32_t> expected;
    for (const auto& [other, box] : boxes) {
      if (box.touches(region)) expected.push_back(other);
    }
    tree.find(region, found);
    std::ranges::sort(found);
    REQUIRE(found == expected);
    total += found.size();
  }
  CHECK(total > 1000);
  tree.find(Bounds{}, found);
  CHECK(found.empty());
}

}  // namespace
}  // namespace relief::test
