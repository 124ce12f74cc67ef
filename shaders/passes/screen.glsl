// What the passes over a whole picture share.
#include "common/color.glsl"

uniform vec4 values[16];
uniform sampler2DArray source;

in vec2 vPlace;
layout(location = 0) out vec4 color;

vec4 sampleOf(sampler2DArray picture, vec2 place) { return textureLod(picture, vec3(place, 0.0), 0.0); }
vec4 pixelOf(sampler2DArray picture, ivec2 pixel) {
  return texelFetch(picture, ivec3(clamp(pixel, ivec2(0), textureSize(picture, 0).xy - 1), 0), 0);
}

// Additive light can sum to infinity in half floats, which a blur would spread as NaN.
vec4 drawnAt(ivec2 pixel) { return min(pixelOf(source, pixel), 60000.0); }

// Returns the mean of four filtered reads round a place.
vec3 around(vec2 place, vec2 reach) {
  vec2 other = vec2(reach.x, -reach.y);
  return 0.25 * (sampleOf(source, place + reach) + sampleOf(source, place - reach) + sampleOf(source, place + other) +
                 sampleOf(source, place - other)).rgb;
}

vec3 lightOf(vec3 stored) { return WITH_GAMMA ? linearFromSrgb(stored) : stored; }
