// Writes a sort entry for each particle, or each splat. See KeyRecord in plan/motes/mote_plan.hpp.
//
// arguments: how many there are.
#include "compute.glsl"
#include "particle.glsl"
#include "splat.glsl"

layout(std430, binding = 0) writeonly buffer Entries { uvec2 entries[]; };

void main() {
  uint number = threadNumber();
  if (number >= arguments.x) return;
#ifdef SPLATS
  const uint kKind = kSplatKind;
  Group group = loadGroup(groupOf(kKind, number));
  uint dead = moteRow(5).y;
  vec3 place = centerOfSplat(moteRow(group.detailsAt).x + number - group.first);
  bool alive = true;
#else
  const uint kKind = kParticleKind;
  Group group = loadGroup(groupOf(kKind, number));
  uint dead = moteRow(4).y;
  uvec4 head = texelFetch(particles, 2 * int(number));
  uvec4 look = moteRow(group.detailsAt);
  vec3 place = uintBitsToFloat(head.xyz);
  bool alive = look.x - head.w < lifeOf(look, texelFetch(particles, 2 * int(number) + 1).w);
#endif
  int steps = int(clamp(weighed(moteFloats(group.at + 4), place), -1073741824.0, 1073741824.0));
  uint key = uint(clamp(steps + int(moteRow(group.at + 5).x), 0, int(dead) - 1));
  entries[number] = uvec2(kKind << kMoteKindShift | number, alive ? key : dead);
}
