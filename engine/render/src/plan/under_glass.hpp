// Level things sort before upright ones, which suits whatever stands on them. It is wrong for a translucent
// thing under translucent level art, such as a fish under water.
#pragma once

#include "plan/gather.hpp"

namespace relief::render {

// Moves each soft upright item that is wholly beneath such art to just before it in `gathered.order`.
void sinkUnderGlass(Gathered& gathered);

}  // namespace relief::render
