// Covers a part of the target with one quad. The arguments are the bits of its low and high corner, from 0 to 1.
#include "common/arguments.glsl"

out vec2 vPlace;

void main() {
  vec4 part = uintBitsToFloat(arguments);
  vPlace = mix(part.xy, part.zw, bvec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2));
  gl_Position = vec4(2.0 * vPlace - 1.0, 0.0, 1.0);
}
