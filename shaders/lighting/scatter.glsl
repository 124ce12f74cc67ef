// The glow of the fog round lights: halos, and the beams that their shadows cut.
#include "lighting/fog.glsl"
#include "lighting/lights.glsl"

// Points come in heaps, and each is only a faint layer.
#ifdef POINTS
const float kScatterSteps = 6.0;
#else
const float kScatterSteps = 24.0;
#endif

// Returns the depths between which the ray is inside the light's sphere, and inside the cone of a spot.
vec2 litPartOf(Ray ray, LightRecord lamp) {
  vec3 start = ray.origin - lamp.position;
  float pace = dot(ray.way, ray.way);
  float middle = -dot(start, ray.way) / pace;
  vec3 nearest = start + ray.way * middle;
  float reach = sqrt(max(1.0 / (lamp.inverseRadius * lamp.inverseRadius) - dot(nearest, nearest), 0.0) / pace);
  vec2 part = vec2(-reach, reach);
  if (WITH_SPOTS && lamp.cone.w < 0.0) {
    // The cone's surface is where dot(cone.xyz, p) squared equals cone.w squared times dot(p, p).
    vec2 along = vec2(dot(lamp.cone.xyz, nearest), dot(lamp.cone.xyz, ray.way)) / lamp.cone.w;
    float a = along.y * along.y - pace;
    float b = along.x * along.y;
    float root = sqrt(max(b * b - a * (along.x * along.x - dot(nearest, nearest)), 0.0));
    if (a < -1e-4) part = clamp(vec2(-b + root, -b - root) / a, -reach, reach);
  }
  return middle + part;
}

vec3 scatteredLight(vec3 point) {
  float depth = dot(point, light.viewAxis.xyz);
  Ray ray = rayThrough(point, depth);
  // Neighbouring pixels step at other places, which turns bands into a fine grain. The lattice keeps to the world.
  ivec2 pixel = ivec2(gl_FragCoord.xy + light.worldPixel.xy);
  float jitter = (float((12 * pixel.x + 29 * pixel.y) & 63) + 0.5) / 64.0;
  ivec4 bin = lightBinHere();
  vec3 sum = vec3(0.0);
  for (int at = bin.z; at < bin.w; ++at) {
    LightRecord lamp = lightOfEntry(at);
    vec2 part = clamp(litPartOf(ray, lamp), fogStartOf(ray), max(depth, fogStartOf(ray)));
    float stride = (part.y - part.x) / kScatterSteps;
    float kept = transmittance(ray, part.x);
    float glow = 0.0;
    for (float i = 0.0; i < kScatterSteps && stride > 0.0; ++i) {
      vec3 fromLight = ray.origin + ray.way * (part.x + stride * (i + jitter)) - lamp.position;
      vec3 toLight;
      float share = lampShare(lamp, fromLight, toLight);
#ifdef LIGHT_SHADOWS
      CubePlace place = cubePlaceOf(lamp, fromLight);
      float caster = textureLod(lightMaps, vec3((floor(place.texel) + 0.5) / light.bins.z, place.page), 0.0).r;
      if (lamp.mapSide > 0.0 && caster < 1.0 - place.nearness) share *= lamp.lostShadow;
#endif
      float before = kept;
      kept = transmittance(ray, part.x + stride * (i + 1.0));
      glow += share * (before - kept);
    }
    sum += lamp.color * (lamp.scatter * glow);
  }
  return sum;
}
