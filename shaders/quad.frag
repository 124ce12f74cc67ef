// A pixel of a sprite, tile, particle or splat. The solid pass keeps the opaque texels of art; the translucent pass
// keeps all the rest.
#ifdef EFFECT
#include "effect.glsl"
#endif
#define VARYING in
#include "quad_varyings.glsl"
#include "quad_texel.glsl"
#include "shade.glsl"
#include "takes.glsl"

layout(location = 0) out vec4 color;

#ifdef SHADES
Receiver receiverOf(Texel texel, out vec3 emission) {
#ifdef PERSPECTIVE
  vec3 position = vPosition.xyz / vPosition.w;
#else
  vec3 position = vPosition.xyz;
#endif
  vec3 normal = vNormal;
  emission = vec3(0.0);
  vec3 toOwn = vToOwn;
#ifdef PARTICLES
  vec3 bulge = abs(vMote.w - 1.0) < 0.5 ? toOwn : vec3(0.0);
  toOwn -= bulge;
  normal = normalize(normal * sqrt(max(1.0 - dot(bulge, bulge), 0.01)) + bulge);
#endif
#ifdef MAPS
  vec3 mapped = mat3(vMapRight.xyz, vMapUp.xyz, vNormal) * normalFromTexel(texel.normal);
  if (vMapRight.w != 0.0) normal = normalize(mapped + 1e-6 * vNormal);
  if (vMapUp.w != 0.0 && vTakes.x != 0.0) emission = texel.emission;
#endif
  vec3 standing = vec3(vStanding.xy, max(vStanding.z, vOwn.z));
  bvec4 takes = bvec4(vTakes);
  return Receiver(position, normal, vNormal, vNormal, takes.x, takes.y, takesShadows(vTakes.z), vTakes.y > 1.0,
                  takes.w, standing, vOwn.xy, toOwn, vOwn.w);
}
#endif

#ifdef EFFECT
vec4 colorAt(vec2 uv) {
  vec4 texels = texelsOfArt();
  vec4 texel = texelAt(floor(mix(texels.xy, texels.zw, uv)) + 0.5).color;
  return uv == clamp(uv, 0.0, 1.0) ? texel * vec4(vTint.rgb, 1.0) : vec4(0.0);
}

// Returns whether the current pass draws what it makes of the pixel.
bool applyEffect(inout vec4 albedo, inout vec3 emission, inout Receiver receiver) {
  vec4 texels = texelsOfArt();
  vec2 texel = 1.0 / (texels.zw - texels.xy);
  vec2 lattice = latticeAt(gl_FragCoord.xy);
  vec2 uv = ((lattice - 0.5) * vOrigin.zw + vAtlas.xy - texels.xy) * texel;
  Pixel pixel = Pixel(albedo, receiver.normal, emission, receiver.position + frame.originHigh.xyz, uv, texel);
  effect(pixel);
  albedo = vec4(max(pixel.color.rgb, 0.0), clamp(pixel.color.a, 0.0, 1.0));
  emission = pixel.emission;
  receiver.normal = normalize(pixel.normal);
  return isInPass(albedo.a);
}
#endif

#ifdef SOFT
uniform sampler2DArray sceneDepth;

// vSoft has where the layer ends in the depth buffer, the depth there, the depth to a unit of the buffer, and 1 / the
// softness. Under perspective those depths are inverse, and the last is negative.
float softShare() {
  float past = texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, 0), 0).r - vSoft.x;
  float depth = vSoft.y + vSoft.z * past;
  float gap = (vSoft.w < 0.0 ? 1.0 / depth : depth) - vMote.z;
  return past >= 0.0 || vSoft.w == 0.0 ? 1.0 : clamp(gap * abs(vSoft.w), 0.0, 1.0);
}
#endif

bool findAnyTexel(out Texel texel) {
#if defined(SPLATS) && !defined(ART) && !defined(PARTICLES)
  bool drawn = false;
  bool isSplat = true;
#elif defined(SPLATS)
  bool drawn = findTexel(texel);
  bool isSplat = vMote.w > 1.5;
#else
  bool drawn = findTexel(texel);
#endif
#ifdef SPLATS
  if (isSplat) {
    float squared = dot(vMote.xy, vMote.xy);
    texel = Texel(vec4(1.0, 1.0, 1.0, exp(-0.5 * squared)), vec3(0.0), vec3(0.0));
    drawn = squared < vMote.z;
#if SAMPLES > 0
    gl_SampleMask[0] = -1;
#endif
  }
#endif
#ifdef SOFT
  texel.color.a *= softShare();
#endif
  return drawn;
}

void main() {
#ifdef SHOW_OVERDRAW
  color = kOverdrawStep;
#else
  Texel texel;
  bool drawn = findAnyTexel(texel);
#ifndef EFFECT
  if (!drawn) discard;  // an effect's textures need the pixels beside this one, so there it comes later
#endif
  vec4 albedo = texel.color * vec4(vTint.rgb, 1.0);
#ifdef SHADES
  vec3 emission;
  Receiver receiver = receiverOf(texel, emission);
#endif
#ifdef EFFECT
  if (!applyEffect(albedo, emission, receiver) || !drawn) discard;
#endif
#if CUTAWAYS > 0
  if (vTakes.z > 1.5 && isCutAway(receiver)) discard;
#endif

#ifdef TELLS
  float least = 0.5;
#ifdef SPLATS
  if (vMote.w > 1.5) least = 0.25;
#endif
  if (albedo.a * vTint.a < least) discard;
  color = told(vTint.rg, receiver);
#else
#ifdef SHADES
  albedo.rgb = shade(albedo.rgb, emission, receiver, float(vTint.a > 0.0));
#endif
#ifdef TRANSLUCENT
  color = vec4(albedo.rgb * abs(vTint.a), max(vTint.a, 0.0)) * albedo.a;
#else
  color = vec4(albedo.rgb, 1.0);
#endif
#endif
#endif
}
