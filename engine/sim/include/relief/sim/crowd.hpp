// Thousands of walkers at once. A flow field gives them all the way to one goal, across storeys, and a crowd
// moves them without letting them walk into each other. Neither holds any state but a cache, so a loaded game
// goes on alike with new ones. In each step:
//
//   field.aim(colliders, body, hero.position);
//   field.steer(colliders, agents);
//   crowd.move(colliders, body, agents, seconds);
#pragma once

#include <relief/sim/path_finder.hpp>
#include <relief/sim/simulation.hpp>

namespace relief::sim {

// It is plain data, so it can be a component.
struct Agent {
  glm::vec3 position{0.0f};  // This is the middle of its feet.
  float speed = 3;           // It walks this many units in a second.
  float reach = 0.6f;        // It stops this near to the goal.

  // FlowField::steer sets these two, or the game does.
  glm::vec2 wish{0.0f};  // This is the velocity that it would like.
  float distance = 0;    // It has this far to go. It gives way to those that have less far.

  glm::vec2 velocity{0.0f};  // This is what its last move came to.
  bool falling = false;
};

class FlowField {
 public:
  FlowField();
  FlowField(FlowField&&) noexcept;
  FlowField& operator=(FlowField&&) noexcept;
  ~FlowField();

  // Leads to `goal` from the `maxCells` cells that are nearest to it, for walkers of the size of `body`. It
  // searches again only once the goal is in another cell or a collider of the mask has changed.
  void aim(const Colliders& colliders, const Character& body, glm::vec3 goal,
           const PathSettings& settings = {.maxCells = 65536});

  // Sets the wish and distance of each. One that has no way to the goal stands, at an infinite distance. The
  // colliders must be as they were for aim().
  void steer(const Colliders& colliders, std::span<Agent> agents);
  // Does that for each Agent that is a component.
  void steer(Simulation& simulation);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

class Crowd {
 public:
  Crowd();
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  // No two agents on one storey come nearer than this share of the body's width.
  static constexpr float kClosest = 0.8f;

  // Moves each by its wish as far as the others allow, along walls and up stairs, and over no ledge that is
  // higher than `maxDrop`. Those that start on top of each other spread out. Platforms do not carry them.
  void move(const Colliders& colliders, const Character& body, std::span<Agent> agents, float seconds,
            const PathSettings& settings = {});
  // Does that for each Agent that is a component, and brings its entity's node along.
  void move(Simulation& simulation, const Character& body, float seconds, const PathSettings& settings = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::sim
