// Finds the cascade that serves a point. Surfaces and shafts choose alike: by depth along the view axis, and
// then by falling through to the first map that holds the point.
#define VARYING in
#include "lighting/sun_rows.glsl"

#ifdef NO_TEXTURE_GATHER
uniform highp sampler2DArrayShadow sunMaps;
#else
uniform sampler2DArray sunMaps;
#endif

struct Cascade {
  float index;  // This is CASCADES if none holds the point, which then lies outside all that casts.
  vec4 mapping;
  float texelSize;
  float share;  // This is below 1 where it fades into the next.
};

vec3 inSunFrame(vec3 point) {
  return vec3(dot(point, cascadeRows.sunX.xyz), dot(point, cascadeRows.sunY.xyz), dot(point, sunRows.sunZ.xyz));
}

float mapDepthOf(float alongSun) { return alongSun * sunRows.sunDepth.x + sunRows.sunDepth.y; }

// `place` has the point across the sun, its depth along the view axis, and the first cascade that may serve.
void tryCascade(int i, vec4 end, vec4 window, vec4 mapping, vec4 place, inout Cascade found) {
  float share = i == CASCADES - 1 ? 1.0 : min((end.x - place.z) * end.y, 1.0);
  vec4 room = vec4(place.xy, window.zw) - vec4(window.xy, place.xy);
  bool serves = min(min(min(room.x, room.y), min(room.z, room.w)), min(share, float(i) + 0.5 - place.w)) > 0.0;
  // A software driver pays more for a branch than for these choices.
  vec3 rest = mix(vec3(found.index, found.texelSize, found.share), vec3(i, end.z, share), bvec3(serves));
  found = Cascade(rest.x, mix(found.mapping, mapping, bvec4(serves)), rest.y, rest.z);
}

Cascade cascadeFor(vec2 acrossSun, float viewDepth, float first) {
  Cascade found = Cascade(float(CASCADES), vec4(0.0), 0.0, 1.0);
  vec4 place = vec4(acrossSun, viewDepth, first);
  if (CASCADES > 3) {
    for (int i = CASCADES - 1; i >= 3; --i) tryCascade(i, light.ends[i], light.windows[i], light.mappings[i], place, found);
  }
  // The usual three are written out, since SwiftShader unrolls no loop and reads an array by a variable slowly.
  if (CASCADES > 2) tryCascade(2, cascadeRows.ends[2], cascadeRows.windows[2], cascadeRows.mappings[2], place, found);
  if (CASCADES > 1) tryCascade(1, cascadeRows.ends[1], cascadeRows.windows[1], cascadeRows.mappings[1], place, found);
  if (CASCADES > 0) tryCascade(0, cascadeRows.ends[0], cascadeRows.windows[0], cascadeRows.mappings[0], place, found);
  return found;
}

// Returns whether a caster in that texel is nearer to the sun than the depth. The texel is chosen here, since
// drivers round a place near its edge differently.
bool isShadedAt(vec2 texel, float cascade, float depth) {
  vec3 place = vec3((floor(texel) + 0.5) * sunRows.sunDepth.z, cascade);
#ifdef NO_TEXTURE_GATHER
  return texture(sunMaps, vec4(place, min(depth, 1.0))) < 0.5;
#else
  return textureLod(sunMaps, place, 0.0).r < min(depth, 1.0);
#endif
}

vec3 colorOfCascade(float index) {
  const vec3 kColors[8] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0), vec3(1, 0, 1),
                                 vec3(0, 1, 1), vec3(1, 0.5, 0), vec3(1, 1, 1));
  return index < float(CASCADES) ? kColors[int(index)] : vec3(0.25);
}
