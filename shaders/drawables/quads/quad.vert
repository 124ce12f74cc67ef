// Places one corner of one quad of a sprite or tile. It pulls all that it needs from tables, by the vertex's number.
#define VARYING out
#include "drawables/quads/quad_varyings.glsl"
#include "drawables/quads/quad_art.glsl"
#include "common/quad_run.glsl"
#include "drawables/sprites/crowd_entry.glsl"

void main() {
  int quad = int(quadOfRun(0u));
  placeArt(quad, WITH_CROWD ? crowdEntry(quad) : quadEntries(quad));
}
