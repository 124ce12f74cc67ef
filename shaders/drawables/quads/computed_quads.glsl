// What the compute shaders that cull quads share. See drawables/quads/computed_quads.hpp.
//
// The first argument is the number of candidates.
#include "common/compute.glsl"
#include "common/table.glsl"
#include "generated/quads.glsl"

layout(std430, binding = 0) writeonly buffer Keys { uvec2 keys[]; };
layout(std430, binding = 1) writeonly buffer Candidates { uvec2 candidates[]; };

bool isWithin(vec2 pixel, vec4 limits) { return all(greaterThan(vec4(pixel, limits.zw), vec4(limits.xy, pixel))); }

// `entry` is the thread's QuadEntry. Quads are drawn by rising whole `order`, and else in the order of their threads.
void listQuad(bool isDrawn, uvec2 entry, float order) {
  uint key = uint(clamp(order, 0.0, float(kCulledQuad - 1u)));
  keys[threadNumber()] = uvec2(threadNumber(), isDrawn ? key : kCulledQuad);
  candidates[threadNumber()] = entry;
}
