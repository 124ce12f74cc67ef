// Runs an effect on a pixel of a surface.
#include "assets/effect_inputs.glsl"
#include "lighting/receiver.glsl"
#include "lighting/scene_colors.glsl"

#ifdef RELIEF_READS_BEHIND
vec4 colorBehind(vec2 pixels) {
  return sceneColorAt(min(gl_FragCoord.xy + pixels * vec2(1.0, -1.0) * frame.resolution, frame.size - 0.5), kBehindLayer);
}
#endif

#ifdef EFFECT
void applyEffect(inout vec4 albedo, inout vec3 emission, inout Receiver receiver, vec2 uv, vec2 texel) {
  Pixel pixel = pixelFor(albedo, receiver.normal, emission, receiver.position + frame.originHigh, uv, texel);
  pixel.roughness = receiver.pbr.x;
  pixel.metalness = receiver.pbr.y;
  reliefRunEffect(pixel);
  albedo = vec4(max(pixel.color.rgb, 0.0), clamp(pixel.color.a, 0.0, 1.0));
  emission = pixel.emission;
  receiver.normal = normalize(pixel.normal);
  receiver.pbr.xy = vec2(min(pixel.roughness, 1.0), clamp(pixel.metalness, 0.0, 1.0));
}
#endif
