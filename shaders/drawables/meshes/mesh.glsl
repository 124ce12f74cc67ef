// Reads one vertex of a brush or mesh from the table of records.
#include "common/arguments.glsl"
#include "common/table.glsl"
#include "drawables/meshes/mesh_vertex.glsl"

TABLE(table0, uvec4, meshRows)
READ_MeshRecord(loadMeshRecord, meshRows)

// A brush is three quads. For each axis it has the face that is seen, or else a quad of no size.
MeshVertex vertexOfBrush(MeshRecord record) {
  int axis = (gl_VertexID >> 2) % 3;
  vec4 low = record.rows[0];
  vec4 high = record.rows[1];

  MeshVertex vertex;
  vertex.record = record;
  uint side = (record.flags >> (kSidesShift + uint(2 * axis))) & 3u;
  int corner = side == 0u ? 0 : gl_VertexID & 3;
  bvec3 onFace = bvec3(side == 3u, corner == 1 || corner == 2, corner >= 2);
  // This is a choice and not a sum, so that brushes which share a corner agree on it to the last bit.
  vertex.position = mix(low.xyz, high.xyz, axis == 0 ? onFace : axis == 1 ? onFace.zxy : onFace.yzx);
  if (axis < 2 && (record.flags & (kTiltsSide << axis)) != 0u && vertex.position.z == low.z) vertex.record.biases.xy = ivec2(0);
  float outwards = side == 3u ? 1.0 : -1.0;
  vertex.normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * ((record.flags & kInside) != 0u ? -outwards : outwards);

  // Seen from outside, a texture is upright on a side, and has +y at its top on the top.
  vec4 places = vertex.position.xyyz * vec4(low.ww, high.ww) + record.rows[2];
  float along = (axis == 0 ? places.y : -places.x) * outwards;
  vertex.uv = axis == 2 ? vec2(places.x, -outwards * places.z) : vec2(along, -places.w);
  vertex.color = vec4(1.0);
  return vertex;
}

#ifdef SKINNED
TABLE(table1, uvec4, jointRows)
TABLE(table2, uvec4, pullRows)

// Returns the sum of the joints that pull on the vertex. See Skin in drawables/meshes/skin.hpp, and MeshList for the
// arguments.
mat3x4 skinRows() {
  int sets = int((arguments.z >> kSkinSetsShift) & 255u);
  int firstJoint = int(arguments.y) + gl_InstanceID * int(arguments.z & ((1u << kSkinSetsShift) - 1u));
  mat3x4 sum = mat3x4(0.0);
  for (int set = 0; set < sets; ++set) {
    int row = int(arguments.w) + 2 * (gl_VertexID * sets + set);
    ivec4 joints = 3 * (firstJoint + ivec4(pullRows(row)));
    vec4 weights = uintBitsToFloat(pullRows(row + 1));
    for (int i = 0; i < 4; ++i) {
      sum += mat3x4(uintBitsToFloat(jointRows(joints[i])), uintBitsToFloat(jointRows(joints[i] + 1)),
                    uintBitsToFloat(jointRows(joints[i] + 2))) * weights[i];
    }
  }
  return sum;
}
#endif

int recordOfVertex() { return WITH_BRUSH ? (gl_VertexID >> 2) / 3 : firstRecord + gl_InstanceID; }

MeshVertex loadVertex() {
  MeshRecord record = loadMeshRecord(recordOfVertex() * kMeshRecordRows);
  if (WITH_BRUSH) return vertexOfBrush(record);
  mat3x4 rows = mat3x4(record.rows[0], record.rows[1], record.rows[2]);
#ifdef SKINNED
  if (WITH_SKINNED) {
    mat3x4 skin = skinRows();
    rows = mat4(skin[0], skin[1], skin[2], vec4(0.0, 0.0, 0.0, 1.0)) * rows;
  }
#endif
  return vertexOfInstance(record, rows);
}
