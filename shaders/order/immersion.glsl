// Tells water where the translucent things in it are, which the depth buffer cannot. See plan/immersion.hpp.
#include "lighting/receiver.glsl"
#include "order/pixel_depth.glsl"
#include "order/scene_position.glsl"

bool measuresImmersion() { return WITH_PEELS && (arguments.x & (kMeasuresSunk | kMeasuresWaterline)) != 0u; }

// Blending sums the results. r and b have how far under and over the surface the pixel is, times its weight. g has
// that weight, and a has what it hides. `alpha` is negative if it only adds light.
vec4 immersionOf(Receiver receiver, float alpha, bool raisesFoam) {
  float surface = sceneDepthIn(kLiquidDepthLayer);
  float rise = receiver.position.z - pointAtDepth(gl_FragCoord.xy, surface).z;
  bool isInLayer = slotsOver(pixelDepth) == slotsOver(surface);
  // What lies on the surface, such as a tile or a painted shadow, is neither under it nor breaks it.
  bool liesOn = abs(rise) < 0.04 && receiver.plane.z > 0.99;
  bool counts = (arguments.x & kMeasuresSunk) != 0u ? pixelDepth > surface : isInLayer && alpha > 0.0 && raisesFoam;
  if (!counts || liesOn || surface == 0.0 || pixelDepth > sceneDepthIn(0u)) return vec4(0.0);
  vec2 gaps = isInLayer ? max(vec2(-rise, rise), 0.0) : vec2(1e6, 0.0);
  return vec4(vec3(gaps / (gaps + 1.0), 1.0).xzy * abs(alpha), max(alpha, 0.0));
}
