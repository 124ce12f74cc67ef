#include <cmath>
#include <relief/sim/character.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

constexpr float kFall = -0.01f;

// Walks so many steps under gravity, and returns the last.
Movement walkOn(const Colliders& colliders, Character& walker, glm::vec2 step, int steps) {
  Movement movement;
  float fall = 0;
  for (int i = 0; i < steps; ++i) {
    fall = walker.ground ? kFall : fall + kFall;
    movement = moveCharacter(colliders, walker, {step, fall});
  }
  return movement;
}

Colliders withFloor(CollisionSpace space = CollisionSpace::Volume) {
  Colliders colliders(space);
  addBlock(colliders, {-50, -50, -1}, {50, 50, 0});
  return colliders;
}

TEST_CASE("snag: over 200 flush tiles the speed is constant, and every normal points up") {
  for (const CollisionSpace space : {CollisionSpace::Volume, CollisionSpace::PlaneXZ}) {
    for (const auto& [origin, side] :
         {std::pair{glm::vec3(0), 1.0f}, {{-37.3f, 0.1f, 2.7f}, 0.7f}, {{3000.1f, 0, 900.3f}, 1.1f}}) {
      Colliders colliders(space);
      for (int i = 0; i < 200; ++i) {
        for (const float y : {-1.0f, 0.0f}) {
          const glm::vec3 corner = origin + glm::vec3(i, y, -1) * side;
          addBlock(colliders, corner, corner + side);
        }
      }
      Character walker{.position = origin + glm::vec3(0.3f, 0, 0), .stepHeight = 0};
      while (walker.position.x < origin.x + (199 * side)) {
        const Movement movement = moveCharacter(colliders, walker, {0.0625f, 0, -0.16f});
        CAPTURE(walker.position);
        REQUIRE(movement.travelled == Near(glm::vec3(0.0625f, 0, 0), 5e-4));
        REQUIRE((movement.grounded && !movement.hitWall && movement.touchCount > 0));
        for (const auto& touch : std::span(movement.touches).first(movement.touchCount))
          REQUIRE(touch.normal == kUp);
      }
    }
  }
}

TEST_CASE("snag: a dash stops at a thin wall, at any speed") {
  for (const CollisionSpace space :
       {CollisionSpace::Volume, CollisionSpace::PlaneXZ, CollisionSpace::PlaneXY}) {
    Colliders colliders = space == CollisionSpace::PlaneXY ? Colliders(space) : withFloor(space);
    addBlock(colliders, {5, -9, 0}, {5.1f, 9, 3});
    for (const float speed : {100.0f, 1e5f}) {
      Character walker;
      CHECK(walkOn(colliders, walker, {speed / 60, 0}, 10).hitWall);
      CHECK(walker.position.x == Near(4.75));
    }
  }
  Character ghost;
  CHECK(moveCharacter(withFloor(CollisionSpace::Off), ghost, {1, 2, -3}).travelled == glm::vec3(1, 2, -3));
}

TEST_CASE("it slides along a wall of flush blocks or a turned one, and rests in a corner") {
  Colliders colliders = withFloor();
  for (int i = -1; i < 20; ++i) addBlock(colliders, {i, 1, 0}, {i + 1, 2, 2});
  addBlock(colliders, {12, -5, 0}, {13, 5, 2});
  Character walker{.position = {0, 0.75f, 0}};
  walkOn(colliders, walker, {0.1f, 0.1f}, 100);
  CHECK(walker.position == Near(glm::vec3(10, 0.75f, 0), 1e-3));
  CHECK(walkOn(colliders, walker, {0.1f, 0.1f}, 50).travelled == Near(glm::vec3(0)));
  CHECK(walker.position == Near(glm::vec3(11.75f, 0.75f, 0), 1e-3));

  colliders.add({turnedBox({0, -20, 1}, turnAbout(kUp, kPi / 4), {9, 0.1f, 1})});
  walker = {.position = {-2, -20, 0}};
  CHECK(walkOn(colliders, walker, {0.1f, 0}, 30).travelled == Near(glm::vec3(0.05f, 0.05f, 0), 1e-3));
}

TEST_CASE("it takes steps up to its height, up and down, unless there is no headroom") {
  for (const auto& [rise, ceiling, passes] :
       {std::tuple{0.3f, 9.0f, true}, {0.32f, 9.0f, false}, {0.2f, 1.3f, false}}) {
    Colliders colliders = withFloor();
    addBlock(colliders, {1, -1, 0}, {2, 1, rise});
    addBlock(colliders, {-9, -1, ceiling}, {9, 1, 10});
    Character walker;
    for (int i = 0; i < 60; ++i) {
      REQUIRE(walkOn(colliders, walker, {0.05f, 0}, 1).grounded);
      if (i == 30) CHECK(walker.position.z == Near(passes ? rise : 0.0f));
    }
    CHECK(walker.position == Near(glm::vec3(passes ? 3 : 0.75f, 0, 0), 1e-3));
  }
}

