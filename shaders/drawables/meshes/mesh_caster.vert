// Places a vertex of a brush or mesh in a shadow map.
#include "drawables/meshes/mesh.glsl"

uniform mat4 clipFromRecords;
#ifdef CUTOUT
out vec3 vUvAlpha;
#endif

void main() {
  MeshVertex vertex = loadVertex();
  gl_Position = clipFromRecords * vec4(vertex.position, 1.0);
#ifdef CUTOUT
  vUvAlpha = vec3(vertex.uv, vertex.color.a);
#endif
}
