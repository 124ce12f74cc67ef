// Places a vertex of a caster. What is past the shadow map's depth range is clamped to it, and still casts.
uniform mat4 clipFromRecords;

#ifdef NO_DEPTH_CLAMP
out vec2 vCasterDepth;  // These are clip z and w, which lighting/caster_depth.glsl turns into a depth.

void placeCaster(vec4 clip) {
  vCasterDepth = clip.zw;
  gl_Position = vec4(clip.xy, 0.0, clip.w);
}
#else
void placeCaster(vec4 clip) { gl_Position = clip; }
#endif
