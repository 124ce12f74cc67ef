// Particles and splats are shaded as sprites are, so that one draw call can take all three.
#define POINTS
#include "drawables/quads/quad.frag"
