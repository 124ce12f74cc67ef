// Makes the QuadEntry of a card of a crowd that has no list. See drawables/sprites/submitted_crowd.hpp.
#include "drawables/sprites/sprite_item.glsl"

// Returns the upper 12 bits of each mantissa. The product of two such numbers, or of what they leave, is exact.
vec3 upperHalfOf(vec3 value) { return uintBitsToFloat(floatBitsToUint(value) & 0xfffff000u); }

// This is levelAt() of order/depth_key.hpp, counted from the world's origin. A float could not hold the sum, so its
// whole numbers and its fractions are added apart.
int levelOfCard(vec3 position, vec3 perUnit) {
  vec3 p = upperHalfOf(position);
  vec3 n = upperHalfOf(perUnit);
  mat4x3 terms = mat4x3(p * n, p * (perUnit - n), (position - p) * n, (position - p) * (perUnit - n));
  ivec3 whole = ivec3(0);
  vec3 fractions = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    whole += ivec3(floor(terms[i]));
    fractions += fract(terms[i]);
  }
  return whole.x + whole.y + whole.z + int(dot(fractions, vec3(1.0)) + 0.5);
}

// In place of a list, the table has the last card's entry as it would be at the middle level. That level follows, with
// the depth of one level.
uvec2 crowdEntry(int quad) {
  uvec2 last = quadEntries(0);
  uvec2 rule = quadEntries(1);
  uint ref = last.x - uint(quad);
  int level = levelOfCard(spriteAt(int(ref & kIndexMask)).position, loadSurfaceRecord(0).cardNormal * kLevelsPerUnit);
  return uvec2(ref, floatBitsToUint(uintBitsToFloat(last.y) + float(level - int(rule.x)) * uintBitsToFloat(rule.y)));
}
