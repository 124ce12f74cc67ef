// The light that comes from all round: the ambient colour, the sky and what the scenery passes on.
#include "lighting/brdf.glsl"
#include "lighting/scene_colors.glsl"
#ifdef BOUNCE
#include "lighting/probes.glsl"
#endif

// See SkyLight in lighting/sky_light.hpp for these two.
vec3 skyToward(vec3 way) {
  return mix(light.skyHorizon.rgb, way.z > 0.0 ? light.skyZenith.rgb : light.skyGround.rgb, sqrt(abs(way.z)));
}

vec3 openLightOn(vec3 normal) {
  if (!WITH_SKY) return sunRows.ambient.rgb;
  return sunRows.ambient.rgb + light.skyFit[0].rgb + normal.z * (light.skyFit[1].rgb + normal.z * light.skyFit[2].rgb);
}

// Returns what diffuses, and adds what is reflected to the highlights.
vec3 indirectLight(Receiver receiver) {
  // Painted art has its sides shaded already, so it takes the light of its top too.
  vec3 normal = receiver.isPainted ? normalize(receiver.normal + vec3(0.0, 0.0, 1.001)) : receiver.normal;
  vec3 open = openLightOn(normal);
  vec3 sum = open;
#ifdef BOUNCE
  if (WITH_BOUNCE) sum = probeLight(receiver, normal, open);
#endif
  float unblocked = WITH_PBR ? receiver.pbr.z : 1.0;
  if (WITH_OCCLUSION) unblocked *= sceneColorAt(gl_FragCoord.xy, kOcclusionLayer).r;
#ifdef PBR
  if (hasPbr(receiver)) {
    vec3 toViewer = toViewerFrom(receiver.position);
    vec3 way = reflect(-toViewer, receiver.normal);
    float blur = smoothstep(0.05, 0.8, receiver.pbr.x);
    vec3 mirrored = WITH_SKY ? mix(sunRows.ambient.rgb + skyToward(way), openLightOn(way), blur) : open;
    // Where the scenery hides the sky, what it passes on is reflected in its place.
    float openShare = min(dot(sum, vec3(1.0)) / max(dot(open, vec3(1.0)), 1e-6), 1.0);
    mirrored = max(sum + (mirrored - open) * openShare, 0.0) * unblocked;
    vec2 shares = surroundingShares(receiver.pbr.x, abs(dot(receiver.normal, toViewer)));
    tintedSheen += mirrored * shares.x;
    whiteSheen += mirrored * shares.y;
    unblocked *= 1.0 - (0.04 * shares.x + shares.y);
  }
#endif
  return sum * unblocked;
}
