#include "hero.hpp"

#include <algorithm>
#include <cmath>
#include <relief/sim/fixed_step.hpp>

namespace relief::sandbox {
namespace {

// In units and seconds.
constexpr float kStepSeconds = 1.0f / sim::kTicksPerSecond;
constexpr float kStepLength = 3.6f * kStepSeconds;
constexpr float kJumpSpeed = 14;
constexpr float kGravity = 30;

constexpr std::uint32_t kGoalButton = 1, kJumpButton = 2, kBreachButton = 4;

// The way that the hero is walking by itself. A longer one is found again when this much is done.
struct Route {
  glm::vec3 goal{0.0f};
  std::array<glm::vec2, 16> points{};
  std::uint32_t count = 0, next = 0;
  bool goesOn = false;
};

// Searches square rings about its place: first for a clearing, since a gap of one cell may be walled in, and
// then for any place that fits.
glm::vec3 roomNear(const sim::Colliders& colliders, const Hero& hero, const sim::Aabb& bounds) {
  constexpr int kRings = 64;
  constexpr float kTouch = 0.01f;
  const glm::vec3 start = hero.body.position;
  std::vector<sim::ColliderId> found;
  const auto fits = [&](glm::vec3 feet, float clearing) {
    sim::Obb box = hero.body.box();
    box.center += feet - start;
    box.halfExtents += glm::vec3(clearing, clearing, 0) - kTouch;
    colliders.findOverlaps(box, found, {.mask = sim::kLevelLayer});
    return found.empty();
  };
  if (fits(start, 0)) return start;
  for (const float clearing : {hero.sideOn ? 0.0f : 1.5f, 0.0f}) {
    for (int ring = 1; ring <= kRings; ++ring) {
      for (int v = ring; v >= -ring; --v) {
        for (int u = -ring; u <= ring; u += std::abs(v) == ring ? 1 : 2 * ring) {
          const glm::vec3 offset = hero.sideOn ? glm::vec3(u, 0, v) : glm::vec3(u, v, 0);
          const glm::vec3 feet = glm::clamp(start + offset, bounds.min, bounds.max);
          if (fits(feet, clearing)) return feet;
        }
      }
    }
  }
  return start;
}

Route routeTo(glm::vec3 goal, const Hero& hero, const sim::Colliders& colliders, sim::PathFinder& finder) {
  if (hero.sideOn) return {goal, {glm::vec2(goal.x, hero.body.position.y)}, 1};
  const sim::Path path =
      finder.find(colliders, hero.body, goal, {.mask = sim::kLevelLayer | kArenaLayer, .maxDrop = 1});
  Route route{.goal = goal};
  route.count = static_cast<std::uint32_t>(std::min(path.points.size(), route.points.size()));
  route.goesOn = route.count < path.points.size();
  std::copy_n(path.points.begin(), route.count, route.points.begin());
  return route;
}

glm::vec2 stepAlong(Route& route, glm::vec2 from) {
  while (route.next < route.count && glm::distance(route.points.at(route.next), from) < 1e-2f) ++route.next;
  return route.next < route.count ? route.points.at(route.next) - from : glm::vec2(0);
}

}  // namespace

Wish Wish::of(const sim::Controls& controls) {
  constexpr float kFarthest = 1e6f;  // a replay file can hold any number
  const auto axis = [&](std::size_t index) {
    return std::clamp(controls.axes.at(index), -kFarthest, kFarthest);
  };
  const auto held = [&](std::uint32_t button) { return (controls.buttons & button) != 0; };
  return {{axis(0), axis(1)},
          held(kGoalButton) ? std::optional(glm::vec3(axis(2), axis(3), axis(4))) : std::nullopt,
          held(kJumpButton),
          held(kBreachButton)};
}

sim::Controls Wish::controls() const {
  const glm::vec3 point = goal.value_or(glm::vec3(0));
  return {{direction.x, direction.y, point.x, point.y, point.z},
          (goal ? kGoalButton : 0) | (jump ? kJumpButton : 0) | (breach ? kBreachButton : 0)};
}

sim::EntityId spawnHero(sim::Simulation& simulation, glm::vec3 start, const sim::Aabb& bounds, bool sideOn) {
  Hero hero{.body = {.position = glm::clamp(start, bounds.min, bounds.max)}, .sideOn = sideOn};
  const glm::vec3 feet = roomNear(simulation.colliders, hero, bounds);
  const sim::EntityId entity = simulation.spawn({feet});
  hero.body.position = glm::vec3(0);
  hero.body.blockedBy.ignored = simulation.attach(entity, {hero.body.box()});
  hero.body.position = feet;
  simulation.entities.set(entity, hero);
  simulation.entities.set<Route>(entity);
  return entity;
}

void stepHero(sim::Simulation& simulation, sim::EntityId entity, const Wish& wish, sim::PathFinder& finder) {
  auto& hero = simulation.entities.get<Hero>(entity);
  auto& route = simulation.entities.get<Route>(entity);
  const bool steers = glm::length(wish.direction) > 1e-3f;
  const bool isUnderWay = route.next < route.count;
  if (steers) {
    route = {};
  } else if (wish.goal && (route.count == 0 || glm::distance(*wish.goal, route.goal) > 0.2f)) {
    route = routeTo(*wish.goal, hero, simulation.colliders, finder);
  } else if (!isUnderWay && route.goesOn) {
    route = routeTo(route.goal, hero, simulation.colliders, finder);
  }
  glm::vec2 way = steers ? wish.direction : stepAlong(route, hero.body.position);
  if (hero.sideOn) way.y = 0;
  if (const float length = glm::length(way); length > 1e-3f) {
    hero.heading = way / length;
    way = hero.heading * (steers ? kStepLength : std::min(length, kStepLength));
  }

  hero.riseSpeed =
      wish.jump && hero.sideOn && hero.body.ground ? kJumpSpeed : hero.riseSpeed - (kGravity * kStepSeconds);
  const sim::Movement movement =
      sim::moveCharacter(simulation.colliders, hero.body, {way, hero.riseSpeed * kStepSeconds});
  if (hero.riseSpeed < 0 ? movement.grounded : movement.hitCeiling) hero.riseSpeed = 0;
  simulation.transforms.setLocalPosition(simulation.node(entity), hero.body.position);

  const float walked = glm::length(glm::vec2(movement.travelled - movement.carried));
  hero.stride = walked > 0.1f * kStepLength ? hero.stride + walked : 0;
  if (hero.stride == 0 && movement.hitWall) route = {};
}

sim::Block holeBefore(const Hero& hero) {
  const glm::dvec3 middle = hero.body.position + glm::vec3(hero.heading, 0);
  return {middle - glm::dvec3(0.8, 0.8, 0), middle + glm::dvec3(0.8, 0.8, 1.6)};
}

}  // namespace relief::sandbox
