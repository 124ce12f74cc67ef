// A particle that is a mesh casts as any mesh does.
#include "drawables/meshes/mesh_caster.frag"
