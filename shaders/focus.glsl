// How far out of focus a pixel is. The first three values are from focusRows in passes/post_pass.cpp.
#include "cover.glsl"

uniform sampler2DArray sceneDepth;

// The radius of its blur, in pixels. It is negative before the plane of focus.
float blurAt(ivec2 pixel) {
  float stored = pixelOf(sceneDepth, pixel).r;
  float depth = mix(values[1].x, values[1].y, fract(stored * values[1].z));
  float across = dot(values[0].xyz, vec3(vec2(pixel) + 0.5, 1.0));
#ifdef PERSPECTIVE
  float past = across / depth - values[0].w;
#else
  float past = across + depth * values[1].w - values[0].w;
#endif
  return values[2].z * (stored == 1.0 ? 1.0 : sign(past) * clamp((abs(past) - values[2].x) * values[2].y, 0.0, 1.0));
}

// How much of a pixel the blurred picture takes over.
float shareOfBlur(float radius) { return clamp(abs(radius) - 0.5, 0.0, 1.0); }
