// Finds the cascade that serves a point. Surfaces and shafts choose alike: by depth along the view axis, and
// then by falling through to the first map that holds the point.
#include "lighting/light_block.glsl"

uniform sampler2DArray sunMaps;

struct Cascade {
  float index;  // This is CASCADES if none holds the point, which then lies outside all that casts.
  vec4 mapping;
  float texelSize;
  float share;  // This is below 1 where it fades into the next.
};

vec3 inSunFrame(vec3 point) {
  return vec3(dot(point, light.sunX.xyz), dot(point, light.sunY.xyz), dot(point, light.sunZ.xyz));
}

float mapDepthOf(float alongSun) { return alongSun * light.sunDepth.x + light.sunDepth.y; }

// `place` has the point across the sun, its depth along the view axis, and the first cascade that may serve.
void tryCascade(int i, vec4 end, vec4 window, vec4 mapping, vec4 place, inout Cascade found) {
  float share = i == CASCADES - 1 ? 1.0 : min((end.x - place.z) * end.y, 1.0);
  bool holds = all(greaterThan(vec4(place.xy, window.zw), vec4(window.xy, place.xy)));
  if (holds && share > 0.0 && float(i) >= place.w) found = Cascade(float(i), mapping, end.z, share);
}

Cascade cascadeFor(vec2 acrossSun, float viewDepth, float first) {
  Cascade found = Cascade(float(CASCADES), vec4(0.0), 0.0, 1.0);
  vec4 place = vec4(acrossSun, viewDepth, first);
  for (int i = CASCADES - 1; i >= 3; --i) tryCascade(i, light.ends[i], light.windows[i], light.mappings[i], place, found);
  // The usual three are written out, since SwiftShader unrolls no loop and reads an array by a variable slowly.
  if (CASCADES > 2) tryCascade(2, light.ends[2], light.windows[2], light.mappings[2], place, found);
  if (CASCADES > 1) tryCascade(1, light.ends[1], light.windows[1], light.mappings[1], place, found);
  if (CASCADES > 0) tryCascade(0, light.ends[0], light.windows[0], light.mappings[0], place, found);
  return found;
}

vec3 colorOfCascade(float index) {
  const vec3 kColors[8] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0), vec3(1, 0, 1),
                                 vec3(0, 1, 1), vec3(1, 0.5, 0), vec3(1, 1, 1));
  return index < float(CASCADES) ? kColors[int(index)] : vec3(0.25);
}
