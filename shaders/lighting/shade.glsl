// Gives a pixel of any surface its colour: lit and fogged, or as one of the debug views shows it.
#include "common/color.glsl"
// A file is included only where it is first named, so one that two optional parts need comes before both.
#include "lighting/brdf.glsl"
#include "lighting/light_table.glsl"
#include "lighting/cutaway.glsl"
#include "lighting/fog.glsl"
#include "lighting/id_output.glsl"
#include "lighting/indirect.glsl"
#include "lighting/sun.glsl"
#if defined(LIGHTS) || defined(SCATTER)
#include "lighting/lights.glsl"
#endif
#ifdef SCATTER
#include "lighting/scatter.glsl"
#endif
#ifdef FOG_OF_WAR
#include "lighting/fog_of_war.glsl"
#endif
#ifdef DECALS
#include "lighting/decals.glsl"
#endif

#ifndef KNOWN_SUNLIT
#define KNOWN_SUNLIT false  // A drawable may know of pixels that no shadow of the sun reaches.
#endif

// Painted art takes all of the sun that is not in shadow, from any side.
float sunFacing(Receiver receiver) {
  float cosine = -dot(receiver.normal, sunRows.sunZ.xyz);
  bool behind = !receiver.isCard && dot(receiver.outwards, sunRows.sunZ.xyz) >= 0.0;
  return receiver.isPainted ? 1.0 : behind ? 0.0 : max(cosine, 0.0);
}

// Returns the light of the sun and the lamps that diffuses, and adds up their highlights.
vec3 directLight(Receiver receiver) {
  vec3 sum = vec3(0.0);
  if (WITH_SUN) {
    vec3 served;
    float facing = sunFacing(receiver);
    float visibility = 1.0;
    if (facing > 0.0 && receiver.takesShadows && !KNOWN_SUNLIT) visibility = sunVisibility(receiver, served);
    if (hasPbr(receiver) && facing > 0.0) facing *= addHighlight(receiver, -sunRows.sunZ.xyz, sunRows.sunColor.rgb * visibility);
    sum = sunRows.sunColor.rgb * (facing * visibility);
  }
#ifdef LIGHTS
  if (WITH_LIGHTS) sum += lampLight(receiver);
#endif
  return sum;
}

vec3 litColor(vec3 albedo, Receiver receiver) {
  vec3 sum = indirectLight(receiver) + directLight(receiver);
#ifdef POINTS
  vec3 inSun = openLightOn(receiver.normal) + sunRows.sunColor.rgb;
  if (receiver.isDimmed) sum = min((sum + 1e-6) / (inSun + 1e-6), 1.0);
#endif
  if (!hasPbr(receiver)) return albedo * sum;
  float metalness = receiver.pbr.y;
  return albedo * sum * (1.0 - metalness) + mix(vec3(0.04), albedo, metalness) * tintedSheen + whiteSheen;
}

// The fog of war goes by `standing`, which differs from the point for a card. See fogged() for `hides`.
vec3 inFog(vec3 color, vec3 point, vec3 standing, float hides) {
  if (WITH_FOG) color = fogged(color, point, hides);
#ifdef SCATTER
  if (WITH_SCATTER && hides > 0.0) color += scatteredLight(point) * hides;
#endif
#ifdef FOG_OF_WAR
  if (WITH_FOG_OF_WAR) color = veiled(color, standing, hides);
#endif
  return color;
}

// Returns linear light as the target stores it.
vec3 finished(vec3 color) {
  color = min(color, WITH_HDR ? 1024.0 : 1.0);
  return WITH_GAMMA ? srgbFromLinear(color) : color;
}

// Each thing that covers a pixel adds this in the overdraw view.
const vec4 kOverdrawStep = vec4(48.0, 16.0, 6.0, 0.0) / 255.0;

// `albedo` and the result are in the scene's blending, and are not premultiplied. See fogged() for `hides`.
vec3 shade(vec3 albedo, vec3 emission, Receiver receiver, float hides) {
  float depth = dot(receiver.position, sunRows.viewAxis.xyz);
  vec3 served;
#if defined(SHOW_DEPTH)
  float far = (depth - light.seenDepths.x) / max(light.seenDepths.y - light.seenDepths.x, 1e-6);
  return vec3(mix(1.0, 0.1, clamp(far, 0.0, 1.0)));
#elif defined(SHOW_NORMAL)
  return 0.5 + 0.5 * receiver.normal;
#elif defined(SHOW_SHADOW)
  return vec3(!WITH_SUN ? 1.0 : sunFacing(receiver) > 0.0 ? sunVisibility(receiver, served) : 0.0);
#elif defined(SHOW_CASCADES)
  // The pixel takes the last cascade's colour by the share of the fog before it which that cascade served.
  sunVisibility(receiver, served);
  float fellThrough = shadedShare(rayThrough(receiver.position, depth), depth);
  return mix(served, colorOfCascade(float(max(CASCADES - 1, 0))), fellThrough);
#else
  vec4 glow = vec4(0.0);
#ifdef DECALS
  if (WITH_DECALS) glow = paintDecals(albedo, receiver);
#endif
  vec3 color = WITH_GAMMA ? linearFromSrgb(albedo) : albedo;
  if (WITH_LIT) color = receiver.isLit ? litColor(color, receiver) : color;
  color += emission;
  if (WITH_DECALS) {
    color = WITH_GAMMA ? mix(color, linearFromSrgb(glow.rgb / max(glow.a, 1e-6)), glow.a)
                       : color * (1.0 - glow.a) + glow.rgb;
  }
  return finished(inFog(color, receiver.position, receiver.isCard ? receiver.standing : receiver.position, hides));
#endif
}
