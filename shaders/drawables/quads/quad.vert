// Places one corner of one quad of a sprite or tile. It pulls all that it needs from tables, by the vertex's number.
#define VARYING out
#include "drawables/quads/quad_varyings.glsl"
#include "drawables/quads/quad_art.glsl"
#include "common/quad_run.glsl"

void main() { placeArt(int(quadOfRun(0u))); }
