// A pixel of a brush or mesh.
#ifdef EFFECT
#include "effect.glsl"
#endif
#include "frame.glsl"
#include "material.glsl"
#include "shade.glsl"
#include "takes.glsl"

#define VARYING in
#include "body_varyings.glsl"

uniform sampler2D colorTexture;
uniform sampler2D normalTexture;
uniform sampler2D emissiveTexture;
layout(location = 0) out vec4 color;

vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }

// The map's axes are found from how the texture lies across the pixel, so a mesh needs no tangents.
vec3 mapped(vec3 normal) {
  vec3 acrossX = cross(dFdy(vPosition), normal);
  vec3 acrossY = cross(normal, dFdx(vPosition));
  float hand = dot(dFdx(vPosition), acrossX) < 0.0 ? -1.0 : 1.0;
#ifndef BRUSH
  hand = gl_FrontFacing ? hand : -hand;  // from behind, a bump is a dent
#endif
  vec2 uv = mappedUv(vUv, kNormalMapping);
  vec3 right = unit(acrossX * dFdx(uv.x) + acrossY * dFdy(uv.x)) * hand * normalStrength();
  vec3 down = unit(acrossX * dFdx(uv.y) + acrossY * dFdy(uv.y)) * hand * normalStrength();
  return unit(mat3(right, -down, normal) * normalFromTexel(texture(normalTexture, uv).rgb));
}

Receiver receiverHere() {
#ifdef BRUSH
  vec3 normal = vNormal;
  vec3 plane = normal;
#else
  vec3 normal = unit(gl_FrontFacing ? vNormal : -vNormal);
  vec3 plane = unit(cross(dFdx(vPosition), dFdy(vPosition)));
  plane = dot(plane, normal) < 0.0 ? -plane : plane;
#endif
  vec3 smoothed = normal;
#ifdef NORMAL_MAPS
  normal = mapped(normal);
#endif
  bvec3 takes = bvec3(vTakes.xyz);
  return Receiver(vPosition, normal, smoothed, plane, takes.x, takes.y, takesShadows(vTakes.z), vTakes.y > 1.0,
                  false, vPosition, vec2(0.0), vec3(0.0), 0.0);
}

vec4 colorAt(vec2 uv) {
#ifdef TEXTURED
  return vColor * texture(colorTexture, mappedUv(uv, kColorMapping));
#else
  return vColor;
#endif
}

#ifdef EFFECT
void applyEffect(inout vec4 albedo, inout vec3 emission, inout Receiver receiver) {
  vec2 texel = vec2(1.0);
#ifdef TEXTURED
  texel /= vec2(textureSize(colorTexture, 0));
#endif
  Pixel pixel = Pixel(albedo, receiver.normal, emission, receiver.position + frame.originHigh.xyz, vUv, texel);
  effect(pixel);
  albedo = vec4(max(pixel.color.rgb, 0.0), clamp(pixel.color.a, 0.0, 1.0));
  emission = pixel.emission;
  receiver.normal = normalize(pixel.normal);
}
#endif

void main() {
  vec4 albedo = colorAt(vUv);
#ifdef SHADES
  Receiver receiver = receiverHere();
  vec3 emission = vec3(0.0);
#ifdef EMISSIVE_MAPS
  emission = texture(emissiveTexture, mappedUv(vUv, kEmissiveMapping)).rgb * emissionFactor() * vTakes.x;
#endif
#ifdef EFFECT
  applyEffect(albedo, emission, receiver);
#endif
#endif

  float alpha = 1.0;
#if defined(BLENDED)
  alpha = albedo.a;
#elif defined(CUTOUT) && SAMPLES > 0
  alpha = clamp((albedo.a - alphaCutoff()) / max(fwidth(albedo.a), 1e-4) + 0.5, 0.0, 1.0);  // an edge one pixel wide
#elif defined(CUTOUT) && !defined(SHOW_OVERDRAW)
  if (albedo.a < alphaCutoff()) discard;
#endif
#if CUTAWAYS > 0
  if (vTakes.z > 1.5 && isCutAway(receiver)) discard;
#endif
#if defined(SHADES) && !defined(TELLS)
  albedo.rgb = shade(albedo.rgb, emission, receiver, float(vTakes.w >= 0.0));
#endif

#if defined(SHOW_OVERDRAW)
  color = kOverdrawStep;
#elif defined(TELLS)
#ifdef TRANSLUCENT
  if (alpha * vTakes.w < 0.5) discard;
#endif
  color = told(vTakes.xy, receiver);
#elif defined(TRANSLUCENT)
  color = vec4(albedo.rgb * abs(vTakes.w), max(vTakes.w, 0.0)) * alpha;
#else
  color = vec4(albedo.rgb, alpha);
#endif
}
