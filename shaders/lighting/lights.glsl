// The point and spot lights of a pixel's bin. The records are those of lighting/light_bins.hpp.
#include "common/table.glsl"
#include "lighting/receiver.glsl"

uniform sampler2DArray lightMaps;

SHARED_TABLE(lightBins, uvec2, lightBin)
SHARED_TABLE(lightEntries, uint, lightEntry)
SHARED_TABLE(lightRecords, uvec4, lightRecordRow)
READ_LightRecord(loadLightRecord, lightRecordRow)

struct Lamp {
  vec3 position;
  float inverseRadius;
  float firstLayer;
  vec3 light;  // This reaches the receiver if nothing is in the way.
};

// Painted art is as bright from any side that light can reach it from. A card stands for something round, so
// light from behind reaches its edges.
float facingOf(Receiver receiver, vec3 toLight) {
  float cosine = dot(receiver.normal, toLight);
  float painted = receiver.isCard ? 1.0 + 0.75 * cosine : 4.0 * cosine;
  bool behind = !receiver.isCard && dot(receiver.outwards, toLight) <= 0.0;
  return behind ? 0.0 : clamp(receiver.isPainted ? painted : cosine, 0.0, 1.0);
}

Lamp lampAt(int index, Receiver receiver) {
  LightRecord record = loadLightRecord(index * kLightRecordRows);
  vec3 toLight = record.position - receiver.position;
  float squared = dot(toLight, toLight);
  toLight *= inversesqrt(max(squared, 1e-12));
  float window = max(1.0 - squared * record.inverseRadius * record.inverseRadius, 0.0);
  float strength = window * window * facingOf(receiver, toLight);
  if (WITH_SPOTS) strength *= smoothstep(0.0, 1.0, dot(record.cone, vec4(-toLight, 1.0)));
  return Lamp(record.position, record.inverseRadius, record.firstLayer, record.color * strength);
}

float lampVisibility(Lamp lamp, Receiver receiver) {
  const int kGathers = SOFTNESS > 1 ? SOFTNESS : 1;
  float halfSide = 0.5 * light.bins.z - kLightMapRim;
  vec3 toLight = lamp.position - (receiver.isCard ? receiver.standing : receiver.position);
  float away = max(length(toLight), 1e-6);
  // A card's quads are chosen for the light at its middle, so any pixel of it may have the second one.
  Lookup lookup = lookupOf(receiver, toLight / away, 1.5 * float(kGathers) * away / halfSide, 0.25);

  // The ray and the plane are turned so that z runs along the face's axis.
  vec3 ray = lookup.position - lamp.position;
  vec3 sizes = abs(ray);
  float axis = sizes.x >= max(sizes.y, sizes.z) ? 0.0 : sizes.y >= sizes.z ? 1.0 : 2.0;
  ray = axis == 0.0 ? ray.yzx : axis == 1.0 ? ray.zxy : ray;
  vec3 plane = axis == 0.0 ? lookup.plane.yzx : axis == 1.0 ? lookup.plane.zxy : lookup.plane;
  float inverseDepth = 1.0 / max(abs(ray.z), 1e-6);

  // 1 / depth is linear across a face's texels, for any plane.
  float near = kLightNearShare / lamp.inverseRadius;
  vec2 slope = -plane.xy * near / (halfSide * min(dot(plane, ray), -0.01 * away));
  float nearness = min(near * inverseDepth / max(1.0 - lookup.skip / away, 1e-3), 1.0);
  float lit = litShare(lightMaps, ray.xy * inverseDepth * halfSide + 0.5 * light.bins.z,
                       floor(lamp.firstLayer) + 2.0 * axis + float(ray.z < 0.0), 1.0 / light.bins.z,
                       1.0 - nearness, slope, max(nearness / halfSide, 1e-7), kGathers);
  return receiver.takesShadows ? mix(lit, 1.0, 2.0 * fract(lamp.firstLayer)) : 1.0;
}

vec3 lampLight(Receiver receiver) {
  ivec2 square = ivec2(gl_FragCoord.xy * light.bins.x);
  uvec2 bin = lightBin(square.y * int(light.bins.y) + square.x);
  vec3 sum = vec3(0.0);
  for (int at = int(bin.x), end = at + int(bin.y & 0xffffu); at < end; ++at) {
    sum += lampAt(int(lightEntry(at)), receiver).light;
  }
#ifdef LIGHT_SHADOWS
  for (uint left = WITH_LIGHT_SHADOWS ? bin.y >> 16 : 0u; left != 0u; left &= left - 1u) {
    Lamp lamp = lampAt(findLSB(left), receiver);
    sum += lamp.light * lampVisibility(lamp, receiver);
  }
#endif
  return sum;
}
