// Places one corner of a splat, which is a quad square to the view, round the ellipse.
#include "drawables/splats/harmonics.glsl"
#include "drawables/points/quad_point.glsl"
#include "common/quad_run.glsl"

// Returns whether there is anything to draw.
bool placeSplat(uint number) {
  int groupIndex = groupOf(kSplatKind, number);
  PointGroup group = loadGroup(groupIndex);
  CloudAppearance cloud = loadCloudAppearance(int(group.detailsAt));
  mat3x4 ownFromWorld = mat3x4(cloud.rows[0], cloud.rows[1], cloud.rows[2]);
  uvec2 rows = rowsOfSplat(group, cloud, number);
  Gaussian splat = loadGaussian(rows.x);
  vec3 center = vec4(splat.center, 1.0) * rowsOf(group);
  mat3 axes = transpose(mat3(rowsOf(group))) * splat.axes;
  for (int i = 0; i < 3; ++i) axes[i] *= splat.scale[i];

  // Perspective is taken as straight at the centre. Far outside the picture that would stretch a splat across it.
  vec3 pixel = toPixels(vec4(center, 1.0));
  vec2 tangentAt = clamp(pixel.xy / pixel.z, -0.15 * frame.size, 1.15 * frame.size);
  mat3x2 spans;
  for (int i = 0; i < 3; ++i) {
    vec3 moved = toPixels(vec4(axes[i], 0.0));
    spans[i] = (moved.xy - tangentAt * moved.z) / pixel.z;
  }
  Ellipse ellipse = ellipseOf(spans);

  vec4 color = splat.color;
  if (WITH_HARMONICS) {
    vec3 seenAlong = vec4(underPerspective() ? center : frame.axis, 0.0) * ownFromWorld;
    color.rgb += colorAlong(seenAlong * inversesqrt(max(dot(seenAlong, seenAlong), 1e-30)), int(rows.y),
                            int(cloud.shDegree));
  }
  color = clamp(color, 0.0, 1.0) * group.color;
  if (cloud.antialiased != 0u) color.a *= ellipse.share;

  // It ends where it is too faint to see, which over black in linear light is later.
  float squaredReach = 2.0 * log(max(color.a * (frame.linear != 0.0 ? 1024.0 : 255.0), 1.0));
  vec2 place = cornerOfQuad() * sqrt(squaredReach);
  vec3 point = center + screenAxes() * (inverse(pixelsFromScreen()) * (ellipse.axes * place) * pixel.z);
  placePoint(group, pickCodeOf(kSplatsDrawable, uint(groupIndex)), point, -frame.axis, color);
  vPoint = vec4(place, squaredReach, float(kSplatKind));
  vLattice = vOrigin = vAtlas = vClamp = vec4(0.0);
#ifdef FULL
  vDivisor = vec4(0.0, 0.0, 1.0, 0.0);
#endif

  // It is shaded as a flake across its shortest axis.
  vec3 s = splat.scale;
  vec3 own = s.x < min(s.y, s.z) ? splat.axes[0] : s.y < s.z ? splat.axes[1] : splat.axes[2];
  vec3 normal = mat3(ownFromWorld) * own;
  bool shaded = (group.flags & kLightingBits) == 0u && dot(normal, normal) > 1e-30;
  float widest = sqrt(max(dot(axes[0], axes[0]), max(dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
  lightPoint(group, center, shaded ? normalize(normal) : -frame.axis, true, center, ownFromWorld[0].w + widest);
#ifdef SHADES
  vPosition.xyz = point;
#endif
  return squaredReach > 0.0 && dot(center, frame.axis) > pointHeader().nearClip;
}
