// Places a corner of a CasterQuad in a shadow map. See drawables/quads/art_caster.hpp.
#include "common/table.glsl"
#include "generated/quads.glsl"
#include "lighting/caster_placing.glsl"

TABLE(table0, uvec4, casterRows)
READ_CasterQuad(loadCasterQuad, casterRows)

out vec2 vTexel;
flat out vec4 vClamp;
flat out vec2 vPageAlpha;

void main() {
  CasterQuad quad = loadCasterQuad((gl_VertexID >> 2) * kCasterQuadRows);
  int number = gl_VertexID & 3;
  vec2 side = vec2(number == 1 || number == 2, number >= 2);

  placeCaster(clipFromRecords * vec4(quad.corner + mat2x3(quad.edgeA, quad.edgeB) * side, 1.0));
  vTexel = quad.texelCorner + mat2(quad.texelEdges) * side;
  vClamp = vec4(unsignedPair(quad.firstTexel), unsignedPair(quad.lastTexel)) + 0.5;
  vPageAlpha = vec2(quad.page, quad.leastAlpha);
}
