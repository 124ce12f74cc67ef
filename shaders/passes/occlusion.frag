// Finds the share of a pixel's hemisphere that is open, from 10 rays in it. Each pixel of a square of 4 by 4 has other
// rays. values[0] has the radius, and the shift that keeps those squares to the world.
#include "passes/occlusion.glsl"

const int kRays = 10;

float blockingAt(Seen own, vec3 point, float radius) {
  vec3 pixel = toPixels(vec4(point, 1.0));
  Seen other = seenAt(ivec2(floor(pixel.xy / max(pixel.z, 1e-6))));
  vec3 toOther = other.position - own.position;
  bool isInside = other.isDrawn && dot(point - other.position, frame.axis) > 0.0 &&
                  dot(toOther, own.normal) > 0.02 * radius + 0.03 * length(toOther);
  return isInside ? 1.0 - smoothstep(radius, 2.0 * radius, length(toOther)) : 0.0;
}

void main() {
  float radius = values[0].x;
  Seen own = seenAt(ivec2(gl_FragCoord.xy));
  ivec2 cell = ivec2(gl_FragCoord.xy + values[0].yz) & 3;
  float turn = float(cell.x + 4 * cell.y);
  vec3 across = normalize(cross(own.normal, abs(own.normal.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  mat3 axes = mat3(across, cross(own.normal, across), own.normal);
  float blocked = 0.0;
  for (int i = 0; i < kRays && own.isDrawn; ++i) {
    // The rays are weighted by their cosine. Each is tried at a near point, which finds small things, and a far one.
    float number = float(16 * i) + turn;
    float lean = (number + 0.5) / float(16 * kRays);
    float bearing = 2.3999632 * number;
    vec3 ray = axes * vec3(sqrt(lean) * vec2(cos(bearing), sin(bearing)), sqrt(1.0 - lean)) *
               (radius * mix(0.35, 1.0, fract(0.7548777 * number)));
    blocked += max(blockingAt(own, own.position + 0.3 * ray, radius), blockingAt(own, own.position + ray, radius));
  }
  color = vec4(1.0 - blocked / float(kRays));
}
