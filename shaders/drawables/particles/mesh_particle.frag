// A particle that is a mesh is shaded as any mesh is.
#define POINTS
#include "drawables/meshes/mesh.frag"
