// What every caster that can fade, or that has an effect, does to its pixels.
#include "assets/effect_inputs.glsl"

// A caster that fades fills that share of the map's texels. Of all lattices with 64 steps, this one leaves the least
// noise after the shadow filter.
bool isFadedAway(float alpha) {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  return alpha * 64.0 <= float((12 * texel.x + 29 * texel.y) & 63) + 0.5;
}

#ifdef RELIEF_READS_BEHIND
vec4 colorBehind(vec2 pixels) { return vec4(0.0, 0.0, 0.0, 1.0); }
#endif

#ifdef EFFECT
in vec3 vWorld;

float alphaAfterEffect(vec2 uv, vec2 texel) {
  vec3 normal = cross(dFdx(vWorld), dFdy(vWorld));
  Pixel pixel = pixelFor(colorAt(uv), normal / max(length(normal), 1e-30), vec3(0.0), vWorld, uv, texel);
  reliefRunEffect(pixel);
  return pixel.color.a;
}
#endif
