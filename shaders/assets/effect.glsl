// A game's effect, and what it is given. It comes before all else, so that the engine's names do not reach it. Both
// stages compile all of its code, so each has stand-ins for what only the other has.
#include "common/dialect.glsl"

struct Pixel {
  vec4 color;     // It is not premultiplied, and is in the scene's blending.
  vec3 normal;
  vec3 emission;  // This is linear light, which is added after lighting.
  vec3 position;  // It is in the world.
  vec2 uv;
  vec2 texel;     // This is the size of one texel, in uv.
  float time;
  float roughness, metalness;  // A matte surface has a roughness below 0.
};

#ifdef RELIEF_MOVES
struct Vertex {
  vec3 position, normal;  // Both are in the world.
  vec3 origin;            // This is the position of the thing that it belongs to.
  vec2 uv;
  float time;
};

vec3 windAt(vec3 position);
vec3 pushAt(vec3 position);
#endif

#ifdef RELIEF_VERTEX_STAGE
vec4 colorAt(vec2 uv) { return vec4(0.0); }
vec4 colorBehind(vec2 pixels) { return vec4(0.0); }
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define discard return
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
#else
vec4 colorAt(vec2 uv);
#ifdef RELIEF_READS_BEHIND
vec4 colorBehind(vec2 pixels);
#endif
#endif

uniform vec4 values[16];
#include "assets/effect_parameters.glsl"

#if defined(RELIEF_COLORS) && !defined(RELIEF_VERTEX_STAGE)
void reliefRunEffect(inout Pixel pixel) {
  parameters = reliefParameters();
  effect(pixel);
}
#endif
#if defined(RELIEF_MOVES) && defined(RELIEF_VERTEX_STAGE)
void reliefMove(inout Vertex vertex) {
  parameters = reliefParameters();
  move(vertex);
}
#endif
