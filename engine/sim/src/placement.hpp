// The components by which a Simulation ties an entity to its node and its collider.
#pragma once

#include <relief/sim/colliders.hpp>
#include <relief/sim/hierarchy.hpp>

namespace relief::sim {

struct Placed {
  NodeId node;
  std::uint64_t teleportedIn = 0;  // the tick that the step then under way ends with
};

struct Attached {
  ColliderId collider;
  Obb local;
};

}  // namespace relief::sim
