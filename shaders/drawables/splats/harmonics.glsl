// The part of a splat's colour that depends on the way that it is seen. It reads PackedSplats::shRows.
#include "drawables/splats/splat.glsl"

SHARED_TABLE(table13, uvec4, harmonicRows)

vec4 signedBytes(uint word) { return vec4(ivec4(uvec4(word) << uvec4(24, 16, 8, 0)) >> 24); }

// `d` is the unit vector from the viewer, along the splats' own axes.
vec3 colorAlong(vec3 d, int firstRow, int degree) {
  uvec4 rows[3];
  for (int i = 0; i < 3; ++i) rows[i] = harmonicRows(degree > i ? firstRow + i : 0);
  vec4 b[12];
  for (int i = 0; i < 12; ++i) b[i] = signedBytes(rows[i / 4][i % 4]);

  vec3 s = d * d;
  vec3 first = 0.48860251 * (-d.y * vec3(b[0].zw, b[1].x) + d.z * b[1].yzw - d.x * b[2].xyz);
  vec3 second = 1.09254843 * (d.x * d.y * vec3(b[2].w, b[3].xy) - d.y * d.z * vec3(b[3].zw, b[4].x) -
                              d.x * d.z * b[5].xyz) +
                0.31539157 * (2.0 * s.z - s.x - s.y) * b[4].yzw + 0.54627422 * (s.x - s.y) * vec3(b[5].w, b[6].xy);
  vec3 third = -0.59004359 * (d.y * (3.0 * s.x - s.y) * vec3(b[6].zw, b[7].x) + d.x * (s.x - 3.0 * s.y) * b[11].xyz) +
               2.89061144 * d.x * d.y * d.z * b[7].yzw -
               0.45704580 * (4.0 * s.z - s.x - s.y) * (d.y * b[8].xyz + d.x * vec3(b[9].zw, b[10].x)) +
               0.37317633 * d.z * (2.0 * s.z - 3.0 * s.x - 3.0 * s.y) * vec3(b[8].w, b[9].xy) +
               1.44530572 * d.z * (s.x - s.y) * b[10].yzw;
  return mat3(first, second, third) * vec3(greaterThan(ivec3(degree), ivec3(0, 1, 2))) * floatsOfHalves(rows[0].xxx).x;
}
