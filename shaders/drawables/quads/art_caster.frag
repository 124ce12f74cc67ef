// Lets light through where art is less than half opaque.
#include "assets/atlas_page.glsl"
#include "lighting/caster_depth.glsl"
#include "lighting/caster_fade.glsl"

in vec2 vTexel;
flat in vec4 vClamp;
// y is the least alpha that casts. It is -1 for a disc, whose texels run from -1 to 1, and -2 for art that casts by
// its alpha, as smoke does.
flat in vec2 vPageCut;
in vec4 vTint;

#ifdef EFFECT
vec2 sizeOfArt() { return max(vClamp.zw - vClamp.xy - 1.0, 1.0); }

vec4 colorAt(vec2 uv) {
  return pageTexelUnder(atlas, vClamp.xy + 0.5 + uv * sizeOfArt(), vClamp, vPageCut.x) * vec4(vTint.rgb, 1.0);
}
#endif

#ifdef MESHED
uniform sampler2DArray depthAtlas;
in float vValue;
flat in vec3 vSlopeReach;

// See drawables/art_meshes/depth_planes.hpp.
bool isOffPlane() {
  vec2 bytes = pageTexelUnder(depthAtlas, vTexel, vClamp, vPageCut.x).rg;
  float plane = vValue + dot(vSlopeReach.xy, 0.5 - fract(vTexel));
  return vSlopeReach.z > 0.0 && abs((bytes.r * 256.0 + bytes.g) / 257.0 - plane) > vSlopeReach.z;
}
#endif

void main() {
  bool isDisc = vPageCut.y == -1.0;
#ifdef EFFECT
  // A disc stands for the lower half of its card.
  vec2 uv = isDisc ? vec2(0.5, 0.75) + vec2(0.4, 0.2) * vTexel : (vTexel - vClamp.xy - 0.5) / sizeOfArt();
  float alpha = alphaAfterEffect(uv, 1.0 / sizeOfArt());
  if (uv != clamp(uv, 0.0, 1.0) || (isDisc && alpha < 0.5 * colorAt(uv).a)) discard;
#else
  float alpha = pageTexelUnder(atlas, vTexel, vClamp, vPageCut.x).a;
#endif
#ifdef MESHED
  if (isOffPlane()) discard;  // An effect needs the pixels beside this one, so this comes after it.
#endif
  if (isDisc ? dot(vTexel, vTexel) > 1.0 : alpha < vPageCut.y) discard;
  if (isFadedAway(vPageCut.y < -1.5 ? vTint.a * alpha : vTint.a)) discard;
  writeCasterDepth();
}
