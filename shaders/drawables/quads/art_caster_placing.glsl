// Places a corner of art in a shadow map, for drawables/quads/art_caster.frag.
#include "common/color.glsl"
#include "lighting/caster_placing.glsl"

out vec2 vTexel;
flat out vec4 vClamp;
flat out vec2 vPageCut;
out vec4 vTint;

// `limits` are the first and last texel that may be read, which are those of the gutter.
void placeArtCaster(vec3 point, vec2 texel, vec4 limits, float page, vec4 tint) {
  placeCasterAt(point);
  vTexel = texel;
  vClamp = limits;
  vPageCut = vec2(page, 0.499);
  vTint = tint;
#ifdef EFFECT
  if (frame.linear != 0.0) vTint.rgb = linearFromSrgb(tint.rgb);
#endif
}
