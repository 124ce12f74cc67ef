// A particle casts as art does.
#include "drawables/quads/art_caster.frag"
