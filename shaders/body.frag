// A pixel of a brush or mesh.
#include "material.glsl"
#include "shade.glsl"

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
  return Receiver(vPosition, normal, smoothed, plane, takes.x, takes.y, takes.z, vTakes.y > 1.0,
                  false, vPosition, vec2(0.0), vec3(0.0), 0.0);
}

void main() {
  vec4 albedo = vColor;
#ifdef TEXTURED
  albedo *= texture(colorTexture, mappedUv(vUv, kColorMapping));
#endif
#ifdef SHADES
  vec3 emission = vec3(0.0);
#ifdef EMISSIVE_MAPS
  emission = texture(emissiveTexture, mappedUv(vUv, kEmissiveMapping)).rgb * emissionFactor();
#endif
  albedo.rgb = shade(albedo.rgb, emission, receiverHere(), float(vTakes.w >= 0.0));
#endif

  float alpha = 1.0;
#if defined(BLENDED)
  alpha = albedo.a;
#elif defined(CUTOUT) && SAMPLES > 0
  alpha = clamp((albedo.a - alphaCutoff()) / max(fwidth(albedo.a), 1e-4) + 0.5, 0.0, 1.0);  // an edge one pixel wide
#elif defined(CUTOUT) && !defined(SHOW_OVERDRAW)
  if (albedo.a < alphaCutoff()) discard;
#endif

#if defined(SHOW_OVERDRAW)
  color = kOverdrawStep;
#elif defined(TRANSLUCENT)
  color = vec4(albedo.rgb * abs(vTakes.w), max(vTakes.w, 0.0)) * alpha;
#else
  color = vec4(albedo.rgb, alpha);
#endif
}
