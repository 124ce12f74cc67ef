// Averages the occlusion of 4 by 4 pixels that lie on one surface. values[0] has the radius, the width of the margin
// and the strength.
#include "passes/occlusion.glsl"

uniform sampler2DArray blurred;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy + values[0].y);
  Seen own = seenAt(pixel);
  float pixelUnits = (frame.perspective != 0.0 ? dot(own.position, frame.axis) : 1.0) / frame.pixelsPerUnit;
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 16; ++i) {
    ivec2 place = pixel + ivec2(i & 3, i >> 2) - 2;
    Seen other = seenAt(place);
    float apart = abs(dot(other.position - own.position, own.normal));
    bool isAlike = other.isDrawn && dot(other.normal, own.normal) > 0.8 && apart < 1.5 * pixelUnits + 0.02 * values[0].x;
    sum += isAlike ? vec2(pixelOf(blurred, place).r, 1.0) : vec2(0.0);
  }
  color = vec4(vec3(pow(sum.y > 0.0 ? max(sum.x / sum.y, 1e-4) : 1.0, values[0].z)), 1.0);
}
