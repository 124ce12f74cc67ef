// A pixel of a sprite or tile. The solid pass keeps the opaque texels; the translucent pass keeps the rest.
#include "frame.glsl"

#define VARYING in
#include "quad_varyings.glsl"

uniform sampler2DArray atlas;
layout(location = 0) out vec4 color;

const float kAtlasPageSide = 2048.0;

// `place` is the middle of a texel. On llvmpipe, texelFetch is the slower way.
vec4 texelAt(vec2 place) {
  return textureLod(atlas, vec3(clamp(place, vClamp.xy, vClamp.zw) / kAtlasPageSide, vAtlas.z), 0.0);
}

#ifdef FULL
// A tent filter, as wide as a pixel when art is shrunk. Texels count by their alpha, so the colour that an image
// hides under its transparent ones never shows as a fringe.
vec4 filteredAt(vec2 place, vec2 texelsPerPixel) {
  vec2 radius = clamp(texelsPerPixel, 1.0, 3.0);
  vec2 first = floor(place - radius + 0.5) + 0.5;
  vec2 end = place + radius;
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (float y = first.y; y < end.y; y += 1.0) {
    for (float x = first.x; x < end.x; x += 1.0) {
      vec2 weights = 1.0 - abs(vec2(x, y) - place) / radius;
      vec4 texel = texelAt(vec2(x, y));
      sum += vec4(texel.rgb, 1.0) * (texel.a * weights.x * weights.y);
      total += weights.x * weights.y;
    }
  }
  return vec4(sum.rgb / max(sum.a, 1e-9), sum.a / max(total, 1e-9));
}
#endif

vec2 latticeAt(vec2 pixel) { return vLattice.xy * pixel.x + vLattice.zw * pixel.y + vOrigin.xy; }

void main() {
#ifdef FULL
  vec2 lattice = latticeAt(gl_FragCoord.xy) / dot(vDivisor.xyz, vec3(gl_FragCoord.xy, 1.0));
#else
  vec2 lattice = latticeAt(floor(vPixel) + 0.5);
#endif
  vec2 nearest = floor(lattice) * vOrigin.zw + vAtlas.xy;
  vec4 texel = texelAt(nearest);

#ifdef FULL
  mat2 perPixel = mat2(dFdx(lattice), dFdy(lattice));
  if (vDivisor.w != 0.0) {
    if (nearest != clamp(nearest, vClamp.xy, vClamp.zw)) discard;
    vec2 place = nearest + (fract(lattice) - 0.5 - perPixel * kSampleNudge) * vOrigin.zw;
    vec4 filtered = filteredAt(place, sqrt(perPixel[0] * perPixel[0] + perPixel[1] * perPixel[1]));
    texel = vec4(filtered.rgb, vDivisor.w == 2.0 ? texel.a : filtered.a);
  }
#endif

#ifdef TRANSLUCENT
  if (texel.a == 0.0 || texel.a >= vAtlas.w) discard;
  color = vec4(texel.rgb, 1.0) * vTint * texel.a;
#else
  if (texel.a < vAtlas.w) discard;
  color = vec4(texel.rgb * vTint.rgb, 1.0);
#endif
}
