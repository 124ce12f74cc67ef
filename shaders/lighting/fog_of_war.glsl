// Veils a pixel by the fog of war at its place. See plan/war_fog_rows.hpp for the table.
#include "lighting/light_table.glsl"

// Returns 0 where nothing was ever seen, a half where it is remembered, and 1 where it is visible.
float sightAt(vec3 point) {
  vec2 place = vec2(point.x, mix(point.y, point.z, light.warGrid.w)) * light.warGrid.z + light.warGrid.xy;
  place = clamp(place, vec2(0.0), light.warQuads.xy - 1e-3);
  int quad = int(place.y) * int(light.warQuads.x) + int(place.x);
  uvec4 row = lightTableRow(int(light.tableRows.w) + (quad >> 2));
  uvec2 pair = (quad & 2) == 0 ? row.xy : row.zw;
  vec4 cells = vec4((uvec4((quad & 1) == 0 ? pair.x : pair.y) >> uvec4(0u, 8u, 16u, 24u)) & 255u);
  vec2 share = smoothstep(0.5 - light.warQuads.z, 0.5 + light.warQuads.z, fract(place));
  vec2 column = mix(cells.xy, cells.zw, share.x);
  return mix(column.x, column.y, share.y) / 255.0;
}

// The shares are squared, so that an edge looks even once its light is encoded. See fogged() for `hides`.
vec3 veiled(vec3 color, vec3 point, float hides) {
  float sight = sightAt(point);
  vec2 shares = clamp(vec2(sight * 255.0 / 128.0, (sight * 255.0 - 128.0) / 127.0), 0.0, 1.0);
  shares *= shares;
  vec3 grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
  vec3 remembered = mix(grey, color, light.warRemembered.w) * light.warRemembered.rgb;
  return mix(light.warUnseen.rgb * hides, mix(remembered, color, shares.y), shares.x);
}
