// Reads a texel of the atlas.
uniform sampler2DArray atlas;

const float kAtlasPageSide = 2048.0;

// `place` is in texels, and kept inside `limits`. On llvmpipe, texelFetch is the slower way.
vec4 pageTexel(sampler2DArray pages, vec2 place, vec4 limits, float page) {
  return textureLod(pages, vec3(clamp(place, limits.xy, limits.zw) / kAtlasPageSide, page), 0.0);
}
