// Times the sandbox from its launch to the first frame that can be played, with empty shader caches and again
// with full ones.
#pragma once

#include <string>
#include <vector>

namespace relief::bench {

// Prints the figures, and returns a row of JSON for each. It needs a display.
std::vector<std::string> timeSandboxStart();

}  // namespace relief::bench
