// With MSAA and no sample masks, a pixel is given to art as a whole or by alpha-to-coverage. Both need the quad to cover
// all of the pixel's samples, so it is widened.
#include "drawables/quads/shape.glsl"

// Returns how many texels, each way, a pixel spans at the art's anchor once the art has slid onto that plane.
vec2 texelsPerPixel(Item item, Surface surface, vec3 normal) {
  vec3 anchor = toPixels(vec4(item.anchor, 1.0));
  mat2 pixelFromTexel;
  for (int i = 0; i < 2; ++i) {
    vec3 along = inArtPlane(surface, item.artFromTexel[i]);
    vec3 moved = toPixels(vec4(along + surface.axis * slideTo(surface, along, normal, 0.0), 0.0));
    pixelFromTexel[i] = (moved.xy - anchor.xy * (moved.z / anchor.z)) / anchor.z;
  }
  float area = max(abs(determinant(pixelFromTexel)), 1e-12);
  return vec2(dot(abs(pixelFromTexel[1]), vec2(1.0)), dot(abs(pixelFromTexel[0]), vec2(1.0))) / area;
}

// Returns the margin in texels. It is the same for all parts of the art, so that they still meet.
vec2 sampleMarginOf(Item item, Surface surface) {
  const float kWidest = 16.0;
  vec2 margin = texelsPerPixel(item, surface, surface.cardNormal);
  if (surface.boxFaces.z) margin = max(margin, texelsPerPixel(item, surface, vec3(0.0, 0.0, 1.0)));
  return min(margin, kWidest);
}
