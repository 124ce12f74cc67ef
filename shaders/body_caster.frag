// Lets light through a brush's or mesh's holes.
#ifdef CUTOUT
#include "material.glsl"

uniform sampler2D colorTexture;
in vec3 vUvAlpha;
#endif

void main() {
#if defined(CUTOUT) && defined(TEXTURED)
  if (vUvAlpha.z * textureLod(colorTexture, mappedUv(vUvAlpha.xy, kColorMapping), 0.0).a < alphaCutoff()) discard;
#elif defined(CUTOUT)
  if (vUvAlpha.z < alphaCutoff()) discard;
#endif
}
