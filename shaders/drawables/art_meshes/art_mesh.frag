// Art on triangles is shaded as a quad is.
#define ART_MESH
#include "drawables/quads/quad.frag"
