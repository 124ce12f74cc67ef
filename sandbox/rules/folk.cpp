#include "folk.hpp"

#include <algorithm>
#include <relief/sim/angles.hpp>

namespace relief::sandbox {
namespace {

constexpr float kStrollSpeed = 0.9f, kHenSpeed = 3;
constexpr float kEarshot = 2.2f, kFright = 2.2f;
constexpr sim::Layers kGround = sim::kLevelLayer | kArenaLayer;

// From 0 to 1, and the same on every run.
float chance(std::uint64_t first, std::uint64_t second, int third) {
  return static_cast<float>(sim::StateHash().add(first).add(second).add(third).value() >> 40U) / 0x1p24f;
}

glm::vec2 towards(glm::vec2 from, glm::vec2 to, glm::vec2 fallback) {
  const float length = glm::distance(from, to);
  return length > 1e-3f ? (to - from) / length : fallback;
}

bool isWithin(glm::vec3 a, glm::vec3 b, float reach) {
  return glm::distance(glm::vec2(a), glm::vec2(b)) < reach && std::abs(a.z - b.z) < 1.2f;
}

void makeStroller(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn, glm::vec3 size,
                  float roam) {
  const glm::vec3 feet = spawn.transform.position;
  simulation.entities.set(
      entity, Stroller{{.position = feet, .size = size, .blockedBy = {.mask = kGround}}, feet, feet, roam});
  simulation.entities.set<Gait>(entity);
}

// It walks off no ledge. Returns whether it got anywhere.
bool walk(sim::Simulation& simulation, sim::EntityId entity, glm::vec2 way, float speed) {
  sim::Character& body = simulation.entities.get<Stroller>(entity).body;
  auto& gait = simulation.entities.get<Gait>(entity);
  const sim::Character before = body;
  const float stride = speed * kStepSeconds;
  if (!sim::moveCharacter(simulation.colliders, body, {way * stride, -0.1f}).grounded && before.ground)
    body = before;
  const float walked = glm::distance(glm::vec2(body.position), glm::vec2(before.position));
  gait = {way, walked > 0.2f * stride ? gait.stride + walked : 0};
  simulation.transforms.setLocalPosition(simulation.node(entity), body.position);
  return gait.stride > 0;
}

// Every few seconds it picks a place near its home.
void stroll(sim::Simulation& simulation, sim::EntityId entity) {
  constexpr Moment kPeriod = 260;
  auto& stroller = simulation.entities.get<Stroller>(entity);
  const Moment now = momentOf(simulation);
  if ((now + (std::uint64_t{entity.index} * 97)) % kPeriod == 0) {
    stroller.goal = stroller.home + sim::directionOf(2 * sim::kPi * chance(now, entity.index, 0)) *
                                        (stroller.roam * chance(now, entity.index, 1));
  }
  const glm::vec2 here = stroller.body.position;
  if (glm::distance(here, stroller.goal) < 0.05f) {
    simulation.entities.get<Gait>(entity).stride = 0;
  } else if (!walk(simulation, entity, towards(here, stroller.goal, {}), kStrollSpeed)) {
    stroller.goal = stroller.body.position;
  }
}

glm::vec3 middleOf(const sim::Aabb& pen) {
  return {(glm::vec2(pen.min) + glm::vec2(pen.max)) / 2.0f, pen.min.z};
}

// Straight away from the hero, unless that is more or less the way home.
glm::vec2 flightOf(Hen& hen, const sim::Character& body, glm::vec3 hero, const sim::Aabb* pen,
                   sim::Simulation& simulation, sim::PathFinder& finder) {
  const glm::vec2 here = body.position;
  const glm::vec2 away = towards(hero, here, {1, 0});
  if (pen == nullptr) return away;
  if ((momentOf(simulation) - hen.scaredSince) % 30 == 0 || glm::distance(here, hen.homeward) < 0.1f) {
    const sim::Path path = finder.find(simulation.colliders, body, middleOf(*pen), {.mask = kGround});
    const auto next = std::ranges::find_if(
        path.points, [&](glm::vec3 point) { return glm::distance(glm::vec2(point), here) >= 0.1f; });
    hen.homeward = next != path.points.end() ? *next : middleOf(*pen);
  }
  const glm::vec2 home = towards(here, hen.homeward, away);
  return glm::dot(home, away) > 0 ? home : away;
}

}  // namespace

void makePerson(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  makeStroller(simulation, entity, spawn, sim::Character{}.size, numberOf(spawn, "roam", 1, 0));
  simulation.entities.set<Person>(entity);
}

void makeHen(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn) {
  makeStroller(simulation, entity, spawn, {0.3f, 0.3f, 0.5f}, 1);
  simulation.entities.set<Hen>(entity);
}

void stepPeople(sim::Simulation& simulation, glm::vec3 hero) {
  sim::Entities& entities = simulation.entities;
  sim::EntityId speaker;
  float reach = kEarshot;
  entities.each<Person, Stroller>([&](sim::EntityId entity, Person, const Stroller& stroller) {
    if (!isWithin(stroller.body.position, hero, reach)) return;
    speaker = entity;
    reach = glm::distance(glm::vec2(stroller.body.position), glm::vec2(hero));
  });
  entities.each<Person, Stroller, Gait>(
      [&](sim::EntityId entity, Person& person, Stroller& stroller, Gait& gait) {
        if (entity != speaker) {
          person.speaksSince = 0;
          stroll(simulation, entity);
          return;
        }
        gait = {towards(stroller.body.position, hero, gait.heading)};
        if (person.speaksSince == 0) person.speaksSince = momentOf(simulation);
        if (entities.find<Done>(entity) == nullptr) entities.set<Done>(entity, {momentOf(simulation)});
      });
}

void stepHens(sim::Simulation& simulation, glm::vec3 hero, std::span<const sim::Aabb> pens,
              sim::PathFinder& finder) {
  sim::Entities& entities = simulation.entities;
  entities.each<Hen, Stroller>([&](sim::EntityId entity, Hen& hen, Stroller& stroller) {
    const glm::vec3 here = stroller.body.position;
    const bool isPenned = entities.find<Done>(entity) != nullptr;
    // It runs on a little past the distance at which it took fright.
    if (isPenned || !isWithin(here, hero, hen.scaredSince != 0 ? kFright + 0.6f : kFright)) {
      hen.scaredSince = 0;
      stroll(simulation, entity);
      return;
    }
    if (hen.scaredSince == 0) hen.scaredSince = momentOf(simulation);
    const auto nearest = std::ranges::min_element(
        pens, {}, [&](const sim::Aabb& pen) { return glm::distance(middleOf(pen), here); });
    const sim::Aabb* pen = nearest != pens.end() ? &*nearest : nullptr;
    walk(simulation, entity, flightOf(hen, stroller.body, hero, pen, simulation, finder), kHenSpeed);
    stroller.goal = stroller.body.position;
    if (pen == nullptr) return;
    stroller.home = stroller.goal;
    if (!holds(*pen, stroller.body.position + (sim::kUp * 0.2f))) return;
    stroller.home = stroller.goal = middleOf(*pen);
    stroller.roam = std::min(pen->max.x - pen->min.x, pen->max.y - pen->min.y) * 0.4f;
    entities.set<Done>(entity, {momentOf(simulation)});
  });
}

}  // namespace relief::sandbox
