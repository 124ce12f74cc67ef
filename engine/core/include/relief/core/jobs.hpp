// The threads on which the engine does large jobs, such as sorting a million splats. No picture or state hash
// depends on how many there are.
#pragma once

namespace relief {

inline constexpr int kMaxJobThreads = 64;

// The count includes the thread that asks for a job, so 1 switches the pool off. 0 restores the default,
// which is RELIEF_THREADS from the environment, or else one for each core up to 8. A browser page always
// has 1. This may be called at any time, and holds from the next job on.
void setJobThreads(int count);
[[nodiscard]] int jobThreads();

}  // namespace relief
