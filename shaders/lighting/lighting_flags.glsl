// Unpacks how a surface takes light, from the bits of scene/light_flags.hpp.
#include "generated/lighting.glsl"

// In the result, x is 1 if it is lit at all. y is 1 if its shading is painted in, and 2 if it is only dimmed. z is 1
// if it takes shadows, and 2 more if a cutaway fades it.
vec3 lightingOf(uint flags) {
  uint lighting = flags & kLightingBits;
  return vec3(lighting != kUnlit, lighting == kDimmed ? 2.0 : float(lighting == kPainted),
              float((flags & kReceivesShadows) != 0u) + (CUTAWAYS > 0 && (flags & kCutsAway) != 0u ? 2.0 : 0.0));
}

// Art has no varying to spare, so its roughness and metalness go into the x of that. See packedPbr().
float withPbr(float isLit, uint pbr) { return isLit * float(int(max(pbr, 1u))); }

// Returns Receiver::pbr. `texel` is that of the map, which the art may not have.
vec3 pbrOf(float number, vec3 texel) {
  int bits = int(number);
  if (bits < 2) return vec3(-1.0, 0.0, 1.0);
  return vec3(vec2(bits & 255, (bits >> 8) & 255) / 255.0, 1.0) * ((bits & int(kHasPbrMap)) != 0 ? texel.gbr : vec3(1.0));
}

bool takesShadows(float z) { return CUTAWAYS > 0 ? z == 1.0 || z == 3.0 : z != 0.0; }
bool cutsAway(float z) { return CUTAWAYS > 0 && z > 1.5; }

// A pick hands `index` to that drawable's pick(). It has at most 28 bits.
vec2 pickCodeOf(uint drawable, uint index) {
  return vec2(index & 0xffffu, (index >> 16) | drawable << kPickDrawableShift);
}
