// A game's effect, and what it is given. It comes before all else, so that the engine's names do not reach it.
struct Pixel {
  vec4 color;     // straight, in the scene's blending
  vec3 normal;
  vec3 emission;  // linear light, added after lighting
  vec3 position;  // in the world
  vec2 uv;
  vec2 texel;     // the size of one, in uv
};

vec4 colorAt(vec2 uv);

uniform vec4 values[16];
#include "effect_parameters.glsl"
