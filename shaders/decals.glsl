// The decals on a pixel, from the table of plan/decal_bins.hpp.
#include "atlas_page.glsl"
#include "receiver.glsl"

uniform usamplerBuffer decals;

const int kDecalBinShift = 5;

vec4 decalRow(int row) { return uintBitsToFloat(texelFetch(decals, row)); }

// Paints `albedo`, and returns what glows over it, premultiplied.
vec4 paintDecals(inout vec3 albedo, Receiver receiver) {
  ivec2 square = ivec2(gl_FragCoord.xy) >> kDecalBinShift;
  ivec2 entries = ivec2(texelFetch(decals, 1 + square.y * int(texelFetch(decals, 0).x) + square.x).xy);
  vec4 glow = vec4(0.0);
  for (int at = entries.x, end = receiver.isCard || receiver.outwards.z < 0.4 ? 0 : entries.y; at < end; ++at) {
    int row = int(texelFetch(decals, at).x);
    vec4 place = decalRow(row);
    vec4 middle = decalRow(row + 2);
    vec3 offset = receiver.position - place.xyz;
    vec2 texel = middle.xy + offset.xy * mat2(decalRow(row + 1));
    vec4 paint = pageTexel(atlas, texel, decalRow(row + 3), middle.z) * decalRow(row + 4);
    paint.a *= float(abs(offset.z) <= place.w + 1e-3);
    albedo = mix(albedo, paint.rgb, paint.a);
    glow = mix(glow, vec4(paint.rgb, 1.0) * middle.w, paint.a);
  }
  return glow;
}
