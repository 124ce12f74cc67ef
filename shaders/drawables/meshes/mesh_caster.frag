// Lets light through a brush's or mesh's holes.
#include "assets/material.glsl"
#include "lighting/caster_depth.glsl"

#ifdef CUTOUT
uniform sampler2D colorTexture;
in vec3 vUvAlpha;
#endif

void main() {
#ifdef CUTOUT
  float alpha = vUvAlpha.z;
  if (WITH_TEXTURED) alpha *= textureLod(colorTexture, mappedUv(vUvAlpha.xy, loadMaterial(0).colorMapping), 0.0).a;
  if (WITH_CUTOUT && alpha < loadMaterial(0).cutoff) discard;
#endif
  writeCasterDepth();
}
