// The point and spot lights of a pixel's bin. The records are those of lighting/light_bins.hpp.
#include "lighting/brdf.glsl"
#include "lighting/light_table.glsl"

uniform sampler2DArray lightMaps;

READ_LightRecord(loadLightRecord, lightTableRow)

// Its entries run from x: those with no shadow up to y, and the others up to z. Those that light the fog follow,
// up to w.
ivec4 lightBinHere() {
  ivec2 square = ivec2(gl_FragCoord.xy * light.bins.x);
  return ivec4(lightTableRow(int(light.tableRows.x) + square.y * int(light.bins.y) + square.x));
}

LightRecord lightOfEntry(int entry) {
  uvec4 row = lightTableRow(int(light.tableRows.y) + (entry >> 2));
  uvec2 pair = (entry & 2) == 0 ? row.xy : row.zw;
  return loadLightRecord(int((entry & 1) == 0 ? pair.x : pair.y) * kLightRecordRows);
}

// Returns the share of a light that gets to a point `fromLight` away, if nothing is in the way.
float lampShare(LightRecord lamp, vec3 fromLight, out vec3 toLight) {
  float squared = dot(fromLight, fromLight);
  toLight = -fromLight * inversesqrt(max(squared, 1e-12));
  float window = max(1.0 - squared * lamp.inverseRadius * lamp.inverseRadius, 0.0);
  return window * window * (WITH_SPOTS ? smoothstep(0.0, 1.0, dot(lamp.cone, vec4(-toLight, 1.0))) : 1.0);
}

// Where a ray from a light meets its six shadow maps.
struct CubePlace {
  float axis;
  vec3 ray;  // It is turned so that z runs along that axis.
  vec2 texel;
  float page;
  float nearness;  // A map holds 1 less this.
};

vec3 turnedTo(float axis, vec3 vector) { return axis == 0.0 ? vector.yzx : axis == 1.0 ? vector.zxy : vector; }

// The maps of a page follow each other in Z order. See lighting/light_atlas.hpp.
CubePlace cubePlaceOf(LightRecord lamp, vec3 ray) {
  vec3 sizes = abs(ray);
  float axis = sizes.x >= max(sizes.y, sizes.z) ? 0.0 : sizes.y >= sizes.z ? 1.0 : 2.0;
  ray = turnedTo(axis, ray);
  float inverseDepth = 1.0 / max(abs(ray.z), 1e-6);
  int cell = int(lamp.firstCell + lamp.mapCells * (2.0 * axis + float(ray.z < 0.0)));
  ivec2 bits = ivec2(cell, cell >> 1);
  vec2 corner = floor(vec2((bits & 1) | ((bits >> 1) & 2) | ((bits >> 2) & 4)) * (0.125 * light.bins.z));
  // With this rounding the sum is exact, so a shadow does not depend on where in the atlas its map lies.
  vec2 inMap = round(ray.xy * (inverseDepth * 1024.0 * (0.5 * lamp.mapSide - kLightMapRim))) / 1024.0;
  return CubePlace(axis, ray, inMap + (0.5 * lamp.mapSide + corner),
                   float(cell >> 6), kLightNearShare / lamp.inverseRadius * inverseDepth);
}

// Painted art is as bright from any side that light can reach it from. A card stands for something round, so
// light from behind reaches its edges.
float facingOf(Receiver receiver, vec3 toLight) {
  float cosine = dot(receiver.normal, toLight);
  float painted = receiver.isCard ? 1.0 + 0.75 * cosine : 4.0 * cosine;
  bool behind = !receiver.isCard && dot(receiver.outwards, toLight) <= 0.0;
  return behind ? 0.0 : clamp(receiver.isPainted ? painted : cosine, 0.0, 1.0);
}

float lampVisibility(LightRecord lamp, Receiver receiver) {
  const int kGathers = SOFTNESS > 1 ? SOFTNESS : 1;
  float halfSide = 0.5 * lamp.mapSide - kLightMapRim;
  vec3 toLight = lamp.position - (receiver.isCard ? receiver.standing : receiver.position);
  float away = max(length(toLight), 1e-6);
  // A card's quads are chosen for the light at its middle, so any pixel of it may have the second one.
  Lookup lookup = lookupOf(receiver, toLight / away, 1.5 * float(kGathers) * away / halfSide, 0.25);
  CubePlace place = cubePlaceOf(lamp, lookup.position - lamp.position);
  vec3 plane = turnedTo(place.axis, lookup.plane);

  // 1 / depth is linear across a face's texels, for any plane.
  float near = kLightNearShare / lamp.inverseRadius;
  vec2 slope = -plane.xy * near / (halfSide * min(dot(plane, place.ray), -0.01 * away));
  float nearness = min(place.nearness / max(1.0 - lookup.skip / away, 1e-3), 1.0);
  float lit = litShare(lightMaps, place.texel, place.page, 1.0 / light.bins.z, 1.0 - nearness, slope,
                       max(nearness / halfSide, 1e-7), kGathers);
  return receiver.takesShadows ? mix(lit, 1.0, lamp.lostShadow) : 1.0;
}

vec3 lightFrom(LightRecord lamp, Receiver receiver, float visibility) {
  vec3 toLight;
  vec3 arriving = lamp.color * (lampShare(lamp, receiver.position - lamp.position, toLight) * visibility);
  float facing = facingOf(receiver, toLight);
  if (hasPbr(receiver) && facing > 0.0) facing *= addHighlight(receiver, toLight, arriving);
  return arriving * facing;
}

vec3 lampLight(Receiver receiver) {
  ivec4 bin = lightBinHere();
  vec3 sum = vec3(0.0);
  int at = bin.x;
  if (at < bin.y) {
    do {
      sum += lightFrom(lightOfEntry(at), receiver, 1.0);
    } while (++at < bin.y);
  }
#ifdef LIGHT_SHADOWS
  if (at < bin.z) {
    do {
      LightRecord lamp = lightOfEntry(at);
      sum += lightFrom(lamp, receiver, lampVisibility(lamp, receiver));
    } while (++at < bin.z);
  }
#endif
  return sum;
}
