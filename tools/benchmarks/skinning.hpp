// Animated figures, skinned on the GPU and on the processor.
#pragma once

#include "contest.hpp"

namespace relief::bench {

std::vector<std::string> timeSkinning(int frames, std::optional<render::GlPath> path);

}  // namespace relief::bench