TEST_CASE("it keeps its speed and its footing on a slope, stands still there, and slides off a steep one") {
  Colliders colliders = withFloor();
  addRamp(colliders, {1, 0, 0}, 40, 12);
  Character walker;
  for (const float step : {0.1f, -0.1f}) {
    for (int i = 0; i < 60; ++i) {
      const Movement movement = walkOn(colliders, walker, {step, 0}, 1);
      REQUIRE(movement.travelled.x == Near(step, 1e-3));
      REQUIRE(movement.grounded);
    }
    const glm::vec3 expected =
        step > 0 ? glm::vec3(6, 0, 5.25f * std::tan(glm::radians(40.0f))) : glm::vec3(0);
    walkOn(colliders, walker, {0, 0}, 100);
    CHECK(walker.position == Near(expected, 5e-3));
  }

  colliders = withFloor();
  addRamp(colliders, {1, 0, 0}, 60, 12);
  walker = {};
  walkOn(colliders, walker, {0.1f, 0}, 100);
  CHECK(walker.position == Near(glm::vec3(0.75f, 0, 0), 5e-3));
  walker = {.position = {3, 0, 5}};
  CHECK(walkOn(colliders, walker, {0, 0}, 200).grounded);
  CHECK(walker.position == Near(glm::vec3(0.75f, 0, 0), 0.05));
}

TEST_CASE("a one-way platform is passed from below and from the side, stood on, and dropped through") {
  Colliders colliders = withFloor();
  addBlock(colliders, {1, -1, 0.8f}, {3, 1, 1}, ColliderKind::OneWay);
  Character walker;
  CHECK(!walkOn(colliders, walker, {0.1f, 0}, 20).hitWall);
  CHECK(!moveCharacter(colliders, walker, {0, 0, 0.95f}).hitCeiling);
  walkOn(colliders, walker, {0, 0}, 60);
  CHECK(walker.position == Near(glm::vec3(2, 0, 0), 1e-3));
  moveCharacter(colliders, walker, {0, 0, 3});
  CHECK(moveCharacter(colliders, walker, {0, 0, -100}).grounded);
  CHECK(walker.position.z == Near(1.0));
  moveCharacter(colliders, walker, {0, 0, kFall}, OneWays::DropThrough);
  walkOn(colliders, walker, {0, 0}, 60);
  CHECK(walker.position.z == Near(0.0));
}

TEST_CASE("a platform carries it, in any direction and round") {
  for (const ColliderKind kind : {ColliderKind::Solid, ColliderKind::OneWay}) {
    for (const glm::vec3 step : {glm::vec3(0.2f, 0.1f, 0), {0, 0, 0.4f}, {0.1f, 0, -0.6f}}) {
      Colliders colliders;
      const ColliderId platform =
          colliders.add({{.center = {0, 0, -0.1f}, .halfExtents = {3, 3, 0.1f}}, kind});
      Character walker{.position = {2, 0, 0}};
      walkOn(colliders, walker, {0, 0}, 1);
      for (int i = 1; i <= 50; ++i) {
        const auto time = static_cast<float>(i);
        colliders.move(platform,
                       turnedBox(step * time - kUp * 0.1f, turnAbout(kUp, time * kPi / 100), {3, 3, 0.1f}));
        REQUIRE(walkOn(colliders, walker, {0, 0}, 1).grounded);
      }
      CHECK(walker.position == Near(step * 50.0f + glm::vec3(0, 2, 0), 2e-3));
    }
  }
}

TEST_CASE("a moving block pushes it, and crushes it against a wall without putting it through") {
  Colliders colliders = withFloor();
  addBlock(colliders, {2, -9, 0}, {2.1f, 9, 9});
  const ColliderId ram = colliders.add({});
  Character walker;
  for (int i = 0; i <= 28; ++i) {
    const float face = (0.1f * static_cast<float>(i)) - 1;
    colliders.move(ram, obbOf({{face - 3, -5, 0}, {face, 5, 5}}));
    CHECK(walkOn(colliders, walker, {0, 0}, 1).crushed == (i > 25));
    CHECK(walker.position == Near(glm::vec3(glm::clamp(face + 0.25f, 0.0f, 1.75f), 0, 0), 3e-3));
  }
}

TEST_CASE("it is pushed over a kerb and out of a closing wedge, and is not crushed by either") {
  Colliders colliders = withFloor();
  addBlock(colliders, {1, -9, 0}, {19, 9, 0.05f});
  colliders.add({turnedBox({3, 0, 1}, turnAbout(kUp, 0.4f), {0.1f, 20, 1})});
  const ColliderId ram = colliders.add({});
  Character walker;
  for (int i = 0; i <= 100; ++i) {
    const float face = (0.04f * static_cast<float>(i)) - 1;
    colliders.move(ram, obbOf({{face - 3, -20, 0.1f}, {face, 20, 5}}));
    REQUIRE(!walkOn(colliders, walker, {0, 0}, 1).crushed);
  }
  CHECK(glm::vec2(walker.position.x, walker.position.z) == Near(glm::vec2(3.25f, 0.05f), 3e-3));
}

