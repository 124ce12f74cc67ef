// One vertex of a brush or of an instance of a mesh. It reads BodyRecord of plan/body_list.hpp.
#include "table.glsl"

TABLE(0, uvec4, bodyRecords)

const uint kInside = 128u;
const int kSidesShift = 8;

struct BodyVertex {
  vec3 position;  // relative to the record's origin
  vec3 normal;
  vec2 uv;
  vec4 color;  // the vertex's own, in sRGB
  uvec4 look;  // the record's last row
};

#ifdef BRUSH
// A brush is three quads: for each axis, the face that is seen or else a quad of no size.
BodyVertex loadVertex() {
  int quad = gl_VertexID >> 2;
  int at = quad / 3 * 4;
  int axis = quad % 3;
  vec4 low = uintBitsToFloat(bodyRecords(at));
  vec4 high = uintBitsToFloat(bodyRecords(at + 1));
  vec4 phase = uintBitsToFloat(bodyRecords(at + 2));

  BodyVertex vertex;
  vertex.look = bodyRecords(at + 3);
  uint side = (vertex.look.y >> (kSidesShift + 2 * axis)) & 3u;
  int corner = side == 0u ? 0 : gl_VertexID & 3;
  bvec3 onFace = bvec3(side == 3u, corner == 1 || corner == 2, corner >= 2);
  // A choice and not a sum, so that brushes which share a corner agree on it to the last bit.
  vertex.position = mix(low.xyz, high.xyz, axis == 0 ? onFace : axis == 1 ? onFace.zxy : onFace.yzx);
  float outwards = side == 3u ? 1.0 : -1.0;
  vertex.normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * ((vertex.look.y & kInside) != 0u ? -outwards : outwards);

  // Seen from outside, a texture is upright on a side, and has +y at its top on the top.
  vec4 places = vertex.position.xyyz * vec4(low.ww, high.ww) + phase;
  float along = (axis == 0 ? places.y : -places.x) * outwards;
  vertex.uv = axis == 2 ? vec2(places.x, -outwards * places.z) : vec2(along, -places.w);
  vertex.color = vec4(1.0);
  return vertex;
}
#else
uniform int firstRecord;
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColor;

#ifdef MOTES
#include "body_particle.glsl"
#else
mat3x4 loadInstance(out uvec4 look) {
  int at = (firstRecord + gl_InstanceID) * 4;
  look = bodyRecords(at + 3);
  return mat3x4(uintBitsToFloat(bodyRecords(at)), uintBitsToFloat(bodyRecords(at + 1)),
                uintBitsToFloat(bodyRecords(at + 2)));
}
#endif

BodyVertex loadVertex() {
  uvec4 look;
  mat3x4 rows = loadInstance(look);
  // Normals go by the cofactors, which exist even for a mesh that is squashed flat.
  mat3 turn = mat3(rows);
  mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
  vec3 normal = aNormal * cofactors * (dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  return BodyVertex(vec4(aPosition, 1.0) * rows, normal * inversesqrt(max(dot(normal, normal), 1e-36)), aUv, aColor,
                    look);
}
#endif
