// Lists the quads that are not culled in their sorted order, and writes the QuadRun that draws them.
//
// The argument is the number of candidates.
#include "common/compute.glsl"
#include "common/table.glsl"
#include "generated/points.glsl"
#include "generated/quads.glsl"

layout(std430, binding = 0) readonly buffer Order { uvec2 order[]; };
layout(std430, binding = 1) writeonly buffer Entries { uvec2 entries[]; };
layout(std430, binding = 2) writeonly buffer Runs { QuadRun run; };
SHARED_TABLE(table8, uvec2, candidates)

bool isDrawn(uint place) { return place < arguments.x && order[min(place, arguments.x - 1u)].y != kCulledQuad; }

void main() {
  uint place = threadNumber();
  // The last instance is filled up with copies of its first quad, which then fail the depth test.
  uint source = isDrawn(place) ? place : place / kQuadsPerInstance * kQuadsPerInstance;
  if (isDrawn(source)) entries[place] = candidates(int(order[source].x));
  if (!isDrawn(place) && (place == 0u || isDrawn(place - 1u))) {
    run = QuadRun(kIndicesPerQuad * min(place, kQuadsPerInstance), (place + kQuadsPerInstance - 1u) / kQuadsPerInstance,
                  0u, 0u, 0u, 0u, place, 0u, uvec4(0u));
  }
}
