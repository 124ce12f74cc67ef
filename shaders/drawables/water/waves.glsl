// The shape of the water's surface. A place counts from a corner of a square that the patterns repeat in, and every
// pace is a multiple of 1/16, so nothing jumps when the place or the clock wraps.
#include "common/frame.glsl"

const float kTurn = 6.2831853;

vec2 randomPairOf(vec2 cell) {
  uint bits = uint(int(cell.x) & 255) * 0x9e3779b1u + uint(int(cell.y) & 255) * 0x85ebca77u;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
  return vec2(ivec2(bits >> 24, (bits >> 14) & 255u)) / 255.0;
}

float valueNoise(vec2 place) {
  vec2 cell = floor(place);
  vec2 share = smoothstep(0.0, 1.0, place - cell);
  return mix(mix(randomPairOf(cell).x, randomPairOf(cell + vec2(1.0, 0.0)).x, share.x),
             mix(randomPairOf(cell + vec2(0.0, 1.0)).x, randomPairOf(cell + 1.0).x, share.x), share.y);
}

// Returns the slope of the swell, which is about 1 at its steepest. Two long waves bend four short ones.
vec2 swellAt(vec2 place) {
  vec2 bend = sin(kTurn * (place * mat2(11.0, 27.0, -23.0, 14.0) / kWavePeriod + frame.time * vec2(0.0625, -0.125)));
  const mat4x2 kWaves = mat4x2(131.0, -97.0, 213.0, -251.0, -47.0, 307.0, 419.0, -113.0) / kWavePeriod;
  vec4 slopes = cos(kTurn * ((place + 0.45 * bend) * kWaves + frame.time * vec4(0.375, -0.5625, 0.5, 0.75)));
  return mat4x2(0.36, -0.27, 0.22, -0.26, -0.05, 0.3, 0.21, -0.06) * slopes;
}

// Returns the slope of the rings that spread from a point, `life` of the way to their radius.
vec2 ringSlope(vec2 fromMiddle, float life, float radius, float wavelength) {
  float away = length(fromMiddle);
  float behind = (life * radius - away) / wavelength;
  float strength = smoothstep(-0.25, 0.25, behind) * (1.0 - smoothstep(0.5, 2.5, behind)) * (1.0 - life) * (1.0 - life);
  return fromMiddle / max(away, 1e-3) * (strength * cos(kTurn * behind));
}

// Each cell of two grids has one drop at a time, which falls at a new place each time.
vec2 rainSlope(vec2 place, float share) {
  vec2 slope = vec2(0.0);
  for (float grid = 0.0; grid < 2.0; ++grid) {
    vec2 own = place + 0.5 * grid;
    float drops = frame.time * 1.25 + randomPairOf(floor(own) + 37.0 * grid).x;
    vec2 random = randomPairOf(floor(own) + floor(drops) * vec2(7.0, 13.0) + 91.0 * grid);
    if (fract(random.x * 17.0) < share) slope += ringSlope(fract(own) - 0.3 - 0.4 * random, fract(drops), 0.3, 0.13);
  }
  return slope;
}
