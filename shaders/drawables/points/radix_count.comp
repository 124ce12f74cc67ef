// Counts the digits of each group's entries.
#include "drawables/points/radix.glsl"

shared uint found[kThreadsPerGroup];

void main() {
  found[gl_LocalInvocationIndex] = 0u;
  waitForGroup();
  for (uint turn = 0u; turn < arguments.z && entryOf(turn) < arguments.x; ++turn) {
    atomicAdd(found[digitOf(unsorted[entryOf(turn)])], 1u);
  }
  waitForGroup();
  counts[threadNumber()] = found[gl_LocalInvocationIndex];
}
