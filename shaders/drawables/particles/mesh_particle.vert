// Places a vertex of a particle that is a mesh in the view.
#include "drawables/particles/mesh_particle.glsl"
#include "drawables/meshes/mesh_placing.glsl"

void main() {
  placeMeshVertex(vertexOfParticle(), true);
  if (WITH_PICK) vLighting.xy = pickCodeOf(kParticlesDrawable, uint(firstRecord));
}
