// A sprite or tile, in the terms that the two share.
#include "frame.glsl"
#include "tables.glsl"

const uint kCard = 0u;
const uint kFlat = 1u;
const uint kBox = 2u;

// Its twin is SurfaceRecord in plan/frame_plan.hpp.
struct Surface {
  vec3 right, up, axis, cardNormal;
  bvec3 boxFaces;  // z also says that art can lie on the ground
  bool faceOn;
  bool turnsCards;
  float standPerArt;
};

Surface loadSurface(int at) {
  uvec4 head = surfaceRecords(at);
  vec4 up = uintBitsToFloat(surfaceRecords(at + 1));
  return Surface(uintBitsToFloat(head.xyz), up.xyz,
                 uintBitsToFloat(surfaceRecords(at + 2).xyz), uintBitsToFloat(surfaceRecords(at + 3).xyz),
                 bvec3(uvec3(head.w) & uvec3(1u, 2u, 4u)), (head.w & 8u) != 0u, (head.w & 16u) != 0u, up.w);
}

struct Item {
  vec3 anchor;  // relative to the lens
  bool isTile;
  uint shape;
  bool liesAsFlat;  // what a tile's foot leaves on the ground is lit and filtered as a flat is
  vec3 box;
  int surfaceAt;
  uint piece;
  mat2 artFromTexel;
  vec2 artOrigin;

  uint color;
  uint lightFlags;
  bool additive;
  bool filtered;
  bool crispEdges;  // filter the colour and not the outline, so that neighbouring tiles leave no gap

  float forward;
  float layerSlot;
  vec3 ranks;     // of the faces across x (or a card's upright part), y and z
  vec3 shingle;   // ranks to a unit of art, and the height in the art above which they stop

  // A pixel finds its texel from its own place on a lattice: texel = lattice * sign + shift. All the tiles of a
  // layer share one lattice, so no rounding can give a pixel to two of them or to none.
  vec3 latticeOrigin;
  vec2 latticeSign;
  vec2 latticeShift;
};
