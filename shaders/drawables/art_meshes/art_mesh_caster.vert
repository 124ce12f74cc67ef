// Places a corner of a triangle of art in a shadow map.
#include "drawables/art_meshes/art_triangle.glsl"
#include "drawables/quads/art_caster_placing.glsl"

#ifdef MESHED
out float vValue;
flat out vec3 vSlopeReach;
#endif

void main() {
  Triangle triangle = loadTriangle();
  ArtRecord record = loadArtRecord(int(triangle.record) * kArtRecordRows);
  Piece piece = loadPiece(record.piece, 0, true, false);
  vec2 texel = triangle.texels * vec3(equal(ivec3(cornerNumber()), ivec3(0, 1, 2)));
  vec3 point = vec4(placeOf(triangle), 1.0) * rowsOf(record);
#ifdef RELIEF_MOVES
  point += effectShift(recordOrigin, point, record.facing, record.anchor, texel / piece.size);
#endif
  placeArtCaster(point, piece.position + texel, readLimits(piece, false), piece.page, record.color * triangle.color);
#ifdef MESHED
  mat2x3 sides = mat2x3(triangle.places[1] - triangle.places[0], triangle.places[2] - triangle.places[0]);
  vec3 normal = cross(sides[0], sides[1]);
  vValue = placeOf(triangle).z;
  vSlopeReach = WITH_MESHED && normal.z != 0.0 ? vec3(-normal.xy / normal.z, record.numbers.y) : vec3(0.0);
#endif
}
