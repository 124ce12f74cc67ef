// Colours a pixel of a sprite, tile, art mesh, particle or splat. The opaque pass keeps the opaque texels of art, and
// the translucent pass keeps all the rest.
#define VARYING in
#include "drawables/quads/quad_varyings.glsl"
#include "drawables/quads/quad_texel.glsl"
#include "lighting/lighting_flags.glsl"
#include "order/clip_planes.glsl"
#ifdef SHADES
#include "lighting/shade.glsl"
#include "lighting/surface_effect.glsl"
#include "order/immersion.glsl"
#elif defined(SOFT_PARTICLES)
uniform sampler2DArray sceneDepth;
#endif
#ifdef POINTS
#include "drawables/points/point_texel.glsl"
#else
bool isPoint() { return false; }
#endif
#ifdef DEPTH_ART
#include "drawables/art_meshes/depth_texel.glsl"
Relief relief = Relief(0.0, vec2(0.0), 0.0);
#endif

layout(location = 0) out vec4 color;

#ifdef SHADES
Receiver receiverOf(Texel texel, out vec3 emission) {
  vec3 position = WITH_PERSPECTIVE ? vPosition.xyz / vPosition.w : vPosition.xyz;
  vec3 normal = vNormal;
  emission = vec3(0.0);
  vec3 toOwn = vToOwn;
#ifdef PARTICLES
  vec3 bulge = isKind(kParticleKind) ? toOwn : vec3(0.0);
  toOwn -= bulge;
  normal = normalize(normal * sqrt(max(1.0 - dot(bulge, bulge), 0.01)) + bulge);
#endif
  vec3 plane = vNormal;
  vec3 outwards = vNormal;
#ifdef MAPS
  mat3 mapAxes = mat3(vMapRight.xyz, vMapUp.xyz, vNormal);
#ifdef DEPTH_ART
  position += vNormal * relief.units;
  plane = normalize(cross(vMapRight.xyz + vNormal * relief.slope.x, vMapUp.xyz - vNormal * relief.slope.y));
  normal = plane = dot(plane, vNormal) < 0.0 ? -plane : plane;
  mapAxes = mat3(normalize(vMapRight.xyz), normalize(vMapUp.xyz), vNormal);
#endif
  vec3 mapped = mapAxes * normalFromTexel(texel.normal);
  if (WITH_NORMAL_MAPS && vMapRight.w != 0.0) normal = normalize(mapped + 1e-6 * vNormal);
  if (vMapUp.w != 0.0 && vLighting.x != 0.0) emission = texel.emission;
#endif
#ifdef DEPTH_ART
  outwards = normal;  // Its normal map holds its whole shape, as the normals of a mesh do.
#endif
  vec3 standing = vec3(vStanding.xy, max(vStanding.z, vOwn.z));
  bvec4 takes = bvec4(vLighting);
  return Receiver(position, normal, outwards, plane, takes.x, takes.y, takesShadows(vLighting.z), vLighting.y > 1.0,
                  takes.w, standing, vOwn.xy, toOwn, vOwn.w, pbrOf(WITH_PBR ? vLighting.x : 0.0, texel.pbr));
}
#endif

// In a pick the varying holds the thing's code instead.
vec4 tintOfTexels() { return WITH_PICK ? vec4(1.0) : vec4(vTint.rgb, 1.0); }

#ifdef EFFECT
vec4 colorAt(vec2 uv) {
  vec4 texels = texelsOfArt();
  vec4 texel = texelAt(floor(mix(texels.xy, texels.zw, uv)) + 0.5).color;
  return uv == clamp(uv, 0.0, 1.0) ? texel * tintOfTexels() : vec4(0.0);
}

// Returns whether the current pass draws what it makes of the pixel.
bool isDrawnAfterEffect(inout vec4 albedo, inout vec3 emission, inout Receiver receiver) {
  vec4 texels = texelsOfArt();
  vec2 texel = 1.0 / (texels.zw - texels.xy);
  vec2 lattice = latticeAt(gl_FragCoord.xy);
  vec2 uv = ((lattice - 0.5) * latticeSign() + vAtlas.xy - texels.xy) * texel;
  applyEffect(albedo, emission, receiver, uv, texel);
  return isInPass(albedo.a);
}
#endif

void main() {
  float depth = gl_FragCoord.z;
#ifdef DEPTH_ART
  relief = findRelief();
  depth = relief.depth;
#endif
#ifdef SHOW_OVERDRAW
  if (isClipped()) discard;
  color = kOverdrawStep;
#else
#ifdef SHADES
  measureDepth(depth);
#endif
  coverAllSamples();
  Texel texel;
  float leastPicked = 0.5;  // A pixel with less alpha is not picked.
#ifdef POINTS
  bool drawn = findPointTexel(texel, leastPicked);
#else
  bool drawn = findTexel(texel);
#endif
  drawn = drawn && !isClipped();
#ifndef EFFECT
  if (!drawn) discard;  // An effect's textures need the pixels beside this one, so there it comes later.
#endif
  vec4 albedo = texel.color * tintOfTexels();

#ifdef SHADES
  vec3 emission;
  Receiver receiver = receiverOf(texel, emission);
#ifdef EFFECT
  if (!isDrawnAfterEffect(albedo, emission, receiver) || !drawn) discard;
#endif
  if (isPeeledAway() || (cutsAway(vLighting.z) && isCutAway(receiver, false))) discard;
  if (outputsIds()) {
    if (albedo.a * solidityOf(vTint.a) < leastPicked) discard;
    color = idOf(round(vTint.rg), receiver);
    return;
  }
  if (measuresImmersion()) {
    // Neither mist nor a flat painted shadow raises foam.
    color = immersionOf(receiver, albedo.a * coverage * vTint.a, !isPoint() && (receiver.isCard || vNormal.z < 0.99));
    return;
  }
  albedo.rgb = shade(albedo.rgb, emission, receiver, float(vTint.a > 0.0));
#endif
  color = WITH_TRANSLUCENT ? vec4(albedo.rgb * abs(vTint.a), max(vTint.a, 0.0)) * (albedo.a * coverage)
                           : vec4(albedo.rgb, coverage);
#endif
}
