// Reads the pixels to which the occlusion clipper cut a quad down. See software/occlusion_clipper.hpp.
#include "drawables/quads/item.glsl"

TABLE(table2, uvec2, quadClips)

// Returns whether the quad is clipped, and if so sets `bounds` to the art that is left. Its art is then square to the
// screen.
bool findClip(int quad, Item item, Surface surface, inout vec4 bounds) {
  uvec2 clip = hasClips() ? quadClips(quad) : uvec2(0u);
  if (clip.y == 0u) return false;
  vec2 scale = vec2(dot(frame.rowX.xyz, surface.right), dot(frame.rowY.xyz, surface.up));
  vec4 art = (vec4(unsignedPair(clip.x), unsignedPair(clip.y)) - toPixels(vec4(item.anchor, 1.0)).xyxy) / scale.xyxy;
  bounds = vec4(min(art.xy, art.zw), max(art.xy, art.zw));
  return true;
}
