// Turns the slots that each draw call spans into a QuadRun of shading/quad_run.hpp.
//
// The arguments are the number of runs and the number of entries.
#include "common/compute.glsl"
#include "generated/points.glsl"

layout(std430, binding = 0) readonly buffer List { uvec2 list[]; };
layout(std430, binding = 1) buffer Runs { QuadRun runs[]; };

uint startOf(uint slot) {
  uint low = 0u;
  for (uint end = arguments.y; low < end;) {
    uint middle = (low + end) >> 1;
    bool before = list[middle].y < slot;
    low = before ? middle + 1u : low;
    end = before ? end : middle;
  }
  return low;
}

void main() {
  if (threadNumber() >= arguments.x) return;
  uint first = startOf(runs[threadNumber()].first);
  uint count = startOf(runs[threadNumber()].end) - first;
  runs[threadNumber()] = QuadRun(kIndicesPerQuad * min(count, kQuadsPerInstance),
                                 (count + kQuadsPerInstance - 1u) / kQuadsPerInstance, 0u, 0u, 0u, first,
                                 first + count, 0u, uvec4(count, 1u, 0u, 0u));
}
