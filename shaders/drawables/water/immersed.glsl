// Reads what order/immersion.glsl has measured.
#include "lighting/scene_colors.glsl"
#include "order/pixel_depth.glsl"
#include "order/scene_position.glsl"

// The translucent things at a pixel, taken as one.
struct Immersed {
  vec3 position;
  float weight, hides;
};

// The weight is 0 where they were not measured against a surface at that height.
Immersed immersedAt(vec2 pixel, int layer, float height) {
  pixel = floor(clamp(pixel, vec2(0.5), frame.size - 0.5)) + 0.5;
  float stored = texelFetch(sceneDepth, ivec3(pixel, kLiquidDepthLayer), 0).r;
  vec3 surface = pointAtDepth(pixel, stored);
  vec4 sums = stored > 0.0 && abs(surface.z - height) < 0.1 ? sceneColorAt(pixel, layer) : vec4(0.0);
  // One thing over the surface and one under it must not average to one at it.
  float rise = (sums.b > sums.r ? 1.0 : -1.0) * (sums.r + sums.b) / max(sums.g - sums.r - sums.b, 1e-6);
  vec3 toViewer = toViewerFrom(surface);
  return Immersed(surface + toViewer * (rise / max(toViewer.z, 1e-3)), min(sums.g, 1.0), sums.a);
}
