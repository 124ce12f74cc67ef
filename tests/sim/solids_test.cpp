#include <relief/sim/solids.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace sim;

Aabb bodyAt(glm::vec3 feet) { return {feet - glm::vec3(0.25f, 0.25f, 0), feet + glm::vec3(0.25f, 0.25f, 1)}; }

TEST_CASE("a box stops flush at a wall and slides along it") {
  Solids solids;
  solids.add({{1, -5, 0}, {2, 5, 2}});
  const Movement movement = solids.move(bodyAt({0, 0, 0}), {3, 2, 0});
  CHECK(movement.travelled == Near(glm::vec3(0.75f, 2, 0)));
  CHECK(movement.blocked == glm::bvec3(true, false, false));
  CHECK(!solids.overlaps(bodyAt(movement.travelled)));
  CHECK(solids.overlaps(bodyAt({0.8f, 0, 0})));
  CHECK(solids.move(bodyAt(movement.travelled), {-1, 0, 0}).travelled.x == -1);
}

TEST_CASE("a dash at any speed stops at a thin wall") {
  Solids solids;
  solids.add({{-40.1f, -5, 0}, {-40, 5, 2}});
  for (const float speed : {50.0f, 1e4f, 1e9f}) {
    CHECK(solids.move(bodyAt({0, 0, 0}), {-speed, 0, 0}).travelled.x == Near(-39.75f));
  }
}

TEST_CASE("the joins of a flush floor catch nothing, near the origin or far from it") {
  for (const float start : {0.0f, 30000.0f}) {
    Solids solids;
    for (int i = 0; i < 200; ++i) {
      const float x = start + static_cast<float>(i);
      solids.add({{x, 0, -0.7f}, {x + 1, 1, 0.3f}});
    }
    glm::vec3 feet(start + 0.5f, 0.5f, 0.31f);
    int caught = 0;
    for (int step = 0; step < 1500; ++step) {
      const Movement movement = solids.move(bodyAt(feet), {0.125f, 0, -0.2f});
      caught += movement.blocked == glm::bvec3(false, false, true) ? 0 : 1;
      feet += movement.travelled;
    }
    CHECK(caught == 0);
    CHECK(feet == Near(glm::vec3(start + 188, 0.5f, 0.3f)));
  }
}

TEST_CASE("a random walk among solids of very mixed sizes never ends inside one") {
  Random random(1);
  Solids solids;
  solids.add({{-500, -500, -1}, {500, 500, 0}});
  for (int i = 0; i < 300; ++i) {
    const glm::vec3 corner = random.inside({-20, -20, 0}, {20, 20, 2});
    solids.add({corner, corner + random.inside(glm::vec3(0.01f), glm::vec3(i % 50 == 0 ? 12 : 1.5f))});
  }
  glm::vec3 feet(0, 0, 20);
  int blocked = 0;
  int inside = 0;
  for (int step = 0; step < 5000; ++step) {
    const Movement movement =
        solids.move(bodyAt(feet), random.inside({-2, -2, -2}, {2, 2, 1}) - feet * 0.02f);
    feet += movement.travelled;
    blocked += movement.blocked.x ? 1 : 0;
    for (const Aabb& solid : solids.boxes()) {
      const glm::vec3 depth = glm::min(bodyAt(feet).max - solid.min, solid.max - bodyAt(feet).min);
      inside += std::min({depth.x, depth.y, depth.z}) > 1e-3f ? 1 : 0;
    }
  }
  CHECK(blocked > 200);
  CHECK(inside == 0);
}

TEST_CASE("a box that starts inside a solid can leave, and an inverted box is misuse") {
  Solids solids;
  solids.add({{-1, -1, -1}, {1, 1, 2}});
  CHECK(solids.move(bodyAt({0, 0, 0}), {3, 0, 0}).travelled.x == 3);
  CHECK(misuseOf([&] { solids.add({{1, 0, 0}, {0, 1, 1}}); }) == "InvalidBox");
}

}  // namespace
}  // namespace relief::test
