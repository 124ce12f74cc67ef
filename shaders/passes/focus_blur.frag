// Gathers the light of each blurred pixel whose disc reaches this one. Alpha is how far the discs of what is before the
// plane of focus cover it.
#include "passes/focus.glsl"

const int kTaps = 24;

vec4 sum = vec4(0.0);
float covered = 0.0;

// `area` is what the tap stands for, in texels.
void gather(vec2 offset, float area, float own) {
  vec4 tap = pixelOf(source, ivec2(floor(gl_FragCoord.xy + offset)));
  // What is behind is not spread over a pixel that is less blurred, beyond the next texel.
  float radius = 0.5 * (tap.a > own ? min(abs(tap.a), abs(own) + 1.5) : abs(tap.a));
  float weight = area * shareOfBlur(tap.a) * clamp(radius - length(offset) + 1.0, 0.0, 1.0) / max(radius * radius, 1.0);
  sum += vec4(tap.rgb, 1.0) * weight;
  covered += tap.a < 0.0 ? weight : 0.0;
}

void main() {
  vec4 own = pixelOf(source, ivec2(gl_FragCoord.xy));
  sum = vec4(own.rgb, 1.0) * 1e-5;
  for (int i = 0; i < 9; ++i) gather(vec2(i % 3 - 1, i / 3 - 1), 1.0, own.a);
  float reach = max(0.5 * loadPost(0).blurPixels, 2.0);
  float ring = reach * reach - 2.8;  // The ring lies past those nine.
  for (int i = 0; i < kTaps; ++i) {
    float turn = 2.39996 * float(i);
    gather(vec2(cos(turn), sin(turn)) * sqrt(2.8 + ring * (float(i) + 0.5) / float(kTaps)),
           3.14159 * ring / float(kTaps), own.a);
  }
  color = vec4(sum.rgb / sum.a, min(covered * 0.5, 1.0));
}
