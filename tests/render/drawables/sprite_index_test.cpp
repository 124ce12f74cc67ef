// The index of kept sprites against a plain list.
#include "drawables/sprites/sprite_index.hpp"

#include <map>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

TEST_CASE("through any edits, the index finds every sprite that reaches a box, in order, and few others") {
  Random random(5);
  SpriteIndex index(4);
  std::map<std::uint32_t, std::pair<glm::vec3, float>> sprites;
  std::vector<std::uint64_t> marks;
  std::vector<std::uint32_t> found;
  std::size_t all = 0;
  std::size_t offered = 0;
  std::size_t needed = 0;
  for (int round = 0; round < 60; ++round) {
    for (int edit = 0; edit < 300; ++edit) {
      const auto record = static_cast<std::uint32_t>(random.below(3000));
      if (random.oneIn(round % 10 == 9 ? 1 : 4)) {
        index.erase(record);
        sprites.erase(record);
        continue;
      }
      const glm::vec3 position = random.inside({-90, -90, 0}, {90, 90, 5}) * (random.oneIn(50) ? 1e20f : 1);
      const float reach = random.oneIn(100) ? 40 : 1;
      index.set(record, position, {reach, 0});
      sprites[record] = {position, reach};
    }
    const glm::dvec3 corner = random.inside({-90, -90, 0}, {70, 70, 0});
    const Bounds box{corner, corner + 20.0};
    const auto reaches = [&](const Bounds& positions, SpriteIndex::Reach reach) {
      return !positions.grown(reach.card).within(box).empty();
    };
    index.find(reaches, marks, found);
    REQUIRE(std::ranges::adjacent_find(found, std::greater_equal{}) == found.end());
    REQUIRE(std::ranges::all_of(found, [&](std::uint32_t record) { return sprites.contains(record); }));
    for (const auto& [record, sprite] : sprites) {
      if (!reaches({sprite.first, sprite.first}, {sprite.second, 0})) continue;
      REQUIRE(std::ranges::binary_search(found, record));
      ++needed;
    }
    all += sprites.size();
    offered += found.size();
  }
  CHECK(needed > 1000);
  CHECK(offered < all / 20);
}

}  // namespace
}  // namespace relief::test
