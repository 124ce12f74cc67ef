// A sprite or tile, in the terms that the two share.
#include "common/frame.glsl"
#include "drawables/quads/tables.glsl"

// See Surface in drawables/quads/surface.hpp.
struct Surface {
  vec3 right, up, axis, cardNormal;
  bvec3 boxFaces;  // z also says that art can lie on the ground.
  bool faceOn;
  bool turnsCards;
  float standPerArt;
};

Surface loadSurface(int row) {
  SurfaceRecord record = loadSurfaceRecord(row);
  return Surface(record.right, record.up, record.axis, record.cardNormal, bvec3(record.flags & uvec3(1u, 2u, 4u)),
                 (record.flags & kFaceOn) != 0u, (record.flags & kTurnsCards) != 0u, record.standPerArt);
}

struct Item {
  vec3 anchor;  // It is relative to the view origin.
  bool isTile;
  uint shape;
  bool liesAsFlat;  // What a tile's foot leaves on the ground is lit and filtered as a flat is.
  vec3 box;
  int surfaceRow;
  uint piece;
  mat2 artFromTexel;
  vec2 artOrigin;

  vec4 color;
  uint lightFlags;
  uint pbr;  // This counts if its piece has none.
  bool additive;
  bool filtered;
  bool crispEdges;  // The colour is filtered and the outline is not, so that neighbouring tiles leave no gap.

  float forward;
  float bias;    // These steps are added to those of its entry in the list.
  vec3 shingle;  // xy is steps to a unit of art, and z the height in the art above which they stop.

  // A pixel finds its texel from its own place on a lattice: texel = lattice * sign + shift. All the tiles of a
  // layer share one lattice, so no rounding can give a pixel to two of them or to none.
  vec3 latticeOrigin;
  vec2 latticeSign;
  vec2 latticeShift;
};
