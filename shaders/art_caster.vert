// A corner of a CasterQuad of plan/light/art_caster.hpp.
#include "table.glsl"

TABLE(0, uvec4, casterQuads)

uniform mat4 clipFromRecords;
out vec2 vTexel;
flat out vec4 vClamp;
flat out vec2 vPageAlpha;

void main() {
  int at = (gl_VertexID >> 2) * 5;
  vec4 corner = uintBitsToFloat(casterQuads(at));
  vec4 edgeA = uintBitsToFloat(casterQuads(at + 1));
  vec3 edgeB = uintBitsToFloat(casterQuads(at + 2).xyz);
  uvec4 texels = casterQuads(at + 4);
  int number = gl_VertexID & 3;
  vec2 side = vec2(number == 1 || number == 2, number >= 2);

  gl_Position = clipFromRecords * vec4(corner.xyz + mat2x3(edgeA.xyz, edgeB) * side, 1.0);
  vTexel = uintBitsToFloat(texels.xy) + mat2(uintBitsToFloat(casterQuads(at + 3))) * side;
  vClamp = vec4(unsignedPair(texels.z), unsignedPair(texels.w)) + 0.5;
  vPageAlpha = vec2(edgeA.w, corner.w);
}
