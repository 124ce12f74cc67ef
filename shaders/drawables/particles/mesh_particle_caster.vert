// Places a vertex of a particle that is a mesh in a shadow map.
#include "drawables/particles/mesh_particle.glsl"
#include "drawables/meshes/mesh_caster_placing.glsl"

void main() { placeMeshCaster(vertexOfParticle()); }
