// Places a vertex of a brush or mesh in a shadow map.
#include "drawables/meshes/mesh.glsl"
#include "drawables/meshes/mesh_caster_placing.glsl"

void main() { placeMeshCaster(loadVertex()); }
