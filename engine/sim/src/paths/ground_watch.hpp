// Tells a cache of the ground which of its cells no longer hold. It compares the colliders with those that it
// saw last, so it is as right after a load or a rollback as after a move.
#pragma once

#include <relief/sim/aabb.hpp>
#include <vector>

#include "paths/terrain.hpp"

namespace relief::sim {

struct CellRange {
  std::int64_t left, bottom, right, top;  // All four are included.

  [[nodiscard]] bool holds(std::int64_t x, std::int64_t y) const {
    return x >= left && x <= right && y >= bottom && y <= top;
  }
};

class GroundWatch {
 public:
  struct Changes {
    bool isEverywhere = false;
    std::vector<CellRange> ranges;  // A walk from any other cell to its neighbours is as it was.

    [[nodiscard]] bool any() const { return isEverywhere || !ranges.empty(); }
    [[nodiscard]] bool touch(std::int64_t x, std::int64_t y) const;
  };

  // Returns what has changed since the last call. If nothing has, it visits no collider.
  [[nodiscard]] Changes changesIn(const Terrain& terrain);

 private:
  struct Seen {
    ColliderId id;  // It is none for a collider that the character ignores.
    Collider collider;
    std::optional<Obb> from;  // A one-way collider has just moved from here, which decides whom it lifts.
    friend bool operator==(const Seen&, const Seen&) = default;
  };

  std::vector<Seen> seen_;  // They are indexed by slot.
  std::optional<std::uint64_t> rules_;
  std::uint64_t sum_ = 0;
};

}  // namespace relief::sim
