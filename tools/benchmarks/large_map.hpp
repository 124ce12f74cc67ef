// The same pan over a map of 128 cells a side and over one of 2048.
#pragma once

#include <optional>
#include <relief/render/gpu/device.hpp>

namespace relief::bench {

// Prints the frame times of both, unlit and with the sun's shadows, and the memory that the larger takes.
void reportLargeMap(int frames, std::optional<render::GlPath> path);

}  // namespace relief::bench
