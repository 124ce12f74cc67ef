// What the hero runs into: platforms, pickups, lamps, foes, springs and hazards.
#pragma once

#include "course.hpp"

namespace relief::sandbox {

// Gives an entity that stands in its place what its type has. Null for a type that is not played.
using Maker = void (*)(sim::Simulation&, sim::EntityId, const sim::Spawn&);
[[nodiscard]] Maker makerOf(std::string_view type);

// Those that move by the clock.
void moveThings(sim::Simulation& simulation);
// The hero has entered that one's trigger, in the step that has just finished.
void touch(sim::Simulation& simulation, sim::EntityId hero, sim::EntityId thing);

}  // namespace relief::sandbox
