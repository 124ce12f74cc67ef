// Places a vertex of a brush, a mesh or a mesh particle in a shadow map.
#include "common/color.glsl"
#include "drawables/meshes/mesh_vertex.glsl"
#include "lighting/caster_placing.glsl"

#ifdef DISCARDS
out vec4 vUvAlphas;  // z is the alpha of the vertex, and w that of the object.
#endif
#ifdef EFFECT
out vec3 vColor;
#endif

void placeMeshCaster(MeshVertex vertex) {
  moveByEffect(vertex, recordOrigin);
  placeCasterAt(vertex.position);
#ifdef DISCARDS
  vUvAlphas = vec4(vertex.uv, vertex.color.a, abs(vertex.record.color.a));
#endif
#ifdef EFFECT
  vColor = vertex.record.color.rgb * vertex.color.rgb;
  if (frame.linear != 0.0) vColor = linearFromSrgb(vColor);
#endif
}
