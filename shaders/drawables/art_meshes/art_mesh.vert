// Places one corner of a triangle of art. Its pixels find their texels as those of a quad do.
#define ART_MESH
#define VARYING out
#include "drawables/quads/quad_varyings.glsl"
#include "assets/effect_inputs.glsl"
#include "common/color.glsl"
#include "drawables/art_meshes/art_triangle.glsl"
#include "drawables/quads/quad_lattice.glsl"
#include "lighting/lighting_flags.glsl"
#include "order/depth.glsl"

bool has(ArtRecord record, uint flag) { return (record.flags & flag) != 0u; }
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }

mat2x3 sidesOf(Triangle triangle, mat3x4 rows) {
  return mat2x3(vec4(triangle.places[1] - triangle.places[0], 0.0) * rows,
                vec4(triangle.places[2] - triangle.places[0], 0.0) * rows);
}

mat2 texelSidesOf(Triangle triangle) {
  return mat2(triangle.texels[1] - triangle.texels[0], triangle.texels[2] - triangle.texels[0]);
}

// The lattice is first that of the triangle's two sides, so it needs no inverse of the texels, which may coincide.
void describeLattice(Triangle triangle, mat3x4 rows) {
  mat2x3 sides = sidesOf(triangle, rows);
  setLattice(sides[0], sides[1], vec4(triangle.places[0], 1.0) * rows);
#ifdef FULL
  vec3 divisor = vDivisor.xyz;
#else
  vec3 divisor = vec3(0.0, 0.0, 1.0);
#endif
  mat3x2 lattice = texelSidesOf(triangle) * mat3x2(vLattice.xy, vLattice.zw, vOrigin.xy) +
                   outerProduct(triangle.texels[0], divisor);
  vLattice = vec4(lattice[0], lattice[1]);
  vOrigin = vec4(lattice[2], 1.0, 1.0);
}

// An effect has moved the corner this far along the record's own z, and has bent the triangle by up to so many units.
float movedDepth = 0.0;
float bend = 0.0;

#ifdef SHADES
// `point` is where the corner is drawn, and `plane` is the normal of the triangle's true plane.
void describeLight(Triangle triangle, ArtRecord record, Piece piece, vec3 point, vec3 plane) {
  mat3x4 rows = rowsOf(record);
  vec3 anchor = vec4(0.0, 0.0, 0.0, 1.0) * rows;
  vec3 place = placeOf(triangle);
  vLighting = vec4(lightingOf(has(record, kAdditiveArt) ? kUnlit | (record.flags & kCutsAway) : record.flags),
                   has(record, kCardArt) || record.spread > 0.0);
  if (WITH_PBR) vLighting.x = withPbr(vLighting.x, piece.pbr != 0u ? piece.pbr : record.pbr);
  vStanding = point;
#ifdef DEPTH_ART
  vPosition = vec4(vec4(place.xy, movedDepth, 1.0) * rows, 1.0);
  vNormal = record.facing;
  vMapRight = vec4(vec4(1.0, 0.0, 0.0, 0.0) * rows, piece.hasMaps.x);
  vMapUp = vec4(vec4(0.0, -1.0, 0.0, 0.0) * rows, piece.hasMaps.y);
  // With a plane of its own and nothing to look past, even painted art takes its own shadow.
  // Its casters bend in their own way, so it looks past as much.
  vOwn = vec4(1.0, 0.0, -1e30, record.spread + 2.0 * bend);
  vLighting.w = 0.0;
  vToOwn = vec3(0.0, -1e9, 0.0);
#else
  float share = has(record, kBillboard) ? dot(plane, point) / dot(plane, anchor) : 1.0;
  vPosition = vec4(point, share > 0.05 ? share : 1.0);
  vNormal = has(record, kCardArt) ? record.facing : plane;
  vOwn = vec4(0.0, 0.0, -1e30, record.spread);
  vToOwn = vec3(0.0);
  if (has(record, kCardArt)) {
    vec3 right = vec4(1.0, 0.0, 0.0, 0.0) * rows;
    float height = place.y * record.numbers.x;
    vStanding = anchor + right * place.x + vec3(0.0, 0.0, height);
    vOwn.xyz = vec3(normalize(right.xy), has(record, kOnGround) ? anchor.z : -1e30);
    vToOwn = vec3((record.numbers.y - place.x) * length(right), record.numbers.zw - height);
  }
#ifdef MAPS
  // A map turns and bends with its art.
  mat2 texels = texelSidesOf(triangle);
  mat2x3 steps = sidesOf(triangle, rows) * mat2(texels[1].y, -texels[0].y, -texels[1].x, texels[0].x) *
                 sign(determinant(texels));
  vec3 across = unit(steps[0] - vNormal * dot(steps[0], vNormal));
  vec3 up = cross(vNormal, across);
  vMapRight = vec4(across, piece.hasMaps.x);
  vMapUp = vec4(dot(up, steps[1]) > 0.0 ? -up : up, piece.hasMaps.y);
#endif
#endif
}
#endif

