#include "hero.hpp"

#include <algorithm>
#include <cmath>

namespace relief::sandbox {
namespace {

// In units and seconds.
constexpr float kWalkSpeed = 3.6f, kRunSpeed = 6, kJumpSpeed = 14, kFastestFall = 24;
// A jump counts that is asked for so many ticks before a landing, or after the edge.
constexpr Moment kGrace = 6;

constexpr std::uint32_t kGoalButton = 1, kJumpButton = 2, kBreachButton = 4;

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

// The way to go in this step.
glm::vec2 steer(const Wish& wish, const Hero& hero, Route& route, const sim::Colliders& colliders,
                sim::PathFinder& finder) {
  const glm::vec2 allowed(1, hero.sideOn ? 0 : 1);
  const float stride = (hero.sideOn ? kRunSpeed : kWalkSpeed) * kStepSeconds;
  if (const float length = glm::length(wish.direction); length > 1e-3f) {
    route = {};
    return wish.direction * allowed * (stride / std::max(length, 1.0f));
  }
  if (wish.goal && (route.count == 0 || glm::distance(*wish.goal, route.goal) > 0.2f)) {
    route = routeTo(*wish.goal, hero, colliders, finder);
  } else if (!route.isUnderWay() && route.goesOn) {
    route = routeTo(route.goal, hero, colliders, finder);
  }
  const glm::vec2 way = stepAlong(route, hero.body.position) * allowed;
  return way * (stride / std::max(glm::length(way), stride));
}

void riseOrFall(Hero& hero, bool jump, Moment now) {
  if (hero.body.ground) hero.stood = now;
  if (jump && !hero.holdsJump) hero.askedToJump = now;
  hero.holdsJump = jump;
  const auto isRecent = [&](Moment moment) { return moment > hero.jumped && moment + kGrace >= now; };
  if (hero.sideOn && hero.riseSpeed <= 0 && isRecent(hero.stood) && isRecent(hero.askedToJump)) {
    hero.riseSpeed = kJumpSpeed;
    hero.jumped = now;
    hero.leaps = true;
    return;
  }
  const float weight = hero.leaps && hero.riseSpeed > 0 && !jump ? 2.5f : 1;
  hero.riseSpeed = std::max(hero.riseSpeed - (weight * kGravity * kStepSeconds), -kFastestFall);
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

sim::EntityId spawnHero(sim::Simulation& simulation, const Course& course) {
  Hero hero{.body = {.position = glm::clamp(course.start, course.bounds.min, course.bounds.max)},
            .sideOn = course.sideOn};
  hero.haven = roomNear(simulation.colliders, hero, course.bounds);
  const sim::EntityId entity = simulation.spawn({hero.haven});
  hero.body.position = glm::vec3(0);
  hero.body.blockedBy.ignored = simulation.attach(entity, {hero.body.box()});
  hero.body.position = hero.haven;
  simulation.entities.set(entity, hero);
  simulation.entities.set(entity, course.sideOn ? Gait{{1, 0}} : Gait{});
  simulation.entities.set<Route>(entity);
  return entity;
}

void stepHero(sim::Simulation& simulation, sim::EntityId entity, const Wish& wish, sim::PathFinder& finder) {
  auto& hero = simulation.entities.get<Hero>(entity);
  auto& gait = simulation.entities.get<Gait>(entity);
  auto& route = simulation.entities.get<Route>(entity);
  const glm::vec2 way = steer(wish, hero, route, simulation.colliders, finder);
  if (const float length = glm::length(way); length > 1e-3f) gait.heading = way / length;

  riseOrFall(hero, wish.jump, momentOf(simulation));
  const bool drops = hero.sideOn && wish.direction.y < -0.8f;
  const sim::Movement movement =
      sim::moveCharacter(simulation.colliders, hero.body, {way, hero.riseSpeed * kStepSeconds},
                         drops ? sim::OneWays::DropThrough : sim::OneWays::StandOn);
  if (hero.riseSpeed < 0 ? movement.grounded : movement.hitCeiling) hero.riseSpeed = 0;
  simulation.transforms.setLocalPosition(simulation.node(entity), hero.body.position);

  const float walked = glm::length(glm::vec2(movement.travelled - movement.carried));
  gait.stride = walked > 0.1f * kWalkSpeed * kStepSeconds ? gait.stride + walked : 0;
  if (gait.stride == 0 && movement.hitWall) route = {};
}

void throwHero(Hero& hero, float height) {
  hero.riseSpeed = std::sqrt(2 * kGravity * height);
  hero.leaps = false;
}

void returnHero(sim::Simulation& simulation, sim::EntityId entity) {
  auto& hero = simulation.entities.get<Hero>(entity);
  hero.body.position = hero.haven;
  hero.body.ground = {};
  hero.riseSpeed = 0;
  hero.fell = simulation.tick();
  simulation.entities.get<Route>(entity) = {};
  simulation.teleport(entity, hero.haven);
}

sim::Block holeBefore(const Hero& hero, const Gait& gait) {
  const glm::dvec3 middle = hero.body.position + glm::vec3(gait.heading, 0);
  return {middle - glm::dvec3(0.8, 0.8, 0), middle + glm::dvec3(0.8, 0.8, 1.6)};
}

}  // namespace relief::sandbox
