// Lets light through where art is less than half opaque.
#include "assets/atlas_page.glsl"
#include "lighting/caster_depth.glsl"

in vec2 vTexel;
flat in vec4 vClamp;
#ifdef ART_MESH
in vec2 vPageAlpha;
#else
flat in vec2 vPageAlpha;
#endif

#ifdef MESHED
uniform sampler2DArray depthAtlas;
in float vValue;
flat in vec3 vSlopeReach;

// See drawables/art_meshes/depth_planes.hpp.
bool isOffPlane() {
  vec2 bytes = pageTexelUnder(depthAtlas, vTexel, vClamp, vPageAlpha.x).rg;
  float plane = vValue + dot(vSlopeReach.xy, 0.5 - fract(vTexel));
  return vSlopeReach.z > 0.0 && abs((bytes.r * 256.0 + bytes.g) / 257.0 - plane) > vSlopeReach.z;
}
#endif

void main() {
#ifdef MESHED
  if (isOffPlane()) discard;
#endif
  float alpha = pageTexelUnder(atlas, vTexel, vClamp, vPageAlpha.x).a;
  if (vPageAlpha.y < 0.0 ? dot(vTexel, vTexel) > 1.0 : alpha < vPageAlpha.y) discard;
  writeCasterDepth();
}
