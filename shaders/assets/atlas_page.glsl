// Reads a texel of the atlas.
#include "generated/common.glsl"

uniform sampler2DArray atlas;

// `place` is the middle of a texel, and is kept inside `limits`. On llvmpipe, texelFetch is the slower way.
vec4 pageTexel(sampler2DArray pages, vec2 place, vec4 limits, float page) {
  return textureLod(pages, vec3(clamp(place, limits.xy, limits.zw) * (1.0 / kAtlasPageSide), page), 0.0);
}

// A page's side is no power of two, so a place that is not the middle of a texel could be rounded into the next.
vec4 pageTexelUnder(sampler2DArray pages, vec2 place, vec4 limits, float page) {
  return pageTexel(pages, floor(place) + 0.5, limits, page);
}
