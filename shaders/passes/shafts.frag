// Marches one ray through the cascades. Each knot holds what shadedShare in fog.glsl returns at its depth.
#include "common/arguments.glsl"
#include "lighting/cascades.glsl"
#include "lighting/fog.glsl"

in vec3 vPoint;
layout(location = 0) out vec4 layers[DRAW_BUFFERS];  // The first of them is layer arguments.x of the volume.

const int kStepsPerSpan = 3;

Ray ray = Ray(vec3(0.0), vec3(0.0));
Ray sunRay = Ray(vec3(0.0), vec3(0.0));  // This is the same in the sun's frame.
mat2x3 toNextRays = mat2x3(0.0);         // These lead to the neighbours' vPoint, in that frame too.
vec2 spread = vec2(0.5);
vec2 part = vec2(0.0);
float kept = 1.0;    // This share of the light gets through the fog that has been marched.
float shaded = 0.0;  // This much of the rest was lost in shadow.

float depthAt(float knot) {
  float spaced = mix(part.x, part.y, knot / kShaftSpans);
  return WITH_PERSPECTIVE ? spaced * spaced : spaced;
}

float inShadow(float depth) {
  // Each step looks at another of the pixels that the ray stands for, which smooths a shaft's edge. The steps are
  // those of the plastic number, which fill a square evenly.
  spread = fract(spread + vec2(0.754877666, 0.569840291));
  vec3 aside = toNextRays * (spread - 0.5);
  if (WITH_PERSPECTIVE) aside *= depth;
  vec3 place = sunRay.origin + sunRay.way * depth + aside;
  Cascade cascade = cascadeFor(place.xy, depth, 0.0);
#ifdef SHOW_CASCADES
  return float(cascade.index >= float(CASCADES - 1));
#else
  vec2 texel = place.xy * cascade.mapping.xy + cascade.mapping.zw;
  return float(cascade.index < float(CASCADES) && isShadedAt(texel, cascade.index, mapDepthOf(place.z - cascade.texelSize)));
#endif
}

// Marches from the knot before to this one.
float marchTo(float knot) {
  for (int i = kStepsPerSpan - 1; i >= 0; --i) {
    float end = knot - float(i) / float(kStepsPerSpan);
    float before = kept;
    kept = transmittance(ray, depthAt(end));
    shaded += (before - kept) * inShadow(depthAt(end - 0.5 / float(kStepsPerSpan)));
  }
  return shaded / max(1.0 - kept, 1e-5);
}

void main() {
  ray = rayThrough(vPoint, WITH_PERSPECTIVE ? 1.0 : 0.0);
  sunRay = Ray(inSunFrame(ray.origin), inSunFrame(ray.way));
  toNextRays = mat2x3(inSunFrame(dFdx(vPoint)), inSunFrame(dFdy(vPoint)));
  part = marchedPart(ray);
  kept = transmittance(ray, depthAt(0.0));

  float knots[3 * kShaftLayers + 1];
  int first = DRAW_BUFFERS < kShaftLayers ? 3 * int(arguments.x) : 0;
  for (int i = 1; i <= first + 3 * DRAW_BUFFERS; ++i) knots[i] = marchTo(float(i));
  // With no fog before the march, the share at its start is that of its first steps.
  knots[0] = depthAt(0.0) <= light.fogShape.y ? knots[1] : 0.0;
#define KNOT(i, j) knots[first + 3 * i + j]
#define STORE(i) layers[i] = vec4(KNOT(i, 0), KNOT(i, 1), KNOT(i, 2), KNOT(i, 3));
  STORE(0) STORE(1) STORE(2) STORE(3)
#if DRAW_BUFFERS > 4
  STORE(4) STORE(5) STORE(6) STORE(7)
#endif
}
