// Draws a card that the occlusion clipper has cut down as one square point primitive, which holds all that is left of
// it. The card has one depth and is not shaded, so its pixels need nothing from its corners.
#define VARYING out
#include "drawables/quads/quad_varyings.glsl"
#include "drawables/quads/quad_art.glsl"

void main() {
  placeArt(gl_VertexID, quadEntries(gl_VertexID));
  uvec2 clip = quadClips(gl_VertexID);
  vec2 low = vec2(unsignedPair(clip.x));
  vec2 high = vec2(unsignedPair(clip.y));
  float side = max(high.x - low.x, high.y - low.y);
  // llvmpipe shades 4 by 4 pixels at a time, so the square starts on such a block if it can.
  vec2 corner = min(max(4.0 * floor(0.25 * low), high - side), frame.size - side);
  gl_Position.xy = (2.0 * corner + side) / frame.size - 1.0;
  gl_PointSize = side;
}
