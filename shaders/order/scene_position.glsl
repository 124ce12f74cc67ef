// Finds the point that a pixel shows, from its place in the depth buffer. See order/depth.glsl.
#include "common/frame.glsl"

// The result is on the pixel's ray at depth 0, or under perspective at depth 1.
vec3 pointOfPixel(vec2 pixel) {
  return frame.pointFromPixel[0].xyz * pixel.x + frame.pointFromPixel[1].xyz * pixel.y + frame.pointFromPixel[2].xyz;
}

// Returns how many slots of layers lie over the one that has this depth.
float slotsOver(float stored) { return floor(stored * frame.layerSlots); }

// The result counts from the view origin.
vec3 pointAtDepth(vec2 pixel, float stored) {
  float share = stored < 1.0 ? fract(stored * frame.layerSlots) : 1.0;
  vec3 point = pointOfPixel(pixel);
  if (frame.perspective != 0.0) return point / mix(1.0 / frame.depths.x, 1.0 / frame.depths.y, share);
  return point + frame.axis * (mix(frame.depths.x, frame.depths.y, share) - dot(point, frame.depthAxis));
}
