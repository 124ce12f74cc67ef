// Tells the differences that another driver makes from those that a fault makes.
#pragma once

#include <cstdint>
#include <relief/core/pixels.hpp>
#include <span>

namespace relief::game {

enum class PixelVerdict : std::uint8_t {
  Same,      // The pixel is within the tolerance's levels.
  Masked,    // The mask leaves it out.
  Forgiven,  // It is off by more, as another driver's might be.
  Wrong,
};

// Turns Wrong into Forgiven where an edge has moved by one pixel, and for a few scattered pixels. The
// pictures have one size, and `verdicts` has an entry for each pixel, in their order.
void forgiveMovedEdges(const Pixels& expected, const Pixels& actual, int levels,
                       std::span<PixelVerdict> verdicts);

}  // namespace relief::game
