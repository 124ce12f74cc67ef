// One Gaussian, and the ellipse that it makes in a picture. See SplatRecord in assets/splat_packing.hpp.
#include "drawables/points/points.glsl"
#include "generated/splats.glsl"

SHARED_TABLE(table12, uvec4, splatRows)
READ_SplatRecord(loadSplatRecord, splatRows)
READ_CloudAppearance(loadCloudAppearance, pointRows)

const float kBlur = 0.3;  // Splats are trained widened by so many square pixels.

// OpenGL 4.1 has no unpackHalf2x16. What is too small to be normal counts as 0.
vec3 floatsOfHalves(uvec3 halves) {
  vec3 value = uintBitsToFloat(((halves & 0x8000u) << 16) | (((halves & 0x7fffu) << 13) + 0x38000000u));
  return mix(value, vec3(0.0), equal(halves & 0x7c00u, uvec3(0u)));
}

struct Gaussian {
  vec3 center;
  mat3 axes;  // They have unit length.
  vec3 scale;
  vec4 color;
};

mat3 rotationOf(uvec3 fields) {
  vec3 rest = (vec3(ivec3(fields >> 1)) - 16383.0) * (0.70710678 / 16383.0);
  vec4 q = vec4(sqrt(max(1.0 - dot(rest, rest), 0.0)), rest);
  q = (fields.x & 1u) != 0u ? q.wxyz : q;
  q = (fields.y & 1u) != 0u ? q.zwxy : q;
  vec3 twice = 2.0 * q.xyz;
  vec3 squares = q.xyz * twice;
  vec3 pairs = q.yzx * twice.zxy;
  vec3 spins = q.w * twice;
  return mat3(1.0 - squares.y - squares.z, pairs.z + spins.z, pairs.y - spins.y,
              pairs.z - spins.z, 1.0 - squares.x - squares.z, pairs.x + spins.x,
              pairs.y + spins.y, pairs.x - spins.x, 1.0 - squares.x - squares.y);
}

SplatRecord splatRecordOf(uint index) { return loadSplatRecord(int(index) * kSplatRecordRows); }

// Returns the index of the record and the first row of the harmonics of a group's splat. See assets/splat_levels.hpp.
uvec2 rowsOfSplat(PointGroup group, CloudAppearance cloud, uint number) {
  uint name = number - group.first;
  if (cloud.orderPlaces != 0u) {
    uint entry = name >> kSplatPageShift;
    uint page = pointRows(int(group.detailsAt + (entry >> 2)) + kCloudAppearanceRows)[entry & 3u];
    uint place = name + ((page - entry) << kSplatPageShift);
    uint listed = splatRows(int(cloud.orderRow + (min(place, cloud.orderPlaces - 1u) >> 2)))[place & 3u];
    name = place < cloud.orderPlaces ? listed : cloud.ownSplats + place - cloud.orderPlaces;
    if (name >= cloud.ownSplats)
      return uvec2(cloud.firstMerged, cloud.firstMergedShRow) + (name - cloud.ownSplats) * uvec2(1u, cloud.shDegree);
  }
  return uvec2(cloud.firstRecord, cloud.firstShRow) + name * uvec2(1u, cloud.shDegree);
}

Gaussian loadGaussian(uint index) {
  SplatRecord record = splatRecordOf(index);
  vec3 logScale = vec3(ivec3(record.logScale)) / kLogScaleSteps + kLeastLogScale;
  return Gaussian(record.position, rotationOf(record.rotation), exp2(logScale),
                  vec4(floatsOfHalves(record.color), float(int(record.opacity)) / 65535.0));
}

struct Ellipse {
  mat2 axes;    // They are in pixels, and each is one standard deviation long.
  float share;  // This share of its area is not blur.
};

// `spans` are the Gaussian's three axes, in pixels.
Ellipse ellipseOf(mat3x2 spans) {
  mat2x3 rows = transpose(spans);
  vec3 x = clamp(rows[0], -1e6, 1e6);
  vec3 y = clamp(rows[1], -1e6, 1e6);
  float halfGap = 0.5 * (dot(x, x) - dot(y, y));
  float shear = dot(x, y);
  float root = sqrt(halfGap * halfGap + shear * shear);
  float wide = 0.5 * (dot(x, x) + dot(y, y)) + root;
  // The narrow one comes from the determinant, since the difference would lose a needle's width.
  vec3 minors = cross(x, y);
  vec2 variances = vec2(wide, dot(minors, minors) / max(wide, 1e-18));
  vec2 way = root < 1e-12 ? vec2(1.0, 0.0) :
      normalize(halfGap >= 0.0 ? vec2(halfGap + root, shear) : vec2(shear, root - halfGap));
  vec2 sigmas = sqrt(variances + kBlur);
  return Ellipse(mat2(way * sigmas.x, vec2(-way.y, way.x) * sigmas.y),
                 sqrt(variances.x * variances.y) / (sigmas.x * sigmas.y));
}
