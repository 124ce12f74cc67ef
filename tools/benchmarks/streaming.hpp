// What frames and memory cost while assets come and go.
#pragma once

#include <optional>
#include <relief/render/gpu/device.hpp>
#include <string>
#include <vector>

namespace relief::bench {

// Walks from end to end of a streamed world of 1,000 maps. It prints the figures, and returns a row of JSON.
std::vector<std::string> timeStreamWalk(std::optional<render::GlPath> path);

// Prints the memory that 1,000 changes of map, text that grows, and a hundred large images take.
void reportAssetMemory(std::optional<render::GlPath> path);

}  // namespace relief::bench
