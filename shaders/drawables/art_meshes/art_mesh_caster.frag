// The least alpha of a triangle varies with the colours of its corners.
#define ART_MESH
#include "drawables/quads/art_caster.frag"
