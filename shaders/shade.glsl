// What a pixel of any surface comes out as: lit and fogged, or one of the debug views.
#include "color.glsl"
#include "fog.glsl"
#include "lights.glsl"
#include "sun.glsl"
#if CUTAWAYS > 0
#include "cutaway.glsl"
#endif
#ifdef DECALS
#include "decals.glsl"
#endif
#ifdef TELLS
#include "tell.glsl"
#endif

// Painted art takes all of the sun that is not in shadow, from any side.
float sunFacing(Receiver receiver) {
  float cosine = -dot(receiver.normal, light.sunZ.xyz);
  bool behind = !receiver.isCard && dot(receiver.outwards, light.sunZ.xyz) >= 0.0;
  return receiver.isPainted ? 1.0 : behind ? 0.0 : max(cosine, 0.0);
}

vec3 lightAt(Receiver receiver) {
  vec3 sum = light.ambient.rgb;
#ifdef SUN
  vec3 served;
  sum += light.sunColor.rgb * (sunFacing(receiver) * sunVisibility(receiver, served));
#endif
#ifdef LIGHTS
  sum += lampLight(receiver);
#endif
#ifdef MOTES
  vec3 inSun = light.ambient.rgb + light.sunColor.rgb;
  if (receiver.isDimmed) sum = min((sum + 1e-6) / (inSun + 1e-6), 1.0);
#endif
  return sum;
}

// `albedo` and the result are straight colours in the scene's blending. See fogged for `hides`.
vec3 shade(vec3 albedo, vec3 emission, Receiver receiver, float hides) {
  float depth = dot(receiver.position, light.viewAxis.xyz);
  vec3 served;
#if defined(SHOW_DEPTH)
  float far = (depth - light.seenDepths.x) / max(light.seenDepths.y - light.seenDepths.x, 1e-6);
  return vec3(mix(1.0, 0.1, clamp(far, 0.0, 1.0)));
#elif defined(SHOW_NORMAL)
  return 0.5 + 0.5 * receiver.normal;
#elif defined(SHOW_SHADOW) && defined(SUN)
  return vec3(sunFacing(receiver) > 0.0 ? sunVisibility(receiver, served) : 0.0);
#elif defined(SHOW_SHADOW)
  return vec3(1.0);
#elif defined(SHOW_CASCADES)
  // As much of the fog before it as the last cascade served, so much of that one's colour.
  sunVisibility(receiver, served);
  float fellThrough = shadedShare(rayThrough(receiver.position, depth), depth);
  return mix(served, colorOfCascade(float(max(CASCADES - 1, 0))), fellThrough);
#else
#ifdef DECALS
  vec4 glow = paintDecals(albedo, receiver);
#endif
#ifdef GAMMA
  vec3 color = linearFromSrgb(albedo);
#else
  vec3 color = albedo;
#endif
#ifdef LIT
  color = receiver.isLit ? color * lightAt(receiver) : color;
#endif
  color += emission;
#if defined(DECALS) && defined(GAMMA)
  color = mix(color, linearFromSrgb(glow.rgb / max(glow.a, 1e-6)), glow.a);
#elif defined(DECALS)
  color = color * (1.0 - glow.a) + glow.rgb;
#endif
#ifdef FOG
  color = fogged(color, receiver.position, hides);
#endif
#ifdef BRIGHT
  color = min(color, 1024.0);
#else
  color = min(color, 1.0);
#endif
#ifdef GAMMA
  color = srgbFromLinear(color);
#endif
  return color;
#endif
}

// What each covering of a pixel adds in the overdraw view.
const vec4 kOverdrawStep = vec4(48.0, 16.0, 6.0, 0.0) / 255.0;
