// What each feature of light, water and effects adds to a frame.
#pragma once

#include "contest.hpp"

namespace relief::bench {

std::vector<std::string> timeLooks(int frames, std::optional<render::GlPath> path);

}  // namespace relief::bench
