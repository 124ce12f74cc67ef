// The decals on a pixel, from the table of plan/decal_bins.hpp.
#include "assets/atlas_page.glsl"
#include "lighting/light_table.glsl"
#include "lighting/receiver.glsl"

uvec4 decalRow(int row) { return lightTableRow(int(light.tableRows.z) + row); }
READ_DecalRecord(loadDecal, decalRow)

// Paints `albedo`, and returns what glows over it, premultiplied.
vec4 paintDecals(inout vec3 albedo, Receiver receiver) {
  ivec2 square = ivec2(gl_FragCoord.xy) >> kDecalBinShift;
  ivec2 entries = ivec2(decalRow(1 + square.y * int(decalRow(0).x) + square.x).xy);
  vec4 glow = vec4(0.0);
  for (int at = entries.x, end = receiver.isCard || receiver.outwards.z < 0.4 ? 0 : entries.y; at < end; ++at) {
    DecalRecord decal = loadDecal(int(decalRow(at).x));
    vec3 offset = receiver.position - decal.position;
    vec2 texel = decal.middle + offset.xy * mat2(decal.texelAxes);
    vec4 paint = pageTexelUnder(atlas, texel, decal.limits, decal.page) * decal.color;
    paint.a *= float(abs(offset.z) <= decal.reach + 1e-3);
    albedo = mix(albedo, paint.rgb, paint.a);
    glow = mix(glow, vec4(paint.rgb, 1.0) * decal.glows, paint.a);
  }
  return glow;
}
