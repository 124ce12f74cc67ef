// Places one corner of an entry of the merged list, which is a particle, a splat, or art that lies between them.
#define POINTS
#define VARYING out
#include "drawables/quads/quad_varyings.glsl"
#include "drawables/quads/quad_art.glsl"
#include "common/quad_run.glsl"
#include "drawables/points/quad_point.glsl"
#ifdef PARTICLES
#include "drawables/particles/quad_particle.glsl"
#endif
#ifdef SPLATS
#include "drawables/splats/quad_splat.glsl"
#endif

SHARED_TABLE(table9, uint, pointList)
SHARED_TABLE(table10, uvec4, runRows)
READ_QuadRun(loadRun, runRows)
uniform int firstRecord;  // This is the index of the run.

void main() {
  QuadRun run = loadRun(firstRecord * kQuadRunRows);
  uint at = WITH_DOTS ? run.first + uint(gl_VertexID) : quadOfRun(run.first);
  uint ref = pointList(int(min(at, run.end - 1u)));
  uint kind = ref >> kPointKindShift;
  uint number = ref & kPointNumberMask;

  bool drawn = true;
  vPoint = vec4(0.0);
  // A run with an effect has no art. Without its tables, the effect's textures fit in the 16 that OpenGL promises.
#if defined(ART) && !defined(RELIEF_MOVES)
  if (kind == kArtKind) placeArt(int(number), quadEntries(int(number)));
#endif
#ifdef PARTICLES
  if (kind == kParticleKind) drawn = placeParticle(number);
#endif
#ifdef SPLATS
  if (kind == kSplatKind) drawn = placeSplat(number) && (pointHeader().partsByEffect == 0u || arguments.y == 0u);
#endif
  if (!drawn || at >= run.end) gl_Position = WITH_DOTS ? kDotNowhere : kNowhere;
}
