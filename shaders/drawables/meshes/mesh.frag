// Colours a pixel of a brush or mesh.
#include "assets/material.glsl"
#include "common/frame.glsl"
#include "drawables/meshes/sunlit_options.glsl"
#include "generated/meshes.glsl"
#include "lighting/light_block.glsl"
#include "lighting/lighting_flags.glsl"
#define VARYING in
#include "drawables/meshes/sunlit.glsl"
#ifdef SHADES
#include "lighting/shade.glsl"
#include "lighting/surface_effect.glsl"
#include "order/immersion.glsl"
#endif

#include "drawables/meshes/mesh_varyings.glsl"
#include "order/clip_planes.glsl"

uniform sampler2D colorTexture;
uniform sampler2D normalTexture;
uniform sampler2D emissiveTexture;
uniform sampler2D pbrTexture;
layout(location = 0) out vec4 color;

vec4 texelOf(sampler2D map, vec2 uv) { return texture(map, uv, loadMaterial(0).mipBias); }

vec4 colorAt(vec2 uv) {
  return WITH_TEXTURED ? vColor * texelOf(colorTexture, mappedUv(uv, loadMaterial(0).colorMapping)) : vColor;
}

#ifdef DISCARDS
// A mipmap's alpha is a mean, and cutting that off would thin a fence away or close its holes. So a shrunk cut-out is
// tested on level 0, as its shadow is. This returns the share of the pixel that stays, or -1 if it is not shrunk.
float shrunkCoverage() {
  vec2 uv = mappedUv(vUv, loadMaterial(0).colorMapping);
  mat2 perPixel = mat2(dFdx(uv), dFdy(uv));
  vec2 size = vec2(textureSize(colorTexture, 0));
  float texels = max(length(perPixel[0] * size), length(perPixel[1] * size));
  if (texels * exp2(loadMaterial(0).mipBias) < 1.01) return -1.0;
  int taps = WITH_MSAA ? 4 : 1;
  float covered = 0.0;
  vec2 offset = WITH_MSAA ? vec2(0.125, 0.375) : vec2(0.0);
  for (int i = 0; i < taps; ++i, offset = vec2(-offset.y, offset.x))
    covered += step(loadMaterial(0).cutoff, vColor.a * textureLod(colorTexture, uv + perPixel * offset, 0.0).a);
  return covered / float(taps);
}
#endif

#ifdef SHADES
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }

// The map's axes are found from how the texture lies across the pixel, so a mesh needs no tangents.
vec3 mapped(vec3 normal) {
  vec3 acrossX = cross(dFdy(vPosition), normal);
  vec3 acrossY = cross(normal, dFdx(vPosition));
  float hand = dot(dFdx(vPosition), acrossX) < 0.0 ? -1.0 : 1.0;
  if (!WITH_BRUSH && !gl_FrontFacing) hand = -hand;  // From behind, a bump is a dent.
  vec2 uv = mappedUv(vUv, loadMaterial(0).normalMapping);
  vec3 right = unit(acrossX * dFdx(uv.x) + acrossY * dFdy(uv.x)) * hand * loadMaterial(0).normalStrength;
  vec3 down = unit(acrossX * dFdx(uv.y) + acrossY * dFdy(uv.y)) * hand * loadMaterial(0).normalStrength;
  return unit(mat3(right, -down, normal) * normalFromTexel(texelOf(normalTexture, uv).rgb));
}

Receiver receiverHere() {
  vec3 smoothed = vNormal;
  vec3 plane = vNormal;
  if (!WITH_BRUSH) {
    smoothed = unit(gl_FrontFacing ? vNormal : -vNormal);
    plane = unit(cross(dFdx(vPosition), dFdy(vPosition)));
    // A skin with no normals of its own takes those of its triangles, on the side that is seen.
    bool isFaceted = WITH_SKINNED && (arguments.z & kFacetedSkin) != 0u;
    plane = dot(plane, isFaceted ? toViewerFrom(vPosition) : smoothed) < 0.0 ? -plane : plane;
    if (isFaceted) smoothed = plane;
  }
  Receiver receiver = plainReceiver(vPosition, smoothed);
  if (WITH_NORMAL_MAPS) receiver.normal = mapped(smoothed);
  receiver.plane = plane;
  receiver.isLit = vLighting.x != 0.0;
  receiver.isPainted = vLighting.y != 0.0;
  receiver.isDimmed = vLighting.y > 1.0;
  receiver.takesShadows = takesShadows(vLighting.z);
#ifdef MASKED
  receiver.isLit = receiver.takesShadows = true;  // Other faces are not masked.
#endif
  if (WITH_PBR) receiver.pbr = vec3(loadMaterial(0).roughness, loadMaterial(0).metalness, 1.0);
  if (WITH_PBR_MAPS) receiver.pbr *= texelOf(pbrTexture, mappedUv(vUv, loadMaterial(0).pbrMapping)).gbr;
  return receiver;
}

vec3 emissionHere() {
  if (!WITH_EMISSIVE_MAPS) return vec3(0.0);
  vec2 uv = mappedUv(vUv, loadMaterial(0).emissiveMapping);
  return texelOf(emissiveTexture, uv).rgb * loadMaterial(0).emission * vLighting.x;
}
#endif

void main() {
#ifdef SHOW_OVERDRAW
  if (isClipped()) discard;
  color = kOverdrawStep;
#else
#ifdef SHADES
  measureDepth(gl_FragCoord.z);
#endif
  vec4 albedo = colorAt(vUv);
#ifdef SHADES
  Receiver receiver = receiverHere();
  vec3 emission = emissionHere();
#endif
#ifdef EFFECT
  applyEffect(albedo, emission, receiver, vUv, WITH_TEXTURED ? 1.0 / vec2(textureSize(colorTexture, 0)) : vec2(1.0));
#endif

  float alpha = WITH_BLENDED ? albedo.a : 1.0;
#ifdef DISCARDS
  float overCutoff = albedo.a - loadMaterial(0).cutoff;
  float shrunk = -1.0;
#ifndef EFFECT
  if (WITH_CUTOUT && WITH_TEXTURED) shrunk = shrunkCoverage();
#endif
  if (WITH_CUTOUT && WITH_MSAA) {
    alpha = clamp(overCutoff / max(fwidth(albedo.a), 1e-4) + 0.5, 0.0, 1.0);  // The edge is one pixel wide.
    if (shrunk >= 0.0) alpha = shrunk;
#ifdef NO_SAMPLE_MASKS
    if (light.background.a < 1.0) alpha = step(0.5, alpha);  // See findTexel() in quads/quad_texel.glsl.
#endif
  } else if (WITH_CUTOUT && (shrunk < 0.0 ? overCutoff < 0.0 : shrunk == 0.0)) {
    discard;
  }
  if (isClipped()) discard;
#ifdef SHADES
  if (isPeeledAway() || (cutsAway(vLighting.z) && isCutAway(receiver, true))) discard;
  if (outputsIds()) {
    if (WITH_TRANSLUCENT && alpha * solidityOf(vLighting.w) < 0.5) discard;
    color = idOf(vLighting.xy, receiver);
    return;
  }
  if (measuresImmersion()) {
    color = immersionOf(receiver, alpha * vLighting.w, true);
    return;
  }
#endif
#endif
#ifdef SHADES
  albedo.rgb = shade(albedo.rgb, emission, receiver, float(vLighting.w >= 0.0));
#endif
  color = WITH_TRANSLUCENT ? vec4(albedo.rgb * abs(vLighting.w), max(vLighting.w, 0.0)) * alpha : vec4(albedo.rgb, alpha);
#endif
}
