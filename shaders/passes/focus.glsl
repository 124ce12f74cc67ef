// Finds how far out of focus a pixel is. See PostRecord in passes/shared_layouts.hpp.
#include "generated/passes.glsl"
#include "passes/screen.glsl"

uniform sampler2DArray sceneDepth;

uvec4 valueRow(int row) { return floatBitsToUint(values[row]); }
READ_PostRecord(loadPost, valueRow)

// Returns the radius of its blur in pixels, which is negative before the plane of focus.
float blurAt(ivec2 pixel) {
  PostRecord post = loadPost(0);
  float stored = pixelOf(sceneDepth, pixel).r;
  float depth = mix(post.depths.x, post.depths.y, fract(stored * post.layerSlots));
  float across = dot(post.focusPlane, vec3(vec2(pixel) + 0.5, 1.0));
  float past = (WITH_PERSPECTIVE ? across / depth : across + depth * post.focusSlope) - post.focusOffset;
  float share = sign(past) * clamp((abs(past) - post.focusRange) * post.inverseFade, 0.0, 1.0);
  return post.blurPixels * (stored == 1.0 ? 1.0 : share);
}

// Returns how much of a pixel the blurred picture takes over.
float shareOfBlur(float radius) { return clamp(abs(radius) - 0.5, 0.0, 1.0); }
