// Indirect light among matte blocks, by following random paths. It knows no probes, grids or caches.
#pragma once

#include "world.hpp"

namespace reference {

// Returns what a white surface at that place shows of the light that comes from other surfaces and from the
// ambient colour. An unlit block gives off its own colour. The same arguments give the same result.
glm::dvec3 indirectLightOn(const World& world, glm::dvec3 point, glm::dvec3 normal, int paths);

}  // namespace reference
