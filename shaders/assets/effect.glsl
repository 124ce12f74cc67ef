// A game's effect, and what it is given. It comes before all else, so that the engine's names do not reach it.
#include "common/dialect.glsl"

struct Pixel {
  vec4 color;     // It is not premultiplied, and is in the scene's blending.
  vec3 normal;
  vec3 emission;  // This is linear light, which is added after lighting.
  vec3 position;  // It is in the world.
  vec2 uv;
  vec2 texel;     // This is the size of one texel, in uv.
};

vec4 colorAt(vec2 uv);

uniform vec4 values[16];
#include "assets/effect_parameters.glsl"
