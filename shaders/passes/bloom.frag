// Halves a picture, or blends a wider glow over a narrower one. values[0] has the reach of the four reads, and then
// their share, or for the first halving the threshold that it takes off.
#include "passes/screen.glsl"

void main() {
  if (!WITH_THRESHOLD) {
    color = vec4(around(vPlace, values[0].xy), 1.0) * values[0].z;
    return;
  }
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec3 light = lightOf(drawnAt(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1)).rgb);
    float brightest = max(max(light.r, light.g), max(light.b, 1e-4));
    sum += light * (max(brightest - values[0].z, 0.0) / brightest);
  }
  color = vec4(0.25 * sum, 1.0);
}
