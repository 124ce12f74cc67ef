// What the process takes of memory.
#pragma once

namespace relief::bench {

// The most memory that the process has held since the last call, less what it held then.
double megabytesGrown();
// The most that it has held since that call.
double peakMegabytes();

}  // namespace relief::bench
