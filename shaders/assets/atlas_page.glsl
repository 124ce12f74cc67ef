// Reads a texel of the atlas.
#include "generated/common.glsl"

uniform sampler2DArray atlas;

// `place` is in texels, and is kept inside `limits`. On llvmpipe, texelFetch is the slower way.
vec4 pageTexel(sampler2DArray pages, vec2 place, vec4 limits, float page) {
  return textureLod(pages, vec3(clamp(place, limits.xy, limits.zw) / kAtlasPageSide, page), 0.0);
}
