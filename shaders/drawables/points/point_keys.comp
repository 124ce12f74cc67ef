// Writes a sort entry for each particle, or each splat. See KeyRecord in drawables/points/point_plan.hpp.
//
// The argument is how many there are.
#include "common/compute.glsl"
#include "drawables/points/point_places.glsl"

layout(std430, binding = 0) writeonly buffer Entries { uvec2 entries[]; };

bool isAlive(PointGroup group, uint number) {
  ParticleRecord record = particleRecordOf(number);
  ParticleAppearance appearance = loadParticleAppearance(int(group.detailsAt));
  return appearance.now - record.born < lifeOf(appearance, record.bits);
}

void main() {
  uint number = threadNumber();
  if (number >= arguments.x) return;
  uint kind = WITH_SPLATS ? kSplatKind : kParticleKind;
  PointGroup group = loadGroup(groupOf(kind, number));
  uint dead = keysOf(WITH_SPLATS).dead;
  float weight = weighed(group.keyWeights, placeOfPoint(WITH_SPLATS, group, number));
  uint key = uint(clamp(int(clamp(weight, -1073741824.0, 1073741824.0)) + group.keyOffset, 0, int(dead) - 1));
  entries[number] = uvec2(kind << kPointKindShift | number, WITH_SPLATS || isAlive(group, number) ? key : dead);
}
