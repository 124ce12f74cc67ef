// Finds how much of the sun reaches a surface.
#include "lighting/cascades.glsl"
#include "lighting/receiver.glsl"

// `served` is the mix of the colours of the cascades that were read.
float sunVisibility(Receiver receiver, out vec3 served) {
  served = colorOfCascade(float(CASCADES));
  if (CASCADES == 0) return 1.0;
  const int kGathers = SOFTNESS + 1;
  vec3 toSun = -light.sunZ.xyz;
  vec3 point = receiver.isCard ? receiver.standing : receiver.position;
  vec2 acrossSun = inSunFrame(point).xy;
  float viewDepth = dot(point, light.viewAxis.xyz);

  served = vec3(0.0);
  float lit = 0.0;
  float first = 0.0;
  float left = 1.0;
  // The loop runs once, or twice where one cascade fades into the next.
  do {
    Cascade cascade = cascadeFor(acrossSun, viewDepth, first);
    Lookup lookup = lookupOf(receiver, toSun, 1.5 * float(kGathers) * cascade.texelSize, kCrossStart - 0.02);
    vec3 place = inSunFrame(lookup.position);
    vec3 plane = inSunFrame(lookup.plane);
    plane.z = plane.z < 0.0 ? min(plane.z, -0.01) : max(plane.z, 0.01);
    vec2 slope = -plane.xy * light.sunDepth.x / (cascade.mapping.xy * plane.z);
    vec2 texel = place.xy * cascade.mapping.xy + cascade.mapping.zw;
    float share = litShare(sunMaps, texel, cascade.index, light.sunDepth.z, mapDepthOf(place.z - lookup.skip), slope,
                           max(cascade.texelSize * light.sunDepth.x, 1e-7), kGathers);
    float weight = first == 0.0 ? cascade.share : left;
    lit += weight * (cascade.index < float(CASCADES) ? share : 1.0);
    served += weight * colorOfCascade(cascade.index);
    left -= weight;
    first = cascade.index + 1.0;
  } while (left > 0.0);
#ifdef DEPTH_ART
  // Its casters are a shell with gaps, through which the sun must not reach a face from behind.
  lit *= smoothstep(-0.25, -0.05, dot(receiver.outwards, toSun));
#endif
  // A painted face that is turned from the sun, and has no far side to look past, would shade itself twice.
  bool turnedAway = receiver.isPainted && !receiver.isCard && receiver.ownNormal == vec2(0.0) &&
                    dot(receiver.outwards, toSun) < 0.02;
  return receiver.takesShadows && !turnedAway ? lit : 1.0;
}
