// What a picture should be, worked out the slow way: a ray for each pixel meets everything, and the hits are
// lit, fogged, put in order and blended. It follows the manual and shares no code with the engine.
//
// It knows nearest sampling, untextured brushes, and cards seen from straight above or from less than 70
// degrees.
#pragma once

#include "world.hpp"

namespace reference {

// `pixel` counts from the top left corner; (0.5, 0.5) is the middle of the first. Each surface takes the
// shadows that its plane has `shadowShift` pixels away, seen or hidden, as a soft edge does.
Rgba cast(const World& world, const Viewer& viewer, glm::dvec2 pixel, glm::dvec2 shadowShift = {0, 0});

// Where the pixel's nearest surface is.
std::optional<glm::dvec3> pointAt(const World& world, const Viewer& viewer, glm::dvec2 pixel);

}  // namespace reference
