// The places where a character can stand in each cell, on every storey, and the walks between them. Unlike
// the spots of a path's search they do not depend on where a walk began, so they can be searched backwards.
#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>

#include "paths/ground_watch.hpp"

namespace relief::sim {

// These lead to a cell's neighbours. The first four are straight, and `way ^ 1` is the opposite of `way`.
inline constexpr std::array<glm::ivec2, 8> kWays{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

class WalkGraph {
 public:
  struct Cell;

  struct Stand {
    glm::vec3 place;
    Cell* cell;
    std::array<Stand*, 8> links{};  // They are by way, and null where there is no walk.
    bool isLinked = false;
    std::optional<bool> isClear;

    // These belong to the search whose number is `search`.
    std::uint64_t search = 0;
    std::int64_t cost = 0;
    const Stand* via = nullptr;
    std::optional<glm::vec2> heading;
  };

  struct Cell {
    std::int64_t x, y;
    std::vector<Stand> stands;  // The lowest comes first.
    std::array<Cell*, 8> neighbours{};
    bool isKnown = false;
  };

  // A walk leads from a start to its stand, but from its stand to a goal. A drop serves only one way.
  enum class Role : std::uint8_t { Start, Goal };

  // Forgets what the colliders' changes have made untrue, and returns whether there were any. Pointers to
  // stands last until it returns true.
  bool refresh(const Terrain& terrain);

  // Each works out what is not known yet.
  [[nodiscard]] Cell& cellAt(glm::vec2 place, const Terrain& terrain);
  // This is the same for a member of a crowd, which is seldom in another cell than in the last step. It is
  // quickest if the members ask in the order of their numbers.
  [[nodiscard]] Cell& cellOfMember(std::size_t number, glm::vec2 place, const Terrain& terrain);
  [[nodiscard]] Cell& neighbourOf(Cell& cell, std::size_t way, const Terrain& terrain);
  [[nodiscard]] const std::array<Stand*, 8>& linksOf(Stand& stand, const Terrain& terrain);
  // Returns whether the character can go anywhere in the cell, and a quarter of one beyond, on level ground.
  [[nodiscard]] static bool isClear(Stand& stand, const Terrain& terrain);
  // Returns the stand of a character at `place`: that of its own cell, or else the nearest that no wall
  // hides.
  [[nodiscard]] Stand* standOf(glm::vec3 place, const Terrain& terrain, Role role = Role::Start) {
    return standOf(cellAt(place, terrain), place, terrain, role);
  }
  [[nodiscard]] Stand* standOf(Cell& cell, glm::vec3 place, const Terrain& terrain, Role role = Role::Start);

  // Visits stands from `start` by rising cost, until `most` are visited. `expand` calls its second argument
  // with each neighbour and the cost of the step. Returns the search's number.
  template <class Expand>
  std::uint64_t spread(Stand& start, std::size_t most, Expand expand);

 private:
  struct Open {
    std::int64_t cost;
    std::uint64_t order;  // Ties go to the first that was found, which depends on the ground alone.
    Stand* stand;
    friend bool operator<(const Open& a, const Open& b) {
      return a.cost != b.cost ? a.cost > b.cost : a.order > b.order;
    }
  };

  [[nodiscard]] Cell& cellOf(std::int64_t x, std::int64_t y, const Terrain& terrain);
  static void learn(Cell& cell, const Terrain& terrain);

  GroundWatch watch_;
  std::unordered_map<std::uint64_t, Cell> cells_;
  std::vector<Cell*> lastCells_;  // They are by member.
  std::vector<Open> open_;
  std::uint64_t searches_ = 0;
};

template <class Expand>
std::uint64_t WalkGraph::spread(Stand& start, std::size_t most, Expand expand) {
  const std::uint64_t search = ++searches_;
  std::uint64_t order = 0;
  const auto reach = [&](Stand& stand, std::int64_t cost, const Stand* via) {
    if (stand.search == search && stand.cost <= cost) return;
    stand.search = search;
    stand.cost = cost;
    stand.via = via;
    stand.heading.reset();
    open_.push_back({cost, order++, &stand});
    std::ranges::push_heap(open_, std::less{});
  };
  open_.clear();
  reach(start, 0, nullptr);
  while (!open_.empty() && most > 0) {
    std::ranges::pop_heap(open_, std::less{});
    const Open top = open_.back();
    open_.pop_back();
    if (top.cost != top.stand->cost) continue;
    --most;
    expand(*top.stand, [&](Stand& next, std::int64_t step) { reach(next, top.cost + step, top.stand); });
  }
  return search;
}

}  // namespace relief::sim
