// Places a corner of a triangle of art in a shadow map.
#include "drawables/art_meshes/art_triangle.glsl"
#include "lighting/caster_placing.glsl"

out vec2 vTexel;
flat out vec4 vClamp;
out vec2 vPageAlpha;

void main() {
  Triangle triangle = loadTriangle();
  ArtRecord record = loadArtRecord(int(triangle.record) * kArtRecordRows);
  Piece piece = loadPiece(record.piece, 0, true, false);
  placeCaster(clipFromRecords * vec4(vec4(placeOf(triangle), 1.0) * rowsOf(record), 1.0));
  vTexel = piece.position + triangle.texels * vec3(equal(ivec3(cornerNumber()), ivec3(0, 1, 2)));
  vClamp = readLimits(piece, false);
  vPageAlpha = vec2(piece.page, record.numbers.x + (1.0 - triangle.color.a));
}
