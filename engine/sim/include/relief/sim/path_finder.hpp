// Finds a character's way over a grid of unit cells, across any number of storeys. One cell leads to the next
// if the character mover can walk there, so stairs, ramps, headroom and narrow gaps need no marking up.
#pragma once

#include <memory>
#include <optional>
#include <relief/sim/character.hpp>

namespace relief::sim {

struct PathSettings {
  Layers mask = kLevelLayer;  // what it plans round. Leave out what moves all the time.
  float maxDrop = 0;          // how far it may fall off a ledge, beyond its step
  float cellSize = 1;
  std::uint32_t maxCells = 4096;  // that one search looks at
  // The ground is tried at strides of half the body's width. Stairs with shorter treads need their length
  // here.
  std::optional<float> shortestTread;
  friend bool operator==(const PathSettings&, const PathSettings&) = default;
};

struct Path {
  // Where to walk in straight lines, one after another. The start is left out.
  std::vector<glm::vec3> points;
  // If not, it ends as near to the goal as was found.
  bool reachesGoal = false;
};

class PathFinder {
 public:
  PathFinder();
  PathFinder(PathFinder&&) noexcept;
  PathFinder& operator=(PathFinder&&) noexcept;
  ~PathFinder();

  // A goal is reached from ground that is up to the character's height below it, or a step above. The path
  // depends on the arguments alone. What was learnt of the ground is kept, but for the cells near a
  // collider of the mask that has changed.
  [[nodiscard]] Path find(const Colliders& colliders, const Character& character, glm::vec3 goal,
                          const PathSettings& settings = {});
  // Returns from how many cells the last search had to try walks, because it did not know their ground.
  [[nodiscard]] std::size_t cellsTried() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::sim
