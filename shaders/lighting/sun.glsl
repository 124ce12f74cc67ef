// Finds how much of the sun reaches a surface.
#include "lighting/cascades.glsl"
#include "lighting/receiver.glsl"

#ifdef NO_TEXTURE_GATHER
const float kRadius = float(SOFTNESS + 1);
const float kTentSum = kRadius * kRadius * kRadius * kRadius;

#if SOFTNESS == 1
// Returns the weighted sum of the lit texels in the tent round `texel`. This is the loop below, with its four reads
// worked out side by side.
float litSumRound(vec2 texel, float layer, float depth, vec2 slope) {
  vec2 first = floor(texel - 0.5);
  vec2 past = texel - 0.5 - first;
  vec4 sums = vec4(3.0 - 2.0 * past, 1.0 + 2.0 * past);
  vec4 places = (first.xyxy + vec4(-0.5, -0.5, 1.5, 1.5) + vec4(2.0 - past, past) / sums) * sunRows.sunDepth.z;
  vec4 rises = slope.xyxy * vec4(-0.5 - past, 1.5 - past);
  vec4 own = depth + min(rises.xzxz + rises.yyww - 0.5 * (abs(slope.x) + abs(slope.y)), 0.0);
  return dot(sums.xzxz * sums.yyww,
             vec4(texture(sunMaps, vec4(places.xy, layer, own.x)), texture(sunMaps, vec4(places.zy, layer, own.y)),
                  texture(sunMaps, vec4(places.xw, layer, own.z)), texture(sunMaps, vec4(places.zw, layer, own.w))));
}
#else
// Returns the weighted sum of the four texels round a corner, which counts from `texel`.
float litSumAt(vec2 corner, vec2 texel, float layer, float depth, vec2 slope) {
  vec4 weights = kRadius - abs(corner.xyxy + vec4(-0.5, -0.5, 0.5, 0.5));
  vec2 sums = weights.xy + weights.zw;
  float own = depth + min(dot(slope, corner) - 0.5 * (abs(slope.x) + abs(slope.y)), 0.0);
  return sums.x * sums.y * texture(sunMaps, vec4((texel + corner - 0.5 + weights.zw / sums) * sunRows.sunDepth.z, layer, own));
}

float litSumRound(vec2 texel, float layer, float depth, vec2 slope) {
  vec2 first = floor(texel - 0.5) + 2.0 - kRadius - texel;
  float lit = litSumAt(first, texel, layer, depth, slope);
#if SOFTNESS > 1
  for (int i = 1; i < (SOFTNESS + 1) * (SOFTNESS + 1); ++i)
    lit += litSumAt(first + 2.0 * vec2(i % (SOFTNESS + 1), i / (SOFTNESS + 1)), texel, layer, depth, slope);
#endif
  return lit;
}
#endif

// This is litShare() by hardware PCF, which reads four texels at once. They share the depth of the nearest. That would
// let light in under a caster where the sun only grazes, so there each texel is read alone.
float sunlitShare(vec2 texel, float layer, float depth, vec2 slope, float texelDepth) {
  vec2 first = floor(texel - 0.5) + 2.0 - kRadius - texel;
  float steepness = abs(slope.x) + abs(slope.y);
  depth = min(depth, 1.0) - texelDepth - kSnapSlack * steepness - kDepthSlack;
  float lit = litSumRound(texel, layer, depth, slope);
  if (steepness > 2.0 * texelDepth) {
    lit = 0.0;
    vec2 offset = first - 0.5;
    do {
      vec2 weight = kRadius - abs(offset);
      lit += weight.x * weight.y *
             texture(sunMaps, vec4((texel + offset) * sunRows.sunDepth.z, layer, depth + min(dot(slope, offset), 0.0)));
      offset += offset.x < first.x + 2.0 * kRadius - 2.0 ? vec2(1.0, 0.0) : vec2(1.0 - 2.0 * kRadius, 1.0);
      if (!(offset.y < first.y + 2.0 * kRadius - 1.0)) break;
    } while (true);
  }
  return lit / kTentSum;
}
#else
float sunlitShare(vec2 texel, float layer, float depth, vec2 slope, float texelDepth) {
  return litShare(sunMaps, texel, layer, sunRows.sunDepth.z, depth, slope, texelDepth, SOFTNESS + 1);
}
#endif

#ifdef TWO_SLABS
#include "lighting/two_slabs.glsl"
#endif

// `served` is the mix of the colours of the cascades that were read.
float sunVisibility(Receiver receiver, out vec3 served) {
  served = colorOfCascade(float(CASCADES));
  if (CASCADES == 0) return 1.0;
#ifdef TWO_SLABS
  return sunVisibilityInTwoSlabs();
#endif
  const int kGathers = SOFTNESS + 1;
  vec3 toSun = -sunRows.sunZ.xyz;
  vec3 point = receiver.isCard ? receiver.standing : receiver.position;
  vec2 acrossSun = inSunFrame(point).xy;
  float viewDepth = dot(point, sunRows.viewAxis.xyz);

  served = vec3(0.0);
  float lit = 0.0;
  float first = 0.0;
  float left = 1.0;
  // The loop runs once, or twice where one cascade fades into the next. Direct3D cannot take gradients in such a loop,
  // and a browser's translator leaves them out only where it sees a `break`.
  do {
    Cascade cascade = cascadeFor(acrossSun, viewDepth, first);
    Lookup lookup = lookupOf(receiver, toSun, 1.5 * float(kGathers) * cascade.texelSize, kCrossStart - 0.02);
    vec3 place = inSunFrame(lookup.position);
    vec3 plane = inSunFrame(lookup.plane);
    plane.z = plane.z < 0.0 ? min(plane.z, -0.01) : max(plane.z, 0.01);
    vec2 slope = -plane.xy * sunRows.sunDepth.x / (cascade.mapping.xy * plane.z);
    vec2 texel = place.xy * cascade.mapping.xy + cascade.mapping.zw;
    float share = sunlitShare(texel, cascade.index, mapDepthOf(place.z - lookup.skip), slope,
                              max(cascade.texelSize * sunRows.sunDepth.x, 1e-7));
    float weight = first == 0.0 ? cascade.share : left;
    lit += weight * (cascade.index < float(CASCADES) ? share : 1.0);
    served += weight * colorOfCascade(cascade.index);
    left -= weight;
    first = cascade.index + 1.0;
    if (!(left > 0.0)) break;
  } while (true);
#ifdef DEPTH_ART
  // Its casters are a shell with gaps, through which the sun must not reach a face from behind.
  lit *= smoothstep(-0.25, -0.05, dot(receiver.outwards, toSun));
#endif
  // A painted face that is turned from the sun, and has no far side to look past, would shade itself twice.
  bool turnedAway = receiver.isPainted && !receiver.isCard && receiver.ownNormal == vec2(0.0) &&
                    dot(receiver.outwards, toSun) < 0.02;
  return receiver.takesShadows && !turnedAway ? lit : 1.0;
}
