// Places a vertex of a caster. What is past the shadow map's depth range is clamped to it, and still casts.
#include "assets/effect_inputs.glsl"

uniform mat4 clipFromRecords;
uniform vec3 recordOrigin;  // The records count from this place in the world.

#ifdef NO_DEPTH_CLAMP
out vec2 vCasterDepth;  // These are clip z and w, which lighting/caster_depth.glsl turns into a depth.

void placeCaster(vec4 clip) {
  vCasterDepth = clip.zw;
  gl_Position = vec4(clip.xy, 0.0, clip.w);
}
#else
void placeCaster(vec4 clip) { gl_Position = clip; }
#endif

#ifdef EFFECT
out vec3 vWorld;
#endif

void placeCasterAt(vec3 point) {
  placeCaster(clipFromRecords * vec4(point, 1.0));
#ifdef EFFECT
  vWorld = recordOrigin + point;
#endif
}
