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

void main() {
  float alpha = pageTexelUnder(atlas, vTexel, vClamp, vPageAlpha.x).a;
  if (vPageAlpha.y < 0.0 ? dot(vTexel, vTexel) > 1.0 : alpha < vPageAlpha.y) discard;
  writeCasterDepth();
}
