// Those who walk by themselves: people, who stroll and stop to talk, and hens, who run away.
#pragma once

#include <relief/sim/path_finder.hpp>

#include "course.hpp"

namespace relief::sandbox {

struct Stroller {
  sim::Character body;
  glm::vec2 home{0.0f}, goal{0.0f};
  float roam = 0;
};

struct Person {
  Moment speaksSince = 0;
};

struct Hen {
  Moment scaredSince = 0;
  glm::vec2 homeward{0.0f};  // the next point on its way to a pen
};

void makePerson(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn);
void makeHen(sim::Simulation& simulation, sim::EntityId entity, const sim::Spawn& spawn);

// `hero` is where that stands.
void stepPeople(sim::Simulation& simulation, glm::vec3 hero);
void stepHens(sim::Simulation& simulation, glm::vec3 hero, std::span<const sim::Aabb> pens,
              sim::PathFinder& finder);

}  // namespace relief::sandbox
