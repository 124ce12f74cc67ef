// Places a vertex of a brush or mesh in the view.
#include "drawables/meshes/mesh.glsl"
#include "drawables/meshes/mesh_placing.glsl"
#define PLACES_VERTICES
#include "drawables/meshes/sunlit.glsl"
#ifdef TWO_SLABS
#include "lighting/two_slabs.glsl"
#endif

void main() {
  MeshVertex vertex = loadVertex();
  placeMeshVertex(vertex, false);
#ifdef MASKED
  passSunlit(vertex);
#endif
#ifdef TWO_SLABS
  passPlacesInMaps(vertex.position, vertex.normal);
#endif
  if (WITH_PICK) vLighting.xy = pickCodeOf(kMeshesDrawable, uint(recordOfVertex()));
}
