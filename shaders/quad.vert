// One corner of one quad of a sprite, tile, particle or splat, pulled from the tables by the vertex's number.
#define VARYING out
#include "quad_varyings.glsl"
#include "takes.glsl"
#include "quad_art.glsl"

#ifndef MOTES
void main() { placeArt(gl_VertexID >> 2); }
#else
#include "quad_particle.glsl"
#include "quad_run.glsl"
#include "quad_splat.glsl"

uniform usamplerBuffer moteList;
uniform usamplerBuffer moteRuns;
uniform int firstRecord;  // which run

void main() {
  uvec2 ends = texelFetch(moteRuns, 2 * firstRecord + 1).yz;
  uint at = quadOfRun(ends.x);
  uint ref = texelFetch(moteList, int(min(at, ends.y - 1u))).x;
  uint kind = ref >> kMoteKindShift;
  uint number = ref & kMoteNumberMask;

  bool drawn = true;
  vMote = vec4(0.0);
#ifdef SOFT
  vSoft = vec4(0.0);
#endif
#ifdef ART
  if (kind == kArtKind) placeArt(int(number));
#endif
#ifdef PARTICLES
  if (kind == kParticleKind) drawn = placeParticle(number);
#endif
#ifdef SPLATS
  if (kind == kSplatKind) drawn = placeSplat(number);
#endif
  if (!drawn || at >= ends.y) gl_Position = kNowhere;
}
#endif
