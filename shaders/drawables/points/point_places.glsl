// What the compute shaders read of a particle or a splat in order to sort it.
#include "drawables/particles/particle.glsl"
#include "drawables/splats/splat.glsl"

READ_KeyRecord(loadKeyRecord, pointRows)

KeyRecord keysOf(bool isSplat) { return loadKeyRecord(isSplat ? kSplatKeysRow : kParticleKeysRow); }

// Returns its place as that is stored.
vec3 placeOfPoint(bool isSplat, PointGroup group, uint number) {
  if (!isSplat) return particleRecordOf(number).position;
  return splatRecordOf(rowsOfSplat(group, loadCloudAppearance(int(group.detailsAt)), number).x).position;
}
