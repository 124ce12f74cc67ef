// Places a vertex of a brush or mesh in the view.
#include "drawables/meshes/mesh.glsl"
#include "drawables/meshes/mesh_placing.glsl"

void main() {
  MeshVertex vertex = loadVertex();
  placeMeshVertex(vertex, false);
  if (WITH_PICK) vLighting.xy = pickCodeOf(kMeshesDrawable, uint(recordOfVertex()));
}
