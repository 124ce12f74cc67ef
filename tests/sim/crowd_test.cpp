// Work that must not grow as a square: many holes in one brush, and many colliders on one spot.
#include <algorithm>
#include <relief/sim/character.hpp>
#include <relief/sim/detail/box_tree.hpp>
#include <relief/sim/detail/breacher.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

// Holes of 1 by 1 go right through a slab of 200 by 200.
Colliders slabWith(int holes, std::vector<Block>* made = nullptr) {
  Random random(2);
  Colliders colliders;
  addBlock(colliders, {0, 0, -1}, {200, 200, 0});
  for (int i = 0; i < holes; ++i) {
    const glm::dvec3 corner = random.inside({0, 0, -1}, {199, 199, -1});
    colliders.breach({corner, corner + 1.0});
    if (made != nullptr) made->push_back({corner, corner + 1.0});
  }
  return colliders;
}

TEST_CASE("the pieces of a slab grow in proportion to its holes, and cover all but those") {
  std::vector<Block> holes;
  const Colliders many = slabWith(5000, &holes);
  CHECK(many.size() < 5 * holes.size());
  Random random(4);
  std::vector<ColliderId> found;
  for (int i = 0; i < 500; ++i) {
    const glm::vec3 point = random.inside({0, 0, -0.5f}, {200, 200, -0.5f});
    const bool isOpen = std::ranges::any_of(holes, [&](const Block& hole) {
      return glm::clamp(glm::dvec3(point), hole.min, hole.max) == glm::dvec3(point);
    });
    many.findOverlaps({.center = point, .halfExtents = glm::vec3(0)}, found);
    CHECK(found.empty() == isOpen);
  }
}

// How many boxes a search tests to reach a point.
int boxesTested(const BoxTree& tree, glm::vec3 point) {
  int tested = 0;
  tree.search(
      [&](const Aabb& box) {
        ++tested;
        return overlaps(box, {point, point});
      },
      [](std::uint32_t) {});
  return tested;
}

TEST_CASE("a BVH of a slab's pieces stays nearly as quick to search as one that is built anew") {
  Random random(3);
  std::vector<BoxTree::Leaf> leaves{{{{0, 0, 0}, {200, 200, 1}}, 0}};
  BoxTree grown;
  grown.set(leaves.front());
  Breacher breacher;
  Breacher::Family family{};
  for (int hole = 0; hole < 3000; ++hole) {
    const glm::vec3 corner = random.inside({0, 0, 0}, {199, 199, 0});
    breacher.begin({corner, corner + 1.0f});
    std::vector<std::uint32_t> hit;
    grown.search([&](const Aabb& box) { return overlaps(box, {corner, corner + 1.0f}); },
                 [&](std::uint32_t item) { hit.push_back(item); });
    for (const std::uint32_t item : hit) {
      const auto pieces = breacher.cut({leaves[item].box.min, leaves[item].box.max}, family);
      if (!pieces) continue;
      grown.erase(item);
      for (const Block& piece : *pieces)
        grown.set(leaves.emplace_back(
            BoxTree::Leaf{{piece.min, piece.max}, static_cast<std::uint32_t>(leaves.size())}));
    }
  }
  std::erase_if(leaves, [&](const BoxTree::Leaf& leaf) { return grown.boxOf(leaf.item) == nullptr; });
  BoxTree built;
  built.build(leaves);
  int inGrown = 0;
  int inBuilt = 0;
  for (int i = 0; i < 300; ++i) {
    const glm::vec3 point = random.inside({0, 0, 0.5f}, {200, 200, 0.5f});
    inGrown += boxesTested(grown, point);
    inBuilt += boxesTested(built, point);
  }
  CHECK(inGrown < 1.25 * inBuilt);
}

TEST_CASE("a BVH that grows along a line stays balanced") {
  BoxTree tree;
  for (std::uint32_t i = 0; i < 4096; ++i) tree.set({{{i, 0, 0}, {i + 1, 1, 1}}, i});
  for (const float x : {0.5f, 2000.5f, 4095.5f}) CHECK(boxesTested(tree, {x, 0, 0}) <= 2 * (12 + 6));
}

TEST_CASE("a slab with few holes has the state hash that it was released with") {
  StateHash hash;
  slabWith(64).addTo(hash);
  CHECK(hash.value() == 0xd5620b0fe239812aU);
}

TEST_CASE("colliders on one spot that ignore each other make no work for each other") {
  constexpr int kCount = 4000;
  Colliders colliders;
  for (int i = 0; i < kCount; ++i) {
    // Some notice others, but none is noticed in return.
    colliders.add({.layers = i % 2 == 0 ? 4U : 8U, .mask = i % 2 == 0 ? 8U | 2U : 16U});
    colliders.add({.kind = ColliderKind::Trigger, .mask = 32});
  }
  const ColliderId hero = colliders.add({.mask = 4});
  colliders.add({.kind = ColliderKind::Trigger, .mask = 8});
  const std::size_t before = allocatedBytes();
  const std::span<const ColliderPair> pairs = colliders.findPairs();
  CHECK(pairs.size() == kCount / 2);
  CHECK(std::ranges::all_of(pairs, [&](const ColliderPair& pair) { return pair.second == hero; }));
  CHECK(colliders.updateTriggers().size() == kCount / 2);
  CHECK(allocatedBytes() - before < 2000 * kCount);
}

TEST_CASE("the pairs of a crowd with mixed layers and masks agree with brute force") {
  Random random(6);
  Colliders colliders;
  std::vector<ColliderId> ids;
  ids.reserve(300);
  for (int i = 0; i < 300; ++i)
    ids.push_back(colliders.add({.box = randomBox(random, 1),
                                 .layers = 2U << random.below(3),
                                 .mask = static_cast<Layers>(2 * random.below(8))}));
  std::vector<ColliderPair> expected;
  for (const ColliderId a : ids) {
    for (const ColliderId b : ids) {
      const bool notice =
          (colliders[a].mask & colliders[b].layers) != 0 && (colliders[b].mask & colliders[a].layers) != 0;
      if (a < b && notice && overlaps(colliders[a].box, colliders[b].box, colliders.space()))
        expected.push_back({a, b});
    }
  }
  CHECK(std::ranges::equal(colliders.findPairs(), expected));
}

TEST_CASE("in a pile, a character is still held by the floor and by walls, whatever the past of the world") {
  const auto walked = [](bool asksEarly) {
    Colliders colliders;
    std::vector<Character> pile(300);
    for (Character& one : pile) {
      one.blockedBy.ignored = colliders.add({.box = one.box()});
      if (asksEarly) static_cast<void>(colliders.raycast({0, 0, 5}, {0, 0, -5}));
    }
    addBlock(colliders, {-9, -9, -1}, {9, 9, 0});
    colliders.add({.box = obbOf({{0.3f, -9, 0}, {0.5f, 9, 30}})});
    std::vector<glm::vec3> places;
    for (int step = 0; step < 3; ++step) {
      for (Character& one : pile) {
        moveCharacter(colliders, one, {0.5f, 0, -0.5f});
        colliders.move(one.blockedBy.ignored, one.box());
        places.push_back(one.position);
      }
    }
    return places;
  };
  const std::vector<glm::vec3> places = walked(false);
  CHECK(std::ranges::all_of(places, [](glm::vec3 place) { return place.x < 0.06f && place.z > -0.01f; }));
  CHECK(places == walked(true));
}

}  // namespace
}  // namespace relief::test
