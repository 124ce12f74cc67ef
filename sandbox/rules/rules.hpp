// The sandbox's game, as the simulation knows it. One set of rules plays every level.
#pragma once

#include "hero.hpp"

namespace relief::sandbox {

// The hero has it.
struct Story {
  std::uint32_t errand = 0;  // the first that is not done
  Moment since = 0;
};

class Rules {
 public:
  explicit Rules(Course course);

  void step(const sim::Controls& controls);
  // The hero stays where it is, and so do its holes and each entity that is as it was. A course that is the
  // same changes nothing.
  void change(Course course);

  // To a state that these rules had.
  void rewind(const sim::Simulation& earlier) { simulation_ = earlier; }

  void capture(sim::Snapshot& snapshot) { simulation_.capture(snapshot); }
  [[nodiscard]] const sim::Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] sim::EntityId hero() const { return hero_; }

 private:
  void addSolids();
  void addEntities(const std::vector<sim::Spawn>& before);
  void tellStory();

  Course course_;
  sim::Simulation simulation_;
  sim::EntityId hero_;
  std::vector<sim::Aabb> pens_;
  sim::PathFinder heroFinder_, henFinder_;  // each keeps what it has learnt for one size of body
};

}  // namespace relief::sandbox
