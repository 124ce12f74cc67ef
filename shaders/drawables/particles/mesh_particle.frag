// A particle that is a mesh is shaded as any mesh is.
#define POINTS
#define WITH_BRUSH false
#include "drawables/meshes/mesh.frag"
