// Places a corner of a splat in a shadow map. It casts as a solid ellipse that stops as much light as it does.
//
// The batch's arguments are the first record, the end of them, and the texels along the map's side under a byte for the
// cloud's alpha.
#include "common/arguments.glsl"
#include "common/quad_run.glsl"
#include "drawables/splats/splat.glsl"
#include "lighting/caster_placing.glsl"

out vec2 vPlace;
flat out float vAlpha;

const float kLeastOpacity = 0.1;  // A fainter splat casts nothing, because a haze would cast hard blots.

void main() {
  uint record = quadOfRun(arguments.y);
  Gaussian splat = loadGaussian(min(record, arguments.z - 1u));
  vec4 center = clipFromRecords * vec4(splat.center, 1.0);
  float halfSide = 0.5 * float(arguments.w & 0xffffffu);
  vAlpha = float(arguments.w >> 24) / 255.0;
  vec2 tangentAt = center.w == 1.0 ? vec2(0.0) : clamp(center.xy / center.w, -1.3, 1.3);
  mat3x2 spans;
  for (int i = 0; i < 3; ++i) {
    vec4 moved = clipFromRecords * vec4(splat.axes[i] * splat.scale[i], 0.0);
    spans[i] = (moved.xy - tangentAt * moved.w) * (halfSide / center.w);
  }
  vPlace = cornerOfQuad();
  vec2 texels = ellipseOf(spans).axes * vPlace * sqrt(2.0 * splat.color.a);
  bool casts = record < arguments.z && splat.color.a >= kLeastOpacity && center.w > 1e-6;
  placeCaster(casts ? center + vec4(texels * (center.w / halfSide), 0.0, 0.0) : kNowhere);
}
