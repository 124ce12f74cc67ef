// A pixel of a sprite or tile. The solid pass keeps the opaque texels; the translucent pass keeps the rest.
#define VARYING in
#include "quad_varyings.glsl"
#include "quad_texel.glsl"
#include "shade.glsl"

layout(location = 0) out vec4 color;

#ifdef SHADES
vec3 shaded(vec3 albedo, Texel texel) {
#ifdef PERSPECTIVE
  vec3 position = vPosition.xyz / vPosition.w;
#else
  vec3 position = vPosition.xyz;
#endif
  vec3 normal = vNormal;
  vec3 emission = vec3(0.0);
#ifdef MAPS
  vec3 mapped = mat3(vMapRight.xyz, vMapUp.xyz, vNormal) * normalFromTexel(texel.normal);
  if (vMapRight.w != 0.0) normal = normalize(mapped + 1e-6 * vNormal);
  if (vMapUp.w != 0.0) emission = texel.emission;
#endif
  vec3 standing = vec3(vStanding.xy, max(vStanding.z, vOwn.z));
  bvec4 takes = bvec4(vTakes);
  Receiver receiver = Receiver(position, normal, vNormal, vNormal, takes.x, takes.y, takes.z,
                               takes.w, standing, vOwn.xy, vToOwn, vOwn.w);
  return shade(albedo, emission, receiver, float(vTint.a > 0.0));
}
#endif

void main() {
#ifdef SHOW_OVERDRAW
  color = kOverdrawStep;
#else
  Texel texel;
  if (!findTexel(texel)) discard;
  vec3 albedo = texel.color.rgb * vTint.rgb;
#ifdef SHADES
  albedo = shaded(albedo, texel);
#endif
#ifdef TRANSLUCENT
  color = vec4(albedo * abs(vTint.a), max(vTint.a, 0.0)) * texel.color.a;
#else
  color = vec4(albedo, 1.0);
#endif
#endif
}
