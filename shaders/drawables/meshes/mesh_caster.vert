// Places a vertex of a brush or mesh in a shadow map.
#include "drawables/meshes/mesh.glsl"
#include "lighting/caster_placing.glsl"

#ifdef CUTOUT
out vec3 vUvAlpha;
#endif

void main() {
  MeshVertex vertex = loadVertex();
  placeCaster(clipFromRecords * vec4(vertex.position, 1.0));
#ifdef CUTOUT
  vUvAlpha = vec3(vertex.uv, vertex.color.a);
#endif
}
