// The solids of a ramp. The simulation knows only boxes, so a ramp is a sloping slab on a flight of others.
#pragma once

#include <relief/render/sprite.hpp>
#include <relief/sim/colliders.hpp>
#include <vector>

namespace relief::game {

// Adds `solid`, or if `shape` is a ramp, the wedge in its box.
void addSolid(const sim::Collider& solid, render::Shape shape, std::vector<sim::Collider>& solids);

}  // namespace relief::game
