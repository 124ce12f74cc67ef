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

Cascade cascadeFor(vec2 acrossSun, float viewDepth, float first) {
  Cascade found = Cascade(float(CASCADES), vec4(0.0), 0.0, 1.0);
  for (int i = CASCADES - 1; i >= 0; --i) {
    vec4 end = light.ends[i];
    float share = i == CASCADES - 1 ? 1.0 : min((end.x - viewDepth) * end.y, 1.0);
    bool holds = all(greaterThan(vec4(acrossSun, light.windows[i].zw), vec4(light.windows[i].xy, acrossSun)));
    if (holds && share > 0.0 && float(i) >= first) found = Cascade(float(i), light.mappings[i], end.z, share);
  }
  return found;
}

vec3 colorOfCascade(float index) {
  const vec3 kColors[8] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0), vec3(1, 0, 1),
                                 vec3(0, 1, 1), vec3(1, 0.5, 0), vec3(1, 1, 1));
  return index < float(CASCADES) ? kColors[int(index)] : vec3(0.25);
}