#ifdef RELIEF_MOVES
// Moves the corners in the record's own coordinates, so that all which follows from them moves too.
void moveByEffect(inout Triangle triangle, ArtRecord record) {
  mat3x4 rows = rowsOf(record);
  mat3 ownFromWorld = inverse(transpose(mat3(rows)));
  vec2 size = loadPiece(record.piece, 0, true, false).size;
  vec3 normal = record.facing;
  vec3 ofAnchor = effectShift(frame.originHigh, record.anchor, normal, record.anchor, vec2(0.5, 1.0));
  float depth = placeOf(triangle).z;
  for (int i = 0; i < 3; ++i) {
    normal = record.facing;
    vec3 shift = effectShift(frame.originHigh, vec4(triangle.places[i], 1.0) * rows, normal, record.anchor,
                             triangle.texels[i] / size);
    triangle.places[i] += ownFromWorld * shift;
    bend = max(bend, distance(shift, ofAnchor));
  }
  movedDepth = placeOf(triangle).z - depth;
}
#endif

void main() {
  Triangle triangle = loadTriangle();
  ArtRecord record = loadArtRecord(int(triangle.record) * kArtRecordRows);
  mat3x4 rows = rowsOf(record);
  vec3 anchor = vec4(0.0, 0.0, 0.0, 1.0) * rows;
#ifdef RELIEF_MOVES
  moveByEffect(triangle, record);
#endif
#ifdef DEPTH_ART
  vec3 plane = -frame.axis;
  vRelief = vec4(dot(vec4(0.0, 0.0, 1.0, 0.0) * rows, record.facing), record.numbers.xyz);
#else
  mat2x3 sides = sidesOf(triangle, rows);
  vec3 plane = unit(cross(sides[0], sides[1]));
  plane = dot(plane, record.facing) < 0.0 ? -plane : plane;
#endif
  bool billboard = has(record, kBillboard);
  if (billboard) triangle.places = matrixCompMult(triangle.places, outerProduct(vec3(1.0, 1.0, 0.0), vec3(1.0)));

  vec3 point = vec4(placeOf(triangle), 1.0) * rows;
  vec3 pixel = toPixels(vec4(point, 1.0));
  placeVertex(point, pixel,
              clipDepth(point, pixel.z, plane, dot(plane, billboard ? anchor : point), record.forward, length(anchor),
                        0.5 * float(int(triangle.depth) >> kBiasShift), unsignedPair(triangle.depth).x));

  if (has(record, kCardArt)) clipAsStanding(anchor.z + placeOf(triangle).y * record.numbers.x);

  bool filtered = has(record, kFilteredArt);
  bool holdsEdges = has(record, kHoldsEdges);
  Piece piece = loadPiece(record.piece, 0, true, filtered || holdsEdges);
#ifdef SHADES
  describeLight(triangle, record, piece, point, plane);
#endif
  describeLattice(triangle, rows);
  vAtlas = vec4(piece.position + 0.5, piece.page + (holdsEdges ? 0.25 : 0.0),
                (triangle.depth & kAllTexels) != 0u ? 2.0 : 0.999);
  vClamp = readLimits(piece, filtered || holdsEdges);
  vec4 color = record.color * triangle.color;
  vTint = vec4(frame.linear != 0.0 ? linearFromSrgb(color.rgb) : color.rgb, has(record, kAdditiveArt) ? -color.a : color.a);
  if (WITH_PICK) vTint.rg = pickCodeOf(kArtDrawable, triangle.record);
#ifdef FULL
  setFilter(filtered, false, piece.mipmaps);
#else
  vPixel = pixel.xy;
#endif
}
