// Art on triangles casts as a quad does.
#include "drawables/quads/art_caster.frag"
