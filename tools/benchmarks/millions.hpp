// The benchmarks of scenes that hold millions of things. They have no peer.
#pragma once

#include "contest.hpp"

namespace relief::bench {

// A scan of ten million splats under the default budget, beside all of them and beside a scan of one million.
[[nodiscard]] std::vector<std::string> timeSplatLevels(Contest contest, std::optional<render::GlPath> path);
// The processor's work for a million kept sprites and a million tiles in view, beside an eighth as many.
[[nodiscard]] std::vector<std::string> timeKeptMillion(Contest contest, std::optional<render::GlPath> path);
// A million lit sprites, a million particles and a million splats in one frame of 1920x1080.
[[nodiscard]] std::vector<std::string> timeThreeMillions(Contest contest, std::optional<render::GlPath> path);

}  // namespace relief::bench
