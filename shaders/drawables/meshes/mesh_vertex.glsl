// One vertex of an instance of a mesh. See MeshRecord in drawables/meshes/mesh_records.hpp.
#include "assets/effect_inputs.glsl"
#include "generated/meshes.glsl"

uniform int firstRecord;
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColor;

struct MeshVertex {
  vec3 position;  // It is relative to the record's origin.
  vec3 normal;
  vec2 uv;
  vec4 color;  // This is the vertex's own, in sRGB.
  MeshRecord record;
};

// `rows` take the vertex to its place.
MeshVertex vertexOfInstance(MeshRecord record, mat3x4 rows) {
  // Normals go by the cofactors, which exist even for a mesh that is squashed flat.
  mat3 turn = mat3(rows);
  mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
  vec3 normal = aNormal * cofactors * (dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  return MeshVertex(vec4(aPosition, 1.0) * rows, normal * inversesqrt(max(dot(normal, normal), 1e-36)), aUv, aColor,
                    record);
}

// The vertex counts from `from`. A brush's own position is the middle of its base.
void moveByEffect(inout MeshVertex vertex, vec3 from) {
#ifdef RELIEF_MOVES
  vec4 rows[3] = vertex.record.rows;
  vec3 origin = WITH_BRUSH ? vec3(0.5 * (rows[0].xy + rows[1].xy), rows[0].z) : vec3(rows[0].w, rows[1].w, rows[2].w);
  vertex.position += effectShift(from, vertex.position, vertex.normal, origin, vertex.uv);
#endif
}
