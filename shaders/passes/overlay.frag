// Colours a pixel of the overlay.
#include "assets/atlas_page.glsl"
#include "common/color.glsl"

in vec2 vTexel;
flat in vec4 vLimits;
flat in vec4 vTint;
flat in vec3 vPage;
layout(location = 0) out vec4 color;

void main() {
  const float kNudge = 1.0 / 64.0;  // It makes a texel's edge on a pixel's centre fall to one side.
  vec4 texel = pageTexelUnder(atlas, vTexel + kNudge, vLimits, vPage.x);
  if (vPage.y != 0.0) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
      vec2 place = floor(vTexel - 0.5) + vec2(i & 1, i >> 1) + 0.5;
      vec2 weights = 1.0 - abs(place - vTexel);
      vec4 one = pageTexel(atlas, place, vLimits, vPage.x);
      sum += vec4(one.rgb, 1.0) * (one.a * weights.x * weights.y);
    }
    texel = vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
  }
  if (vPage.z != 0.0) texel.rgb = srgbFromLinear(texel.rgb);
  texel *= vTint;
  if (!WITH_GAMMA) texel.rgb = linearFromSrgb(texel.rgb);
  color = vec4(texel.rgb, 1.0) * texel.a;
}
