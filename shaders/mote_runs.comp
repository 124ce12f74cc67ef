// Turns the slots that each draw call spans into a QuadRun of gpu/geometry.hpp.
//
// arguments: how many runs there are, and how many entries.
#include "compute.glsl"
#include "quads_per_instance.glsl"

layout(std430, binding = 0) readonly buffer List { uvec2 list[]; };
layout(std430, binding = 1) buffer Runs { uvec4 runs[]; };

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
  uint at = 2u * threadNumber();
  uvec2 ends = uvec2(startOf(runs[at + 1u].y), startOf(runs[at + 1u].z));
  uint count = ends.y - ends.x;
  runs[at] = uvec4(6u * min(count, kQuadsPerInstance), (count + kQuadsPerInstance - 1u) / kQuadsPerInstance, 0u, 0u);
  runs[at + 1u] = uvec4(0u, ends, 0u);
}
