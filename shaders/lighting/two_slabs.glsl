// A short cut to sunVisibility() for a flat face that the sun does not graze, in a view that lies within the first two
// cascades. Its vertices find its places in both maps. Both stages include this, after they define VARYING.
#include "lighting/shadow_slack.glsl"

VARYING vec4 vInNearMap;  // This has the texel, the depth to compare, and the near cascade's share.
VARYING vec3 vInFarMap;
flat VARYING vec4 vMapSlopes;

#ifdef PLACES_VERTICES
void passPlacesInMaps(vec3 position, vec3 normal) {
  mat3 sunAxes = mat3(light.sunX.xyz, light.sunY.xyz, light.sunZ.xyz);
  vec3 place = position * sunAxes;
  vec3 plane = normal * sunAxes;
  vec4 scales = vec4(light.mappings[0].xy, light.mappings[1].xy);
  vec4 texels = place.xyxy * scales + vec4(light.mappings[0].zw, light.mappings[1].zw);
  vMapSlopes = -plane.xyxy * light.sunDepth.x / (scales * min(plane.z, -0.01));
  vec2 texelDepths = max(vec2(light.ends[0].z, light.ends[1].z) * light.sunDepth.x, 1e-7);
  vec2 depths = place.z * light.sunDepth.x + light.sunDepth.y - texelDepths -
                kSnapSlack * (abs(vMapSlopes.xz) + abs(vMapSlopes.yw)) - kDepthSlack;
  vInNearMap = vec4(texels.xy, depths.x, (light.ends[0].x - dot(position, light.viewAxis.xyz)) * light.ends[0].y);
  vInFarMap = vec3(texels.zw, depths.y);
}
#else
float sunVisibilityInTwoSlabs() {
  float share = clamp(vInNearMap.w, 0.0, 1.0);
  bool isFar = share == 0.0;
  float lit = 0.0;
  // The loop runs twice where the near cascade fades into the far one.
  do {
    vec3 place = mix(vInNearMap.xyz, vInFarMap, bvec3(isFar));
    lit += (isFar ? 1.0 - share : share) *
           litSumRound(place.xy, float(isFar), place.z, mix(vMapSlopes.xy, vMapSlopes.zw, bvec2(isFar)));
    if (isFar || share == 1.0) break;
    isFar = true;
  } while (true);
  return lit / kTentSum;
}
#endif
