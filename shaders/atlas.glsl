// What the current pass draws of an atlas piece. Its twin is PieceRecord in resources/atlas.hpp.
#include "tables.glsl"

const float kHullStepsPerTexel = 8.0;

struct Piece {
  vec2 position;  // on its page
  float page;
  vec2 size;
  vec2 hasMaps;   // normal and emissive
  bool isStrip;
  vec4 extent;    // low and high corner of what may be sampled, in texels of the piece
  vec4 bounds;    // likewise, of the texels to draw, with a margin
  vec2 corner;    // one corner of a quad fitted round them
};

// `whole` takes all of the piece, for a sprite whose tint or filter makes any texel soft.
Piece loadPiece(uint index, int corner, bool whole, bool filtered) {
#ifdef TRANSLUCENT
  int at = int(index) * 4 + 2;
#else
  int at = int(index) * 4;
  whole = false;
#endif
#ifdef EFFECT
  whole = true;
#endif
  uvec4 head = pieceRecords(at);
  uvec4 corners = pieceRecords(at + 1);

  Piece piece;
  piece.position = vec2(ivec2(head.x & 0xfffu, (head.x >> 12) & 0xfffu));
  piece.page = float(int(head.x >> 24));
  piece.size = vec2(ivec2(head.y & 0xfffu, (head.y >> 12) & 0xfffu));
  piece.hasMaps = vec2((ivec2(head.y) >> ivec2(28, 29)) & 1);
  piece.isStrip = (head.y & (1u << 30)) != 0u;
  piece.extent = vec4(0.0, 0.0, piece.size);
  if (filtered) piece.extent += vec4((ivec4(head.y) >> ivec4(24, 25, 26, 27)) & 1) * vec4(-1.0, -1.0, 1.0, 1.0);
  piece.bounds = whole ? piece.extent : vec4(unsignedPair(head.z), unsignedPair(head.w));
  piece.bounds += vec4(-1.0, -1.0, 1.0, 1.0) / kHullStepsPerTexel;

  uint packedCorner = corner < 2 ? (corner == 0 ? corners.x : corners.y) : (corner == 2 ? corners.z : corners.w);
  piece.corner = whole ? mix(piece.bounds.xy, piece.bounds.zw, bvec2(corner == 1 || corner == 2, corner >= 2))
                       : signedPair(packedCorner) / kHullStepsPerTexel;
  return piece;
}

// The first and last texel. Nearest sampling may read the transparent gutter, which ends the art inside its quad.
vec4 readLimits(Piece piece, bool filtered) {
  return piece.position.xyxy + piece.extent + (filtered ? 0.5 : -0.5) * vec4(1.0, 1.0, -1.0, -1.0);
}
