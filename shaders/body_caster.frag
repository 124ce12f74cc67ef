// Lets light through a brush's or mesh's holes.
#ifdef CUTOUT
uniform sampler2D colorTexture;
in vec3 vUvAlpha;
#endif

void main() {
#if defined(CUTOUT) && defined(TEXTURED)
  if (vUvAlpha.z * textureLod(colorTexture, vUvAlpha.xy, 0.0).a < 0.5) discard;
#elif defined(CUTOUT)
  if (vUvAlpha.z < 0.5) discard;
#endif
}
