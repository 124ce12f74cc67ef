// Halves the picture, keeping only what is out of focus, so that nothing sharp is spread into a halo.
#include "passes/focus.glsl"

void main() {
  vec3 sum = vec3(0.0);
  float weights = 0.0;
  float widest = 0.0;
  for (int i = 0; i < 4; ++i) {
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1);
    float radius = blurAt(pixel);
    float weight = shareOfBlur(radius) + 1e-5;
    sum += lightOf(drawnAt(pixel).rgb) * weight;
    weights += weight;
    widest = abs(radius) > abs(widest) ? radius : widest;
  }
  color = vec4(sum / weights, widest);
}