TEST_CASE("a one-way plank that tilts holds and catches it, and one that has stopped lifts nothing") {
  for (const float height : {0.1f, 1.0f, 1.7f, 2.9f}) {
    Colliders colliders(CollisionSpace::PlaneXZ);
    const ColliderId plank = colliders.add({{.halfExtents = {5, 1, 0.1f}}, ColliderKind::OneWay});
    Character walker{.position = {-3, 0, height}};
    for (int i = 0; i <= 60; ++i) {
      colliders.move(plank,
                     turnedBox({0, 0, 0}, turnAbout(kForward, static_cast<float>(i) / 120), {5, 1, 0.1f}));
      moveCharacter(colliders, walker, {0, 0, -0.05f});
    }
    CHECK((walker.ground && walker.position.z > 1.5f));
  }
  Colliders colliders = withFloor();
  colliders.move(addBlock(colliders, {1, -1, -5}, {3, 1, -4.9f}, ColliderKind::OneWay),
                 obbOf({{1, -1, 0.3f}, {3, 1, 0.4f}}));
  for (int step = 0; step < 2; ++step) colliders.updateTriggers();
  Character walker;
  walkOn(colliders, walker, {0.1f, 0}, 20);
  CHECK(walker.position == Near(glm::vec3(2, 0, 0)));
}

TEST_CASE(
    "it takes a step however slowly it comes, or a one-way one where the ground ends, and falls off more") {
  Colliders colliders;
  addBlock(colliders, {-9, -90, -1}, {1, 90, 0});
  addBlock(colliders, {1, -90, -1}, {2, 90, 0.1f});
  addBlock(colliders, {2, -90, 0.1f}, {4, 90, 0.2f}, ColliderKind::OneWay);
  addBlock(colliders, {4, -90, -1}, {9, 90, -0.2f});
  Character walker{.position = {0.7f, 0, 0}};
  walkOn(colliders, walker, {2e-4f, 0.01f}, 400);
  CHECK(walker.position.z == Near(0.1));
  walkOn(colliders, walker, {0.25f, 0}, 13);
  CHECK(walker.position.z == Near(0.2));
  CHECK(!walkOn(colliders, walker, {0.25f, 0}, 1).grounded);
}

TEST_CASE("it stands between two steep faces, and a mirrored floor does not throw it") {
  Colliders colliders(CollisionSpace::PlaneXZ);
  addRamp(colliders, {0, 0, 0}, 60, 9);
  addBlock(colliders, {-1, -1, -1}, {0, 1, 9});
  Character walker{.position = {1, 0, 4}};
  CHECK(walkOn(colliders, walker, {0, 0}, 200).grounded);

  colliders = Colliders();
  const Obb floor = obbOf({{-3, -3, -1}, {3, 3, 0}});
  const ColliderId id = colliders.add({floor});
  walker = {.position = {1, 1.5f, 0}};
  walkOn(colliders, walker, {0, 0}, 1);
  colliders.move(id, transformed(floor, matrixOf({.scale = {1, -1, 1}})));
  CHECK(walkOn(colliders, walker, {0, 0}, 1).travelled == Near(glm::vec3(0)));
}

TEST_CASE("no walk through a closed room full of boxes ends inside one or outside it") {
  Random random(8);
  for (int room = 0; room < 20; ++room) {
    Colliders colliders;
    addBlock(colliders, glm::vec3(-8.05f), glm::vec3(8.05f));
    colliders.breach({glm::dvec3(-8), glm::dvec3(8)});
    Character walker;
    for (int i = 0; i < 90; ++i) {
      if (const Obb box = randomBox(random, 8); !overlaps(box, walker.box(), CollisionSpace::Volume))
        colliders.add({box});
    }
    std::vector<ColliderId> found;
    float travelled = 0;
    for (int move = 0; move < 500; ++move) {
      const Movement movement = moveCharacter(
          colliders, walker, random.inside({-1, -1, -1}, {1, 1, 0.8f}) * std::exp(random.between(-4, 4)));
      travelled += glm::length(movement.travelled);
      colliders.findOverlaps({.center = walker.box().center, .halfExtents = walker.box().halfExtents - 2e-3f},
                             found);
      CAPTURE(room, move);
      REQUIRE((found.empty() && !movement.crushed));
      REQUIRE(glm::abs(walker.position) == glm::min(glm::abs(walker.position), 8.01f));
    }
    CHECK(travelled > 200);
  }
}

TEST_CASE("a deep push does not put it through a wall") {
  Colliders colliders = withFloor();
  addBlock(colliders, {0.8f, -9, 0}, {0.85f, 9, 9});
  Character walker;
  walkOn(colliders, walker, {0, 0}, 1);
  colliders.add({obbOf({{-3, -5, 0}, {0.7f, 5, 5}})});
  CHECK(walkOn(colliders, walker, {0, 0}, 2).crushed);
  CHECK(walker.position.x < 0.56f);
}

}  // namespace
}  // namespace relief::test
