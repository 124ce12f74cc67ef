// Places a corner of a CasterQuad in a shadow map. See drawables/quads/art_caster.hpp.
#include "common/table.glsl"
#include "drawables/quads/art_caster_placing.glsl"
#include "generated/quads.glsl"

TABLE(table0, uvec4, casterRows)
READ_CasterQuad(loadCasterQuad, casterRows)

void main() {
  CasterQuad quad = loadCasterQuad((gl_VertexID >> 2) * kCasterQuadRows);
  int number = gl_VertexID & 3;
  vec2 side = vec2(number == 1 || number == 2, number >= 2);
  mat2x3 edges = mat2x3(quad.edgeA, quad.edgeB);
  vec4 limits = vec4(unsignedPair(quad.firstTexel), unsignedPair(quad.lastTexel)) + 0.5;
  vec3 point = quad.corner + edges * side;
#ifdef RELIEF_MOVES
  vec2 perTexel = 1.0 / max(limits.zw - limits.xy - 1.0, 1.0);
  point += effectShear(recordOrigin, quad.corner, edges, normalize(cross(edges[0], edges[1])), quad.anchor,
                       (quad.texelCorner - limits.xy - 0.5) * perTexel, mat2(quad.texelEdges * perTexel.xyxy)) *
           vec3(1.0, side);
#endif
  placeArtCaster(point, quad.texelCorner + mat2(quad.texelEdges) * side, limits, quad.page, quad.tint);
  if (quad.isDisc != 0u) vPageCut.y = -1.0;
}
