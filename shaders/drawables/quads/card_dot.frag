// A card that is drawn as a dot finds its texels as a quad does.
#define DOTS
#include "drawables/quads/quad.frag"
