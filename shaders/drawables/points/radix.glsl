// One pass of a stable radix sort, on one byte of the keys. Each group of threads takes a stretch of the entries, a
// round of one for each thread at a time.
//
// The arguments are the number of entries, the byte's shift, the rounds of a group, and the number of groups.
#include "common/compute.glsl"

layout(std430, binding = 0) readonly buffer Unsorted { uvec2 unsorted[]; };
layout(std430, binding = 1) writeonly buffer Sorted { uvec2 sorted[]; };
layout(std430, binding = 2) buffer Counts { uint counts[]; };  // Each group counts each digit.

uint entryOf(uint turn) { return (groupNumber() * arguments.z + turn) * kThreadsPerGroup + gl_LocalInvocationIndex; }
uint digitOf(uvec2 entry) { return (entry.y >> arguments.y) & 255u; }

void waitForGroup() {
  memoryBarrierShared();
  barrier();
}
