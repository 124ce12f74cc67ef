// The cells that a character can reach in one turn, across storeys, with the way to each.
#pragma once

#include <functional>
#include <relief/sim/path_finder.hpp>

namespace relief::sim {

struct RangeSettings {
  PathSettings path{.maxCells = 65536};  // A range holds at most so many cells.
  bool diagonals = false;
  // A step costs the distance that it covers on the map, times what this returns for the place where it ends:
  // 2 for mud, say, or infinity for a cell that somebody holds. With no function it is 1.
  std::function<float(glm::vec3)> weightAt;
};

class MoveRange {
 public:
  struct Cell {
    glm::vec3 place{0.0f};  // The character stands here, in the middle of the cell.
    float cost = 0;
    std::size_t from = 0;  // This is the index of the cell before it. The start has its own.
  };

  MoveRange();
  MoveRange(MoveRange&&) noexcept;
  MoveRange& operator=(MoveRange&&) noexcept;
  ~MoveRange();

  // Finds the cells that cost at most `budget`, the cheapest first. They last until the next call, and depend
  // on the arguments alone. There are none if the character has no ground near it.
  std::span<const Cell> find(const Colliders& colliders, const Character& character, float budget,
                             const RangeSettings& settings = {});

  // Returns the cell that was found at that place, on the storey nearest to it, or null.
  [[nodiscard]] const Cell* at(glm::vec3 place) const;
  // Returns the middle of each cell on the way to that place. The start is left out.
  [[nodiscard]] Path pathTo(glm::vec3 place) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::sim
