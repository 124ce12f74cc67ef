// What the process takes of memory.
#pragma once

namespace relief::bench {

// The most memory that the process has held since the last call, less what it held then.
double megabytesGrown();

}  // namespace relief::bench
