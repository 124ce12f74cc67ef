// A pixel's depth, and whether it belongs to the layer that a peeling pass draws. See order/dividers.hpp.
#include "common/arguments.glsl"
#include "common/frame.glsl"
#include "generated/lighting.glsl"

// Layer 0 has the depth of the opaque pass. While peeling, the next two have the depths of two layers of dividers.
uniform sampler2DArray sceneDepth;

float pixelDepth, depthPerPixel;

// A shader calls this first, before any neighbour can discard.
void measureDepth(float depth) {
  pixelDepth = depth;
#if defined(MARK) || defined(PEELS)
  depthPerPixel = fwidth(depth);
#endif
}

float sceneDepthIn(uint layer) { return texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, layer), 0).r; }

// arguments.x has the fields of PeelStep in passes/surface_pass.hpp.
bool isPeeledAway() {
#ifdef PEELS
  if (!WITH_PEELS) return false;
  uint farLayer = arguments.x & 3u;
  uint nearLayer = (arguments.x >> kNearLayerShift) & 3u;
  // Two programs may snap one vertex to neighbouring subpixels, and a step is four of those.
  float slack = depthPerPixel * 0.3 * frame.stepPixels + kBiasDepth;
  float far = farLayer != 0u ? sceneDepthIn(farLayer) : 2.0;
  if ((arguments.x & kSearches) != 0u)
    return pixelDepth >= far - slack || ((arguments.x & kSkipsHidden) != 0u && pixelDepth > sceneDepthIn(0u));
  return pixelDepth > far + slack || (nearLayer != 0u && pixelDepth <= sceneDepthIn(nearLayer) + slack);
#else
  return false;
#endif
}
