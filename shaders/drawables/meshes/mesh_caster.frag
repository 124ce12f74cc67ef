// Lets light through a brush's or mesh's holes, and through the share of it that has faded.
#include "assets/material.glsl"
#include "lighting/caster_depth.glsl"
#include "lighting/caster_fade.glsl"

uniform sampler2D colorTexture;
#ifdef DISCARDS
in vec4 vUvAlphas;
#endif

vec4 textureAt(vec2 uv) {
  return WITH_TEXTURED ? textureLod(colorTexture, mappedUv(uv, loadMaterial(0).colorMapping), 0.0) : vec4(1.0);
}

#ifdef EFFECT
in vec3 vColor;

vec4 colorAt(vec2 uv) { return textureAt(uv) * vec4(vColor, vUvAlphas.z); }
#endif

void main() {
#ifdef DISCARDS
#ifdef EFFECT
  float alpha = alphaAfterEffect(vUvAlphas.xy, WITH_TEXTURED ? 1.0 / vec2(textureSize(colorTexture, 0)) : vec2(1.0));
#else
  float alpha = vUvAlphas.z * textureAt(vUvAlphas.xy).a;
#endif
  if ((WITH_CUTOUT && alpha < loadMaterial(0).cutoff) || (WITH_FADES && isFadedAway(vUvAlphas.w))) discard;
#endif
  writeCasterDepth();
}
