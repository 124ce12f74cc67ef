// What the current pass draws of an atlas piece. See PieceRecord in assets/atlas.hpp.
#include "common/table.glsl"
#include "generated/quads.glsl"

TABLE(table3, uvec4, pieceRows)
READ_PieceRecord(loadPieceRecord, pieceRows)

struct Piece {
  vec2 position;  // It lies here on its page.
  float page;
  vec3 mipmaps;   // They start at this texel of this page, which is -1 if there are none.
  vec2 size;
  vec2 hasMaps;   // These tell of a normal map and an emissive map.
  bool isStrip;
  uint pbr;
  vec4 extent;    // These are the low and high corner of what may be sampled, in texels of the piece.
  vec4 bounds;    // These are those of the texels to draw, with a margin.
  vec2 corner;    // This is one corner of a quad that is fitted round them.
};

// `whole` takes all of the piece, for a sprite whose tint or filter makes any texel translucent.
Piece loadPiece(uint index, int corner, bool whole, bool filtered) {
  // A piece has one record for its opaque texels and one for its translucent ones.
  PieceRecord record = loadPieceRecord((2 * int(index) + int(WITH_TRANSLUCENT)) * kPieceRecordRows);
  whole = whole && WITH_TRANSLUCENT;
#ifdef EFFECT
  whole = true;
#endif

  Piece piece;
  piece.position = vec2(ivec2(record.place & 0xfffu, (record.place >> 12) & 0xfffu));
  piece.page = float(int(record.place >> 24));
  piece.mipmaps = vec3(ivec3(record.mipPlace & 0xfffu, (record.mipPlace >> 12) & 0xfffu, record.mipPlace >> 24));
  if (record.mipPlace == kNoMipmaps) piece.mipmaps.z = -1.0;
  piece.size = vec2(ivec2(record.size & 0xfffu, (record.size >> 12) & 0xfffu));
  piece.hasMaps = vec2(bvec2(record.size & uvec2(kHasNormalMap, kHasEmissiveMap)));
  piece.pbr = record.pbr;
  piece.isStrip = (record.size & kIsStrip) != 0u;
  piece.extent = vec4(0.0, 0.0, piece.size);
  vec4 isTrimmed = vec4((ivec4(record.size >> kTrimmedShift) >> ivec4(0, 1, 2, 3)) & 1);
  if (filtered) piece.extent += isTrimmed * vec4(-1.0, -1.0, 1.0, 1.0);
  piece.bounds = whole ? piece.extent : vec4(unsignedPair(record.boundsLow), unsignedPair(record.boundsHigh));
  piece.bounds += vec4(-1.0, -1.0, 1.0, 1.0) / kHullStepsPerTexel;

  uvec4 corners = record.corners;
  uint packedCorner = corner < 2 ? (corner == 0 ? corners.x : corners.y) : (corner == 2 ? corners.z : corners.w);
  piece.corner = whole ? mix(piece.bounds.xy, piece.bounds.zw, bvec2(corner == 1 || corner == 2, corner >= 2))
                       : signedPair(packedCorner) / kHullStepsPerTexel;
  return piece;
}

// Returns the first and last texel. Nearest sampling may read the transparent gutter, which ends the art inside its
// quad.
vec4 readLimits(Piece piece, bool filtered) {
  return piece.position.xyxy + piece.extent + (filtered ? 0.5 : -0.5) * vec4(1.0, 1.0, -1.0, -1.0);
}
